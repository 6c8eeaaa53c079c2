/* Errors, whose path is built while the failure unwinds, and the context that carries them. */
#include "error.h"

#include "arena.h"

#include <stdio.h>

static void set(bw_error *error, bw_status status, const char *format, va_list arguments)
    BW_PRINTF(3, 0);

static void set(bw_error *error, bw_status status, const char *format, va_list arguments) {
    error->status = status;
    error->offset = 0;
    error->path[0] = '\0';
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
}

bw_status bw_error_set(bw_error *error, bw_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (error)
        set(error, status, format, arguments);
    va_end(arguments);
    return status;
}

/* A path that gets too long keeps its innermost steps. */
void bw_error_in_field(bw_error *error, const char *id) {
    if (!error || error->path[0] == '.')
        return;
    const size_t size = strlen(error->path);
    bool dot = size > 0 && error->path[0] != '[';
    if (size + strlen(id) + sizeof "...." > sizeof error->path) {
        id = "...";
        dot = false;
    }
    const size_t added = strlen(id);
    if (size + added + dot >= sizeof error->path)
        return;
    memmove(error->path + added + dot, error->path, size + 1);
    memcpy(error->path, id, added);
    if (dot)
        error->path[added] = '.';
}

void bw_error_in_item(bw_error *error, size_t index) {
    char step[24];
    (void)snprintf(step, sizeof step, "[%llu]", (unsigned long long)index);
    bw_error_in_field(error, step);
}

void bw_begin(bw_context *c, bw_arena *arena, bw_error *error) {
    memset(c, 0, offsetof(bw_context, unwanted));
    c->arena = arena;
    c->error = error ? error : &c->unwanted;
    c->steps = bw_arena_budget(arena) / 8;
}

bw_status bw_end(const bw_context *c, bool succeeded) {
    return succeeded ? BW_OK : c->error->status;
}

void bw_vfail(bw_context *c, bw_status status, const char *format, va_list arguments) {
    set(c->error, status, format, arguments);
    c->located = false;
}

bool bw_fail(bw_context *c, bw_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bw_vfail(c, status, format, arguments);
    va_end(arguments);
    return false;
}

void bw_locate(bw_context *c, size_t offset) {
    if (!c->located)
        c->error->offset = offset;
    c->located = true;
}

bool bw_is_fatal(const bw_context *c) {
    return c->error->status == BW_ERROR_LIMIT || c->error->status == BW_ERROR_MEMORY;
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
