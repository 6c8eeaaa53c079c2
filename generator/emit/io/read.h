/* The parts of a reader, from a whole field down to one value. They read from the variable `io`. */
#ifndef GENERATOR_READ_H
#define GENERATOR_READ_H

#include "emit/io/calls.h"

/* A field's value or items, whatever its `if` says. */
void read_field(const site *at);

/* One item, into `place`. */
void read_item(const site *at, const char *place);

/* A struct that has the stream `stream`, a variable, to itself; with the bytes that it leaves. */
void read_whole(const site *at, size_t index, const char *pointer, const char *stream);

/* The rules of the value at `place`, which started at the position `start`. */
void read_checks(const site *outer, const char *place, const char *start);

/* The spare bits after a bit field that may end within a byte. */
void read_spare_bits(const site *at);

/* In a traced reader, steps into the field or item, and out again with the mark that this gave. */
const char *trace_enter(const site *at);
void trace_leave(const site *at, const char *mark);

/* Whether reader and writer mark where the field starts and ends. */
bool leaves_marks(const site *at);

/* Whether the field's span may start or end within a byte. */
bool spans_bits(const field *member);

/* Whether every case of a switch is cut out of the stream in the same way. */
bool shares_frame(const field *member);

/* The message for `contents`. */
const char *contents_rule(const site *at);

/* The two ends of one case in a `switch` statement. */
void open_case(const site *at, size_t index);
void close_case(const site *at);

/* A call that reads a movable instance, or a view. */
const char *read_movable(const function *caller, field *instance);
function *view_reader(unit *file, field *instance);

#endif
