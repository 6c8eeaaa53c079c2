/* What the directives and the expansion of macros share. */
#ifndef GENERATOR_FROM_C_MACROS_H
#define GENERATOR_FROM_C_MACROS_H

#include "from_c/declarations.h"

typedef VECTOR(const c_token) c_tokens;

typedef struct c_macro {
    const c_token *line; /* what follows its name */
    c_tokens parameters, body;
    bool takes_arguments, defined, conflicting, open;
} c_macro;

typedef struct c_macros {
    pool *memory;
    table now;
    table later; /* a post may give its constants after the struct that uses them */
    size_t budget;
    const char *problem; /* that the last expansion met */
} c_macros;

void c_define(c_macros *macros, const c_token *name);
bool c_is_defined(const c_macros *macros, const char *name);

/* Adds what the token at `*at` stands for, and steps past it and any arguments. */
void c_expand(c_macros *macros, const c_tokens *in, size_t *at, c_tokens *out, unsigned depth);

#endif
