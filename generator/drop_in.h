/* The runtime as one C file and its headers, for projects that commit it beside generated code. */
#ifndef GENERATOR_DROP_IN_H
#define GENERATOR_DROP_IN_H

#include "support/pool.h"

#include <bytewright/generator.h>

typedef struct runtime_source {
    const char *path; /* below runtime/ */
    const char *text;
} runtime_source;

/* Every file of the runtime, sorted, and then a zeroed entry. The build writes this table. */
extern const runtime_source runtime_sources[];

const bw_gen_files *drop_in_files(pool *memory);
const bw_gen_files *installed_headers(pool *memory);

#endif
