/* The one writer of C text. It owns indentation, blocks, blank lines and escaping. */
#ifndef GENERATOR_CODE_H
#define GENERATOR_CODE_H

#include "support/buffer.h"

#include <stdbool.h>

typedef struct code {
    buffer text;
    unsigned depth;
    bool spaced; /* a blank line is due before the next line, unless that closes a block */
    bool fresh;  /* a block has just opened */
} code;

code code_at(pool *memory, unsigned depth);

/* A line, folded at commas and operators if it is too long. */
void put(code *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* A line that is never folded or indented, such as a directive. */
void put_raw(code *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* `head {`, `} head {` and `}tail`. */
void open_block(code *out, const char *format, ...) PRINTF_LIKE(2, 3);
void chain_block(code *out, const char *head);
void close_block(code *out, const char *tail);

/* A `case` or `default` label, with the brace that opens its block if `opens`. */
void put_label(code *out, const char *label, bool opens);

/* A one-statement `if`. */
void put_if(code *out, const char *condition, const char *statement);

void put_blank(code *out);
void put_code(code *out, const code *more);

/* Any text, made safe and wrapped. NULL gives nothing. */
void put_comment(code *out, const char *text);

/* Any bytes as a string literal. */
const char *c_string(pool *memory, const char *data, size_t size);

#endif
