/* Tells what a new version of a schema breaks. */
#ifndef GENERATOR_COMPARE_SCHEMAS_H
#define GENERATOR_COMPARE_SCHEMAS_H

#include "front/model.h"
#include "support/buffer.h"

/* Adds a line to `out` for each change between the first requested schemas of two planned programs,
 * their imports included. True when any change breaks something. */
bool compare_programs(program *before, program *after, buffer *out);

#endif
