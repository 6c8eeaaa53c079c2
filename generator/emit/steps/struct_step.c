/* A value of a user type, and the stream that it may have to itself. */
#include "emit/io/calls.h"
#include "emit/io/corrections.h"
#include "emit/io/streams.h"

/* A reader makes the stream where it needs one. */
static void write_stream(const site *at, const step *self) {
    const char *out = function_local(at->f, "out");
    put(at->out, "bw_out %s;", out);
    put(at->out, "bw_open(w, &%s);", out);
    at->room->stream = true;
    print_inner(at, self);
    if (self->stream.fits)
        check_call(at, "bw_fit(w, %s)", size_to_fit(at));
    check_call(at, self->stream.kept ? "bw_close_kept(w)" : "bw_close(w)");
}

static void read_struct(const site *at, const step *self) {
    const char *pointer = case_pointer(at->f->memory, at->member, self->index, item_place(at));
    if (at->member->plan->cases[self->index].indirect) {
        put(at->out, "%s = bw_alloc_cleared(c, sizeof *%s);", pointer, pointer);
        check_call(at, "%s", pointer);
    }
    if (self->kind == STEP_SKIM)
        check_call(at, "%s", nested_call(at, JOB_SKIM, self->index, pointer, "io"));
    else if (self->whole)
        read_whole(at, self->index, pointer, new_stream(at));
    else
        read_within(at, self->index, pointer);
}

static void write_struct(const site *at, const step *self) {
    const char *pointer = case_pointer(at->f->memory, at->member, self->index, item_place(at));
    const bool indirect = at->member->plan->cases[self->index].indirect;
    if (indirect) {
        doubt_when(at, TEXT(at->f, "!%s", pointer), "bw_null_struct(w)");
        open_block(at->out, "if (%s)", pointer);
    }
    (self->whole ? write_whole : write_within)(at, self->index, pointer);
    if (indirect)
        close_block(at->out, "");
}

/* The unread bytes of a type that has no place for them. */
static hint keep_rest(const field *member) {
    return (hint){member->plan->rest, "bw_bytes", "BYTES", .shape = "bw_shape_bytes"};
}

PRINTER(STREAM) = {.write = write_stream};
PRINTER(SKIM) = {.read = read_struct};
PRINTER(STRUCT) = {.read = read_struct, .write = write_struct, .keeps = keep_rest};
