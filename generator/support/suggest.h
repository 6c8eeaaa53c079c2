/* Finds the name that a misspelt one was meant to be. */
#ifndef GENERATOR_SUGGEST_H
#define GENERATOR_SUGGEST_H

#include "support/pool.h"

/* Start one as `suggestion nearest = {.given = name}`. */
typedef struct suggestion {
    const char *given;
    const char *best;
    size_t distance;
} suggestion;

void suggest_offer(suggestion *nearest, const char *candidate);

/* Offers each of a list that ends in NULL. */
void suggest_offer_all(suggestion *nearest, const char *const *candidates);

/* "; did you mean `x`?" to end a message with, or "" when nothing was close. */
const char *suggest_text(pool *memory, const suggestion *nearest);

#endif
