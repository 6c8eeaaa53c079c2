/* The calls by which a writer corrects the tree, or doubts it. */
#ifndef GENERATOR_CORRECTIONS_H
#define GENERATOR_CORRECTIONS_H

#include "emit/io/site.h"

/* The name of a `bw_governor` for a member. */
const char *governor_table(const site *at, const governor *rule, const char *counted);

/* Makes `stated`, the value of `node`, agree with `actual`, or else doubts. */
void reconcile(const site *at, const governor *rule, const expression *node, const char *stated,
               const char *actual, const char *counted);

/* Makes `has_` agree with `wanted`, which is the value of `reason`. */
void write_presence(const site *at, const char *wanted, const expression *reason);

/* A variable with what `size` gives for the value being written, evaluated at the first call. */
const char *stated_size(const site *at);

/* The size to pad that value to, or -1. */
const char *size_to_fit(const site *at);

#endif
