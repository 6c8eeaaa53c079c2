/* Bytes and text, and opaque values, which are written as the bytes that they were read from. */
#include "emit/io/calls.h"
#include "emit/io/corrections.h"
#include "emit/io/streams.h"

static bool is_text(const step *self) {
    return self->member->cases.items[self->index]->kind == STORE_STRING;
}

static void read_bytes(const site *at, const step *self) {
    put(at->out, is_text(self) ? "%s = bw_as_str(%s);" : "%s = %s;", value_place(at, self->index),
        at->room->bytes);
    trace_value(at);
}

static void put_bytes(const site *at, filling fill, const char *bytes) {
    if (fill == FILL_PADDING)
        check_call(at, "bw_put_padding(w, &%s, %s)", bytes, stated_size(at));
    else if (fill == FILL_IF_NULL)
        check_call(at, "bw_put_or_fill(w, %s, %s)", bytes, stated_size(at));
    else
        check_call(at, "bw_put(w, %s)", bytes);
    /* Bytes in a switch share a stream with its structs, but cannot be padded as those can. */
    if (at->room && at->room->stream)
        put(at->out, "bw_seal(w);");
}

static void write_bytes(const site *at, const step *self) {
    const char *place = value_place(at, self->index);
    put_bytes(at, self->fill, is_text(self) ? TEXT(at->f, "bw_as_bytes(%s)", place) : place);
}

static const char *opaque_member(const site *at, const step *self, const char *name) {
    return member_of(at->f->memory, address_of(at->f->memory, value_place(at, self->index)), name);
}

static void read_opaque(const site *at, const step *self) {
    const storage *store = at->member->cases.items[self->index];
    const enclosure *room = at->room;
    const char *io = room->bytes ? TEXT(at->f, "&%s", new_stream(at)) : "io";
    const char *types = NULL;
    const char *arguments =
        external_arguments(at, store->arguments.items, store->arguments.count, &types);
    check_call(at, "%s(c, %s, %s&%s)",
               external_function(at->f->file, TEXT(at->f, "%s_read_opaque", store->name),
                                 TEXT(at->f, "bw_io *, %svoid **", types)),
               io, arguments, opaque_member(at, self, "value"));
    put(at->out, "%s = %s;", opaque_member(at, self, "bytes"),
        room->bytes ? room->bytes
                    : TEXT(at->f, "(bw_bytes){io->data + %s, io->position - %s}", room->start,
                           room->start));
    trace_value(at);
}

static void write_opaque(const site *at, const step *self) {
    put_bytes(at, self->fill, opaque_member(at, self, "bytes"));
}

PRINTER(BYTES) = {.read = read_bytes, .write = write_bytes};
PRINTER(OPAQUE) = {.read = read_opaque, .write = write_opaque};
