/* Hands out C names. One that is taken gets underscores after it. */
#ifndef GENERATOR_NAMER_H
#define GENERATOR_NAMER_H

#include "plan/passes.h"

typedef struct namer {
    program *all;
    pool *memory;
    schema *unit;
    table *taken; /* the global names of the schemas so far */
    table *known; /* the spellings of this schema's names, by the current one */
    bool yields;  /* its names also give way to those of its imports */
} namer;

/* What something is called, and then what `-bw-was` says that it was called. */
typedef VECTOR(const char) spellings;

spellings spelled(const namer *n, const naming *name);
spellings spelled_only(const namer *n, const char *name);

/* Each of `a` before each of `b`, or before a suffix. */
spellings joined(const namer *n, spellings a, const char *between, spellings b);
spellings suffixed(const namer *n, spellings a, const char *suffix);

/* The ids that lead to a type or an enum, from the schema's `start` on. */
spellings stem_of(const namer *n, const char *start, const type *owner);
spellings enum_stem(const namer *n, const enumeration *labels);

/* What a case of a switch is called: its type. */
spellings case_id(const namer *n, const storage *store);

const char *claim_in(pool *memory, table *names, const char *name, const location *where);

/* Takes a global name and its former ones, and gives the first. A constant is in upper case. */
const char *claim(const namer *n, spellings wanted, name_kind kind, const location *where);

/* All the spellings of a name that `claim` gave. */
spellings known_as(const namer *n, const char *name);

/* Names what a program can do without, once all else has its name. */
void name_conveniences(const namer *n);

/* Sets each schema's `stem`, and refuses those that C programs cannot live with. */
void name_stems(program *all);

#endif
