/* The generator's dealings with the file system. */
#ifndef GENERATOR_FILES_H
#define GENERATOR_FILES_H

#include "support/report.h"

enum { LIMIT_SOURCE_SIZE = 4 << 20 };

/* Reads a file of at most LIMIT_SOURCE_SIZE bytes, and puts a NUL after its text. Reports a failure
 * at `wanted_at` and gives NULL. */
const source *file_read(reporter *report, const char *path, location wanted_at);

/* Replaces a file in one step, making its folder if need be. A file that already has this text is
 * left untouched. False when it reported an error. */
bool file_write(reporter *report, const char *path, const char *text, size_t size);

bool file_is_regular(const char *path);

/* A string that is the same for all paths to one file. */
const char *file_identity(pool *memory, const char *path);

/* The folder part of a path with its last slash; "" when it has none. */
const char *path_folder(pool *memory, const char *path);

/* `name` inside `folder`, which may be "". */
const char *path_join(pool *memory, const char *folder, const char *name);

#endif
