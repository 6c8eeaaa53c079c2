/* Describes a format for people and for other tools. */
#ifndef GENERATOR_REFERENCE_H
#define GENERATOR_REFERENCE_H

#include "backend.h"

/* Each makes one file, for a planned schema and all that it imports, in the program's pool. */
output_file reference_markdown(program *all, const schema *unit); /* ID.md */
output_file reference_html(program *all, const schema *unit);     /* ID.html */
output_file reference_imhex(program *all, const schema *unit);    /* ID.hexpat */

#endif
