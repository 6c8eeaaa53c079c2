/* The parts of naming a value that other emitters need too. */
#ifndef GENERATOR_ACCESS_H
#define GENERATOR_ACCESS_H

#include "emit/expression/value.h"

/* A stored field of some object. */
typedef struct reference {
    value object;
    const char *place; /* NULL for an inlined field */
    const char *has;   /* NULL unless it is optional */
    const char *shown; /* unless this holds, it counts as zero or empty; NULL for always */
} reference;

/* From an EXPR_FIELD that is not a value instance. A view is read first. */
reference compile_reference(scope *at, const expression *node);

/* An object or stream that is known to be there. */
value compile_object(scope *at, const expression *node);

/* A watched member's `count` items, less those that a reader would not have yet. */
const char *count_so_far(const scope *at, const reference *found, const field *member,
                         const char *count);

value self_value(const scope *at);
value parent_of(scope *at, value object, bool own);
value root_of(scope *at, value object);

value decoded(scope *at, const char *bytes, const char *encoding);

#endif
