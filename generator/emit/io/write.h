/* The parts of a writer, from a whole field down to one value. They append to the writer `w`. */
#ifndef GENERATOR_WRITE_H
#define GENERATOR_WRITE_H

#include "emit/io/read.h"

/* Makes `has_` agree with the field's `if`. */
void write_presence(const site *at, const char *wanted, const expression *reason);

/* For a field whose `if` is that its own size, count or position is not 0. */
void write_gate(const site *at);

/* Gives a member the value of its `-bw-write`. */
void write_computed(function *f, field *member);

/* Makes a repeated field's count agree with its items. */
void write_count(const site *at);

/* A field's value or items, whatever its `if` and count say. */
void write_field(const site *at);

/* One item, from `place`. */
void write_item(const site *at, const char *place);

/* A struct that has the stream just opened to itself, with the bytes that it left unread. Gives
 * whether that stream is a kept one. */
bool write_whole(const site *at, size_t index, const char *pointer);

/* Doubts about the rules of the value at `place`. */
void write_checks(const site *outer, const char *place);

/* Makes `stated`, the value of `node`, agree with `actual`, or else doubts. */
void reconcile(const site *at, const governor *rule, const expression *node, const char *stated,
               const char *actual, const char *counted);

/* The name of a `bw_governor` for a member. */
const char *governor_table(const site *at, const governor *rule, const char *counted);

/* The spare bits after a bit field that may end within a byte. */
void write_spare_bits(const site *at);

/* Around the writing of a field, or of a run of them, these let the edits of views into its bytes.
 */
const char *open_patches(const site *at);
void close_patches(const site *at, const char *start, field *const *fields, size_t count);

/* Calls that hand a movable instance to its area, and that look after a view. */
const char *write_movable(const function *caller, field *instance);
const char *write_view(const function *caller, field *instance);

#endif
