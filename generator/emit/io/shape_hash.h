/* The shape of a value: what is present in it, which cases it holds, and how long each list and
 * string is. An edit can change that and leave the value's bytes as they were. */
#ifndef GENERATOR_SHAPE_HASH_H
#define GENERATOR_SHAPE_HASH_H

#include "emit/io/site.h"

/* Declares a variable with a hash of the shape of the site's field, and gives its name. */
const char *hash_shape(const site *at);

#endif
