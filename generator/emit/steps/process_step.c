/* A field's `process`. */
#include "emit/io/calls.h"

static const char *wrapping_of(const site *at) {
    unit_include(at->f->file, "internal/zlib");
    return at->member->process == PROCESS_ZLIB   ? "BW_ZLIB"
           : at->member->process == PROCESS_GZIP ? "BW_GZIP"
                                                 : "BW_RAW_DEFLATE";
}

/* The call that undoes or does it, from `in` to the variable `out`. */
static const char *process_call(const site *at, bool encoding, const char *in, const char *out) {
    const field *member = at->member;
    unit *file = at->f->file;
    const char *types = NULL;
    const char *arguments = external_arguments(at, member->process_arguments.items,
                                               member->process_arguments.count, &types);
    const char *name = NULL;
    unit_include(file, "internal/process");
    if (member->process == PROCESS_XOR) {
        name =
            member->process_arguments.items[0]->type.kind == VALUE_BYTES ? "bw_xor" : "bw_xor_byte";
    } else if (member->process == PROCESS_ROL || member->process == PROCESS_ROR) {
        name = (member->process == PROCESS_ROL) != encoding ? "bw_rotate_left" : "bw_rotate_right";
    } else if (is_compressed(member)) {
        name = encoding ? "bw_deflate" : "bw_inflate";
        arguments = TEXT(file, "%s, ", wrapping_of(at));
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
    if (at->member->ends_itself) {
        const char *packed = hint_pointer(at, at->member->plan->packed);
        check_call(at, "bw_inflate_next(c, io, %s, %s, &%s)", wrapping_of(at), packed, bytes);
        print_inner(at, self);
        return;
    }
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
