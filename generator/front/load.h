/* The front end: from schema files to a checked model. */
#ifndef GENERATOR_LOAD_H
#define GENERATOR_LOAD_H

#include "front/model.h"

/* Fills `all`, which starts with only its memory and reporter, from the schemas at `paths` and all
 * that they import. False when it reported an error; the model is then not fit for use. */
bool load_program(program *all, const bw_gen_options *from, const char *const *paths, size_t count);

bw_gen_magic magic_of(const schema *unit);

#endif
