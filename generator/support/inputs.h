/* Gets the generator's inputs from its caller's buffers and importer. */
#ifndef GENERATOR_INPUTS_H
#define GENERATOR_INPUTS_H

#include "support/report.h"

/* A copy of a file, with a NUL after its text. Reports a failure at `wanted_at` and gives NULL. */
const source *source_read(reporter *report, const bw_gen_options *from, const char *path,
                          location wanted_at);

/* A string that is the same for all paths to one file. NULL when there is no ordinary file. */
const char *source_find(pool *memory, const bw_gen_options *from, const char *path);

/* The same, but anything else is known by its path. */
const char *source_identity(pool *memory, const bw_gen_options *from, const char *path);

#ifdef _WIN32
#define SEPARATORS "/\\:" /* the colon ends a drive */
#else
#define SEPARATORS "/"
#endif

/* The folder part of a path with its last slash; "" when it has none. */
const char *path_folder(pool *memory, const char *path);

/* `name` inside `folder`, which may be "". */
const char *path_join(pool *memory, const char *folder, const char *name);

#endif
