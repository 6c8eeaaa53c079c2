/* What the parts of the ImHex pattern writer share. */
#ifndef GENERATOR_PATTERN_H
#define GENERATOR_PATTERN_H

#include "front/model.h"
#include "support/buffer.h"

enum { PATTERN_DEPTH = 256 };

/* What is known of a type's struct in the pattern. */
typedef struct pattern_type {
    const char *name;
    unsigned parent_steps; /* `parent`s that lead to `_parent`; 0 when its uses differ in that */
    bool used, started, written;
    bool announced;        /* it is used inside itself, so a `using` comes first */
    bool lends_parameters; /* `parent.` cannot reach them, so it keeps copies */
    bool partial;          /* it stops before the type's end */
    bool ragged;           /* it may end inside a byte */
    const storage *slots;  /* for an area: the items of one size that instances index in it */
    size_t last_search;
} pattern_type;

typedef struct pattern {
    pool *memory;
    const schema *unit;
    table types; /* of pattern_type, by name */
    table enums, left_out;
    buffer functions, declarations, omissions;
    unsigned helpers, depth;
    size_t searches;
    bool no_recursion; /* a type inside itself is left out */
    bool recursion_failed;
    bool order_varies; /* some type computes its byte order */
} pattern;

/* Where an expression is evaluated. */
typedef struct pattern_scope {
    pattern *whole;
    const type *reader;   /* whose struct it is written in */
    const type *owner;    /* whose expression it is: another, in that one's value instance */
    const field *in_item; /* in the struct that wraps an item of this list; or NULL */
    const char *self;     /* in a value instance, the path to its owner; or NULL */
    bool expanded;        /* in a value instance */
    bool below;           /* in one of an object inside the reader */
    bool in_instance;     /* fields outside the reader may not have been read yet */
    bool elsewhere;       /* the current stream is not the reader's */
    bool may_fail;        /* what was translated so far */
    size_t budget;        /* of nodes, as value instances are expanded in place */
} pattern_scope;

/* The statements that read one field. */
typedef struct statements {
    pattern_scope scope;
    const field *member;
    buffer text;
    int indent;
    bool failed;  /* the field cannot be expressed */
    bool partial; /* it can, but not where it ends */
    bool ragged;
} statements;

statements pattern_statements(pattern *whole, const field *member);

/* Declares a type's struct, if that has not begun already. */
pattern_type *pattern_write_type(pattern *whole, const type *written);

/* Whether a field's first byte may be one that bit fields before it have begun. */
bool pattern_starts_in_bits(const field *member);

/* Adds a line to the list of what the pattern leaves out. */
void pattern_omit(pattern *whole, const field *member, const char *what);

/* No expression can use a field that is left out. */
void pattern_leave_out(pattern *whole, const field *member);
bool pattern_is_left_out(pattern *whole, const field *member);

typedef enum pattern_helper_kind {
    HELPER_NUMBER,
    HELPER_DIVIDE,
    HELPER_MODULO,
    HELPER_UNTIL,
    HELPER_GROUPS,
    HELPER_VARINT,
    HELPER_TEXT
} pattern_helper_kind;

/* Defines a function in the pattern, once, and gives its name. */
const char *pattern_helper(pattern *whole, pattern_helper_kind kind);

pattern_type *pattern_type_of(pattern *whole, const type *named);

/* Whether a field holds that type, however deep. */
bool pattern_leads_to(pattern *whole, const field *member, const type *wanted);

/* An id, with a capital if ImHex reserves it; and the path from a struct to one of its fields. */
const char *pattern_name(pool *memory, const char *id);
const char *pattern_member(pool *memory, const field *member);

/* The type of a local variable for a value. */
const char *pattern_variable(value_type held);

/* Whether a field is a member of a bitfield; each run of them is named after its first. */
bool pattern_is_bit(const field *member);
const field *pattern_first_bit(const field *member);

/* ImHex repeats only a plain type, so anything more needs a struct around each item. */
bool pattern_is_wrapped(const field *member);

bool pattern_is_wide(const storage *stored);
bool pattern_has_labels(const field *member);

/* Whether a sized struct reads just the bytes that the file has there. */
bool pattern_is_plain_stream(const field *member, const storage *stored);

/* Whether NAME__start and NAME__end stand beside a field, as the bounds of its stream. */
bool pattern_has_stream(const field *member);

/* The bounds of the stream `io`. False when the pattern does not have them. */
bool pattern_stream(pattern_scope scope, const expression *io, const char **start,
                    const char **end);

/* NULL when the pattern language has no way to say it. */
const char *pattern_expression(pattern_scope scope, const expression *value);

/* The same for a number of items, which is never below zero. */
const char *pattern_count(pattern_scope scope, const expression *value);

/* A translated expression without the parentheses around it. */
const char *pattern_bare(pool *memory, const char *text);

#endif
