/* Calls the reader or writer of a struct, in its owner's stream or in one of its own. */
#ifndef GENERATOR_STREAMS_H
#define GENERATOR_STREAMS_H

#include "emit/io/site.h"

/* A variable with a stream over the bytes just cut out. */
const char *new_stream(const site *at);

/* Case `index` of the site's field, or the root if it has none, at `pointer`. */
void read_within(const site *at, size_t index, const char *pointer);
void write_within(const site *at, size_t index, const char *pointer);

/* The same for a struct that has a stream to itself, with the bytes that it leaves unread. A
 * reader's is in the variable `stream`, and a writer's has just been opened. */
void read_whole(const site *at, size_t index, const char *pointer, const char *stream);
void write_whole(const site *at, size_t index, const char *pointer);

#endif
