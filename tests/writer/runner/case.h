/* A writer case: a schema, and steps to take with its generated code. See tests/README.md. */
#ifndef TESTS_WRITER_CASE_H
#define TESTS_WRITER_CASE_H

#include <bytewright/text.h>

#include "support/pool.h"

/* A schema's code, compiled and loaded. */
typedef struct loaded_schema {
    const bw_format *format;
    bw_status (*read)(void **root, const void *data, size_t size, bw_arena *arena, bw_error *error);
    bw_status (*write)(void *root, bw_bytes *out, bw_arena *arena, bw_error *error);
} loaded_schema;

typedef struct step {
    const char *verb, *argument;
    size_t line;
    loaded_schema schema; /* with the overlay's edits up to this step */
} step;

typedef struct writer_case {
    const char *path;
    pool memory;
    VECTOR(step) steps;
} writer_case;

/* Reads a case, and compiles its schemas. */
void case_load(writer_case *loaded, const char *path);

/* Takes the steps. */
void case_run(writer_case *loaded);

/* Says what is wrong at the line that `case_at` last named, and ends the process. */
_Noreturn void case_fail(const char *format, ...) PRINTF_LIKE(1, 2);
void case_at(const char *path, size_t line);

/* These fail the case, too. */
void out_of_memory(pool *memory);
const char *read_text(pool *memory, const char *path);

/* Whether `job` returns when it runs in a process of its own, for at most `seconds` of CPU. */
bool passes_apart(void (*job)(void *), void *argument, unsigned seconds);

#endif
