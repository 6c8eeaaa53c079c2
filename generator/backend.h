/* From checked schemas to C. */
#ifndef GENERATOR_BACKEND_H
#define GENERATOR_BACKEND_H

#include "front/model.h"

typedef struct output_file {
    const char *name; /* without a folder */
    const char *text;
    size_t size;
} output_file;

typedef VECTOR(output_file) output_files;

/* Decides how each schema is held, read and written. False when it reported an error. */
bool plan_program(program *all);

/* After planning: whether the writer works out the field's value. */
bool plan_is_computed(const field *member);

/* Whether a `-bw-fills-in` instance gives it a value where the file has none. */
bool plan_is_filled_in(const field *member);

/* After planning: the field's `if`, unless C and text always have the field. */
const expression *plan_condition(const field *member);

/* Adds ID.h, ID.c, ID_print.c and, if asked, ID_trace.c of a planned schema to `files`. */
void emit_schema(program *all, const schema *from, bool trace, output_files *files);

#endif
