/* The error functions that only the runtime uses. */
#ifndef RUNTIME_CORE_ERROR_H
#define RUNTIME_CORE_ERROR_H

#include <bytewright/reader.h>

#include <stdarg.h>

static inline void bw_error_start(bw_error *error, bw_status status) {
    error->status = status;
    error->offset = 0;
    error->path[0] = error->message[0] = '\0';
}

void bw_error_vset(bw_error *error, bw_status status, const char *format, va_list arguments)
    BW_PRINTF(3, 0);
void bw_vfail(bw_context *c, bw_status status, const char *format, va_list arguments)
    BW_PRINTF(3, 0);

/* Gives the error its offset, unless a deeper call has. */
void bw_locate(bw_context *c, size_t offset);

/* A bw_trace starts with this. It is told of each step before the error's path gets it. `id` may be
 * NULL, and `index` BW_NO_INDEX. */
typedef void (*bw_step_hook)(bw_context *c, const char *id, size_t index);

#endif
