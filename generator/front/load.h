/* The front end: from schema files to a checked model. */
#ifndef GENERATOR_LOAD_H
#define GENERATOR_LOAD_H

#include "front/model.h"

typedef VECTOR(const char) path_list;

/* Fills `all`, which starts with only its memory and reporter, from the schemas at `paths` and all
 * that they import. Imports and overlays' bases are also looked for in the folders of `search`.
 * False when it reported an error; the model is then not fit for use. */
bool load_program(program *all, const path_list *paths, const path_list *search);

/* Adds the folders of the shipped schemas: those beside the running program, installed or not, and
 * BW_SCHEMA_DIR if the build defines it. */
void add_default_search_path(pool *memory, path_list *search);

/* A schema as plain .ksy text, its overlays applied. */
const char *expand_schema(pool *memory, const schema *unit);

#endif
