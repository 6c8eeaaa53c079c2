/* A variable-length integer, and its bytes where they are not the shortest. */
#include "emit/io/printer.h"

const char *varint_table(unit *file, const bw_varint *form) {
    unit_include(file, "internal/varint");
    return unit_table(file, "bw_varint", form->big ? "vlq" : "leb128", "",
                      TEXT(file, "{.bits = %u%s%s%s}", form->bits, form->big ? ", .big = true" : "",
                           form->is_signed ? ", .is_signed = true" : "",
                           form->strict ? ", .strict = true" : ""));
}

static const char *form_of(const site *at, const step *self) {
    return varint_table(at->f->file, at->member->cases.items[self->index]->varint);
}

/* A list has hints only up to the last item that needs one. */
static void read_varint(const site *at, const step *self) {
    const char *name = at->member->plan->encoded;
    const bool listed = at->member->plan->held == HELD_LIST;
    const char *kept = listed ? function_local(at->f, "bytes") : TEXT(at->f, "self->%s", name);
    if (listed)
        put(at->out, "bw_bytes %s;", kept);
    check_call(at, "bw_read_varint(c, io, &%s, %s, &%s)", form_of(at, self),
               address_of(at->f->memory, value_place(at, self->index)), kept);
    if (listed) {
        open_block(at->out, "if (BW_RARELY(%s.size > 0))", kept);
        put(at->out, "*%s = %s;", hint_pointer(at, name), kept);
        close_block(at->out, "");
    }
    trace_value(at);
}

static void write_varint(const site *at, const step *self) {
    const bool is_signed = at->member->cases.items[self->index]->kind == STORE_SIGNED;
    check_call(at, "bw_put_varint(w, &%s, %s%s, %s)", form_of(at, self),
               is_signed ? "(uint64_t)" : "", value_place(at, self->index),
               hint_value(at, at->member->plan->encoded));
}

static hint keep_encoded(const field *member) {
    return bytes_hint(member, member->plan->encoded, "FORM");
}

PRINTER(VARINT) = {.read = read_varint, .write = write_varint, .keeps = keep_encoded};
