/* A C file as tokens and functions, with text to insert around tokens. It has to be laid out as
 * the runtime is: no macro hides a bracket or a statement. */
#ifndef TESTS_WRITER_C_FILE_H
#define TESTS_WRITER_C_FILE_H

#include "support/pool.h"

#include <stdbool.h>

typedef struct token {
    const char *text;
    const char *space; /* all that lies between the last token and this */
    size_t line;
    struct token *last; /* the closing bracket of an opening one, or else itself */
    const char *before, *after;
} token;

/* The tokens from `start` up to, and not with, `end`. */
typedef struct range {
    token *start, *end;
} range;

typedef struct routine {
    const char *name, *path;
    range head, body;
    bool objects; /* it may refuse a write, or call for another pass */
} routine;

typedef struct c_file {
    const char *path;
    token *tokens; /* the last is empty */
    VECTOR(routine) routines;
} c_file;

c_file *c_file_read(pool *memory, const char *path);
bool c_file_save(const c_file *file, const char *path);

bool is(const token *next, const char *text);

/* The first token outside brackets that is one of `words`, which spaces separate, or NULL. */
token *find_outer(range within, const char *words);

/* What lies inside the bracket that opens here. */
range inside(token *bracket);

/* The token after the statement that starts here. */
token *statement_end(token *start);

/* The tokens on one line. */
const char *range_text(pool *memory, range tokens);

/* Puts text around the tokens, and within what was put around them earlier. */
void wrap(pool *memory, const char *before, range tokens, const char *after);

#endif
