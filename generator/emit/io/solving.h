/* The functions that try the ways of a rule that is not linear. */
#ifndef GENERATOR_SOLVING_H
#define GENERATOR_SOLVING_H

#include "emit/io/site.h"

/* The body of a function that has `solver`, and tries the way that it is at. `result` is what has
 * to give the wanted value afterwards. */
void print_ways(scope *at, const governor *rule, const expression *result);

/* The members that a rule changes, as a literal for a message. */
const char *changed_members(pool *memory, const governor *rule);

/* Whether the rule changes a number that is held as text. */
bool reads_text(const governor *rule);

/* In a writer: makes the rule's expression give `actual` in place of `stated`, or else doubts. */
void solve(const site *at, const governor *rule, const char *stated, const char *actual,
           const char *counted);

#endif
