/* Makes a schema from C struct declarations, as people post them. */
#ifndef GENERATOR_FROM_C_H
#define GENERATOR_FROM_C_H

#include "support/buffer.h"
#include "support/report.h"

#include <stdbool.h>

/* Adds to `out` a schema for the struct `root`, a typedef name or a tag. With `align`, members lie
 * where a compiler would put them, and otherwise back to back. False when it reported an error. */
bool from_c(reporter *report, const source *input, const char *root, bool align, buffer *out);

#endif
