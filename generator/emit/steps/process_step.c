/* A field's `process`. */
#include "emit/io/calls.h"

/* The call that undoes or does it, from `in` to the variable `out`. */
static const char *process_call(const site *at, bool encoding, const char *in, const char *out) {
    const field *member = at->member;
    unit *file = at->f->file;
    const char *types = NULL;
    const char *arguments = external_arguments(at, member->process_arguments.items,
                                               member->process_arguments.count, &types);
    const char *name = NULL;
    unit_include(file, "internal/process");
    if (member->process == PROCESS_ZLIB)
        unit_include(file, "internal/zlib");
    if (member->process == PROCESS_XOR) {
        name =
            member->process_arguments.items[0]->type.kind == VALUE_BYTES ? "bw_xor" : "bw_xor_byte";
    } else if (member->process == PROCESS_ROL || member->process == PROCESS_ROR) {
        name = (member->process == PROCESS_ROL) != encoding ? "bw_rotate_left" : "bw_rotate_right";
    } else if (member->process == PROCESS_ZLIB) {
        name = encoding ? "bw_zlib_encode" : "bw_zlib_decode";
    } else {
        name = external_function(
            file, TEXT(file, "%s_%s", member->process_name, encoding ? "encode" : "decode"),
            TEXT(file, "bw_bytes, %sbw_bytes *", types));
    }
    return TEXT(at->f, "%s(%s, %s, %s&%s)", name, at->f->writing ? "&w->context" : "c", in,
                arguments, out);
}

static void read_processed(const site *at, const step *self) {
    const char *bytes = at->room->bytes;
    if (at->member->plan->packed)
        put(at->out, "*%s = %s;", hint_pointer(at, at->member->plan->packed), bytes);
    site failing = *at;
    failing.failure = TEXT(at->f, "(io->position = %s, %s)", at->room->start, at->failure);
    check_call(&failing, "%s", process_call(at, false, bytes, bytes));
    print_inner(at, self);
}

/* A packed form that still unpacks to the same bytes is kept. */
static void write_processed(const site *at, const step *self) {
    const char *start = at->room->start;
    print_inner(at, self);
    const char *plain = remember(at, "bw_bytes", "bytes", TEXT(at->f, "bw_written(w, %s)", start));
    const char *packed = function_local(at->f, "packed");
    const char *kept = at->member->plan->packed;
    put(at->out, "bw_bytes %s = %s;", packed, kept ? hint_value(at, kept) : plain);
    if (kept) {
        const char *again = function_local(at->f, "again");
        put(at->out, "bw_bytes %s = {NULL, 0};", again);
        const char *decode = process_call(at, false, packed, again);
        const char *usable =
            remember(at, "bool", "holds", TEXT(at->f, "%s.data && %s", packed, decode));
        doubt_when(at, TEXT(at->f, "%s.data && !%s", packed, usable), "bw_may_go_on(w)");
        open_block(at->out, "if (!%s || !bw_same(%s, %s))", usable, again, plain);
    }
    fail_when(at, TEXT(at->f, "!%s && !bw_doubt_error(w)", process_call(at, true, plain, packed)));
    if (kept)
        close_block(at->out, "");
    check_call(at, "bw_replace(w, %s, %s)", start, packed);
}

static hint keep_packed(const field *member) {
    return bytes_hint(member, member->plan->packed, "FORM");
}

PRINTER(PROCESS) = {.read = read_processed, .write = write_processed, .keeps = keep_packed};
