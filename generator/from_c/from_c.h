/* Makes a schema from C struct declarations, as people post them, or from a 010 Editor template. */
#ifndef GENERATOR_FROM_C_H
#define GENERATOR_FROM_C_H

#include "support/buffer.h"
#include "support/report.h"

#include <stdbool.h>

/* Adds the schema to `out`. `files` serves `#include`. False when it reported an error. */
bool from_c(reporter *report, const bw_gen_options *files, const source *input,
            const bw_gen_c_options *options, buffer *out);

#endif
