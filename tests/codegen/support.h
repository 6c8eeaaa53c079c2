/* Runs a generated format on bytes that are written in hex. */
#ifndef TESTS_CODEGEN_SUPPORT_H
#define TESTS_CODEGEN_SUPPORT_H

#include "harness.h"

#include <bytewright/descriptor.h>

/* Spaces in the text are ignored. */
bw_bytes from_hex(const char *hex, bw_arena *arena);
void expect_bytes(bw_bytes actual, const char *hex, bw_arena *arena);

/* `expected` is `path: part of the message`. */
void expect_error(const bw_error *error, const char *expected);

/* An input, something to do with it, and the outcome. An outcome with a colon is an error. */
typedef struct example {
    const char *input;
    const char *action;
    const char *outcome;
} example;

/* The action is a path, and the outcome is its JSON. With no action, reading has to fail. */
void check_value(const bw_format *format, const example *given);

#endif
