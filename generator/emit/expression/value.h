/* Compiles schema expressions. Each becomes a C expression without side effects; whatever can fail
 * comes before it, as statements that return false. */
#ifndef GENERATOR_VALUE_H
#define GENERATOR_VALUE_H

#include "emit/code/spelling.h"
#include "emit/code/unit.h"

/* The C type of an integer's text, after the usual promotions. */
typedef enum rank { RANK_INT, RANK_UINT32, RANK_INT64, RANK_UINT64 } rank;

typedef struct value {
    const char *text;
    value_type type;
    bool compound; /* it needs parentheses as an operand */
    rank rank;
    int64_t min, max;     /* of an integer below RANK_UINT64 */
    const char *present;  /* the condition under which it has a value, or NULL for always */
    const char *encoding; /* of a string that is yet to be decoded; compile gives none such */
    bool ascii;           /* a literal that has the same bytes in most encodings */
    bool linked;          /* an object whose `_parent` and `_root` are known to be set */
} value;

/* What an expression's names mean where it is evaluated. */
typedef struct scope {
    function *f;
    code *out;
    field *member;        /* the field that it belongs to, or NULL */
    const char *index;    /* `_index`, a size_t */
    const char *position; /* `_io.pos`, a size_t, where a cursor is at hand */
    const char *item;     /* the place of `_`, an item of `member` */
    const value *element; /* or else its value */
    const char *so_far;   /* how many items `member` has while it is being read */
    bool linked;
    bool as_read; /* `self` is being read, so what is absent or yet to come holds zeros */
} scope;

value compile(scope *at, const expression *node);

/* The same, but a stored string stays in its encoding, for `compare` and `convert` to decode. */
value compile_stored(scope *at, const expression *node);
value readable(scope *at, value from);

/* The value's text, converted to how that type is held. */
const char *convert(scope *at, value from, value_type to);

value plain_value(const char *text, value_type held);
value integer_value(const char *text, rank width, int64_t min, int64_t max);
const char *operand(const scope *at, value from);
const char *as_int64(const scope *at, value from);
const char *as_uint64(const scope *at, value from);

/* Declares a zeroed variable, and gives it as a value. */
value new_variable(scope *at, value_type held);

/* The value in a variable, unless its text is already as cheap to repeat. */
value stable(scope *at, value from);

/* `if (!call) return false;` and `if (condition) return failure;`. */
void attempt(scope *at, const char *call);
void fail_if(scope *at, const char *condition, const char *failure);

/* Fails unless the value is there. */
value required(scope *at, value from, const char *what);

value compile_arithmetic(scope *at, const expression *node);
value compare(scope *at, expression_kind relation, value a, value b);
value compile_access(scope *at, const expression *node);
value compile_method(scope *at, const expression *node);

value compile_checksum(scope *at, const expression *node);

/* The name of the bw_checksum of an EXPR_CHECKSUM. */
const char *checksum_table(unit *file, const expression *node);

/* The value that an item of a field holds at `place`. */
value item_value(scope *at, const field *member, const char *place);

/* Something with items: a repeated field, an array or bytes. */
typedef struct sequence {
    const char *items, *count;
    const field *member; /* NULL unless it is a field's own storage */
    value_type type;
    const char *present;
    const char *terminator; /* the list that holds the last item, after `before` others, or NULL */
    const char *before;
} sequence;

sequence compile_sequence(scope *at, const expression *node);
value sequence_item(scope *at, const sequence *items, const char *index);
value sequence_as_array(scope *at, const sequence *items, value_type to);
value compile_items(scope *at, const expression *node);

/* The address of an integer member, from a FIELD or SUBSCRIPT. */
const char *compile_address(scope *at, const expression *node);

/* The name of the function that reads or computes an instance, with a prototype. */
const char *instance_getter(unit *file, const field *instance);

/* A type's name in a `bw_any`. An inlined type shares the address of its host, but has its own
 * `_parent` and `_io`, so it is named `HOST.FIELD`. */
const char *any_name(pool *memory, const type *owner);

#endif
