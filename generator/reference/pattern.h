/* What the parts of the ImHex pattern writer share. */
#ifndef GENERATOR_PATTERN_H
#define GENERATOR_PATTERN_H

#include "front/model.h"
#include "support/buffer.h"

/* What is known of a type's struct in the pattern. */
typedef struct pattern_type {
    const char *name;
    unsigned parent_steps; /* `parent`s that lead to `_parent`; 0 when its uses differ in that */
    bool used, started, written;
    bool needs_stream;    /* it takes `io_start` and `io_end`, the bounds of its stream */
    bool partial;         /* it stops before the type's end */
    const storage *slots; /* for an area: the items of one size that instances index in it */
} pattern_type;

typedef struct pattern {
    pool *memory;
    const schema *unit;
    table types; /* of pattern_type, by name */
    table enums;
    buffer declarations, omissions;
    unsigned depth;
} pattern;

/* Where an expression is evaluated. */
typedef struct pattern_scope {
    pattern *whole;
    const type *owner;
    bool in_item;     /* in the struct that wraps an item of one of the owner's lists */
    bool in_instance; /* fields outside the owner may not have been read yet */
    const char *self; /* inside another object's value instance, the path to it; or NULL */
    size_t budget;    /* of nodes, as value instances are expanded in place */
} pattern_scope;

/* The statements that read one field. */
typedef struct statements {
    pattern_scope scope;
    const field *member;
    buffer text;
    int indent;
    const char *place;       /* ` @ address`, or empty */
    const char *start, *end; /* of the stream */
    bool failed;             /* the field cannot be expressed */
    bool partial;            /* it can, but not where it ends */
} statements;

statements pattern_statements(pattern *whole, const field *member);

/* Declares a type's struct, if that has not begun already. */
const pattern_type *pattern_write_type(pattern *whole, const type *written);

/* Adds a line to the list of what the pattern leaves out. */
void pattern_omit(pattern *whole, const field *member, const char *what);

/* ImHex repeats only a plain type, so anything more needs a struct around each item. */
bool pattern_is_wrapped(const field *member);

pattern_type *pattern_type_of(pattern *whole, const type *named);

/* An id, changed if ImHex reserves it. */
const char *pattern_name(pool *memory, const char *id);

/* Whether a field is a member of a bitfield; each group of them is named after its first. */
bool pattern_is_bit(const field *member);

/* NULL when the pattern language has no way to say it. */
const char *pattern_expression(pattern_scope scope, const expression *value);

/* A translated expression without the parentheses around it. */
const char *pattern_bare(pool *memory, const char *text);

#endif
