/* Errors, whose path is built while the failure unwinds, and the context that carries them. */
#include "error.h"

#include "arena.h"

void bw_begin(bw_context *c, bw_arena *arena, bw_error *error) {
    memset(c, 0, offsetof(bw_context, unwanted));
    c->arena = arena;
    c->error = error ? error : &c->unwanted;
    c->steps = bw_arena_budget(arena) / 8;
}

bw_status bw_end(const bw_context *c, bool succeeded) {
    return succeeded ? BW_OK : c->error->status;
}

void bw_locate(bw_context *c, size_t offset) {
    if (!c->located)
        c->error->offset = offset;
    c->located = true;
}

bool bw_is_fatal(const bw_context *c) {
    return c->error->status == BW_ERROR_LIMIT || c->error->status == BW_ERROR_MEMORY;
}

#ifdef BW_NO_MESSAGES

bool bw_fail_quietly(bw_context *c, bw_status status) {
    bw_error_start(c->error, status);
    c->located = false;
    return false;
}

bool bw_fail_at(bw_context *c, bw_status status, const bw_io *io, size_t position) {
    (void)bw_fail_quietly(c, status);
    bw_locate(c, bw_offset(io, position));
    return false;
}

bool bw_failed_quietly(bw_context *c, const bw_io *io) {
    if (io)
        bw_locate(c, bw_offset(io, io->position));
    return false;
}

#else

void bw_vfail(bw_context *c, bw_status status, const char *format, va_list arguments) {
    bw_error_vset(c->error, status, format, arguments);
    c->located = false;
}

bool bw_fail(bw_context *c, bw_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bw_vfail(c, status, format, arguments);
    va_end(arguments);
    return false;
}

bool bw_failed(bw_context *c, const bw_io *io, const char *id) {
    return bw_failed_at(c, io, id, BW_NO_INDEX);
}

bool bw_failed_at(bw_context *c, const bw_io *io, const char *id, size_t index) {
    if (c->trace)
        (*(const bw_step_hook *)c->trace)(c, id, index);
    if (index != BW_NO_INDEX)
        bw_error_in_item(c->error, index);
    if (io)
        bw_locate(c, bw_offset(io, io->position));
    if (id)
        bw_error_in_field(c->error, id);
    return false;
}

#endif
