/* Reads an expression's text piece by piece, knowing where each piece is in the source file. */
#ifndef GENERATOR_SCANNER_H
#define GENERATOR_SCANNER_H

#include "front/front.h"
#include "support/buffer.h"

typedef struct scanner {
    pool *memory;
    reporter *report;
    const node *scalar;
    const char *at;
    const char *located; /* how far `cursor` has followed the text */
    source_cursor cursor;
    unsigned depth;
    bool failed; /* then `at` stays at the end of the text, which ends every loop */
} scanner;

scanner scanner_start(front *self, const node *scalar);

/* A string literal may hold a NUL, so that is not always the end. */
bool scan_at_end(const scanner *in);

/* Skips spaces, and gives the next character. */
char scan_peek(scanner *in);

/* Where the next piece is in the source file. */
location scan_place(scanner *in);

/* Takes `token` if it comes next. A token of letters must be a whole word. */
bool scan_accept(scanner *in, const char *token);
void scan_expect(scanner *in, const char *token);

/* Report the first error of an expression, at the next piece. */
void scan_fail(scanner *in, const char *message);
void scan_fail_expecting(scanner *in, const char *expected);

/* Fails past LIMIT_NESTING. */
void scan_check_depth(scanner *in, unsigned depth);

const char *scan_name(scanner *in);

/* Names with `separator` between them, without spaces. */
const char *scan_path(scanner *in, const char *separator);

/* Makes `literal` an EXPR_INT or EXPR_FLOAT. */
void scan_number(scanner *in, expression *literal);

/* Adds text up to one of `stops`, which it leaves unread, decoding escapes if asked to. */
void scan_text(scanner *in, const char *stops, bool escapes, buffer *text);

#endif
