/* The tree of a schema expression, and the types that its values have. */
#ifndef GENERATOR_EXPRESSION_H
#define GENERATOR_EXPRESSION_H

#include "support/report.h"

#include <stdbool.h>

struct type;
struct field;
struct enumeration;
struct label;

typedef enum value_kind {
    VALUE_ERROR, /* already reported */
    VALUE_BOOL,
    VALUE_INT,
    VALUE_FLOAT,
    VALUE_STRING,
    VALUE_BYTES,
    VALUE_ENUM,
    VALUE_OBJECT, /* of one known type */
    VALUE_ARRAY,
    VALUE_STREAM,
    VALUE_ANY /* `struct`, `any`, an opaque type, an unclear `_parent`, or a mix of types */
} value_kind;

typedef struct value_type {
    value_kind kind;
    /* INT, ENUM: held as uint64_t, not int64_t. True of u8, b64 and literals past INT64_MAX, and
     * it spreads through `?:` and arithmetic, as long as the result cannot be negative. */
    bool is_unsigned;
    bool may_be_negative;             /* INT, ENUM: other than by overflow */
    struct type *type;                /* OBJECT */
    struct enumeration *enumeration;  /* ENUM */
    const struct value_type *element; /* ARRAY */
} value_type;

/* An object of that type, or of any when it is NULL. */
static inline value_type object_type(struct type *known) {
    return (value_type){.kind = known ? VALUE_OBJECT : VALUE_ANY, .type = known};
}

/* Operands are named a, b and c here. */
typedef enum expression_kind {
    EXPR_BOOL,   /* `integer` */
    EXPR_INT,    /* `integer`, in two's complement; a minus before a literal is folded in */
    EXPR_FLOAT,  /* `real` */
    EXPR_STRING, /* `text` and `size`, in UTF-8 */
    EXPR_BYTES,  /* `text` and `size`: an array of literals from 0 to 255 */
    EXPR_ARRAY,  /* the operands; typed BYTES under `.as<bytes>` */
    EXPR_FORMAT, /* an f-string: the operands, which are strings or integers, joined */
    EXPR_LABEL,  /* `label` */

    EXPR_SELF,   /* the object that the expression belongs to */
    EXPR_ROOT,   /* `_root`, of SELF or of a */
    EXPR_ITEM,   /* `_`: the value just read, or the item of the nearest all, any or count */
    EXPR_INDEX,  /* `_index` */
    EXPR_FIELD,  /* a.`field`; a plain name has SELF as a */
    EXPR_PARENT, /* a._parent; a is an OBJECT or ANY */
    EXPR_IO,     /* a._io; likewise */

    EXPR_NEGATE,
    EXPR_INVERT,
    EXPR_NOT,
    EXPR_ADD, /* numbers or strings */
    EXPR_SUBTRACT,
    EXPR_MULTIPLY,
    EXPR_DIVIDE,
    EXPR_MODULO,
    EXPR_SHIFT_LEFT,
    EXPR_SHIFT_RIGHT,
    EXPR_BIT_AND,
    EXPR_BIT_OR,
    EXPR_BIT_XOR,
    EXPR_EQUAL,
    EXPR_NOT_EQUAL,
    EXPR_LESS,
    EXPR_LESS_EQUAL,
    EXPR_GREATER,
    EXPR_GREATER_EQUAL,
    EXPR_AND,
    EXPR_OR,
    EXPR_CHOOSE,    /* a ? b : c; b and c keep their own types */
    EXPR_SUBSCRIPT, /* a[b], of an array or bytes */
    EXPR_CAST,      /* a as this node's type; also an instance's `enum` */

    EXPR_LENGTH, /* `.size` or `.length` of an array, bytes or a string */
    EXPR_FIRST,
    EXPR_LAST,
    EXPR_MIN,
    EXPR_MAX,
    EXPR_TO_INT,    /* of a bool, enum, float, integer, or a string with an optional radix b */
    EXPR_TO_STRING, /* of an integer, or of bytes in the encoding `text` */
    EXPR_REVERSE,
    EXPR_SUBSTRING, /* a.substring(b, c) */
    EXPR_IO_SIZE,
    EXPR_IO_POSITION,
    EXPR_IO_EOF,
    EXPR_MISSING, /* fails: it stands for an operand that names a field which is not there */

    /* A constant `_sizeof`, `sizeof<T>` or `bitsizeof<T>` becomes an EXPR_INT. The kinds below are
     * only for `-bw-` keys, and EXPR_IN_ENUM also for `valid`. */
    EXPR_IN_ENUM, /* whether a has a label */
    EXPR_ALL,     /* a.all(b); from here to GREATEST, they skip a `-bw-sentinel` terminator */
    EXPR_ANY,
    EXPR_COUNT,
    EXPR_SUM,
    EXPR_LEAST, /* a.min(b), which like a.max(b) is 0 without items */
    EXPR_GREATEST,
    /* Only in `-bw-write`: of operands that are COVERED, or else bytes. `text` initialises the
     * algorithm in C, and `integer` is its bits. */
    EXPR_CHECKSUM,
    EXPR_REST,    /* `_rest`: the bytes that the root type leaves unread; only in `-bw-detect` */
    EXPR_SIZEOF,  /* a._sizeof; in these three, only in `-bw-write`, operands are FIELDs in a seq */
    EXPR_OFFSET,  /* a._offset: where it starts in its stream. For an item of either, a[b] */
    EXPR_COVERED, /* the bytes in the file of FIELDs of one object, or of a positioned instance */

    EXPR_UNRESOLVED /* see `syntax`; none is left in a checked schema */
} expression_kind;

/* What the parser saw, where the meaning depends on names and types. */
typedef enum syntax_kind {
    SYNTAX_INVALID,  /* already reported */
    SYNTAX_NAME,     /* `text` */
    SYNTAX_PATH,     /* `text`, with `::` in it */
    SYNTAX_MEMBER,   /* a.`text` */
    SYNTAX_METHOD,   /* a.`text`(b, ...) */
    SYNTAX_FUNCTION, /* `text`(a, ...) */
    SYNTAX_RANGE,    /* a..b, as an argument of a function */
    SYNTAX_CAST,     /* a.as<`text`> */
    SYNTAX_SIZEOF,   /* sizeof<`text`>, in units of `integer` bits */
    SYNTAX_SIZE      /* waits for the size of `measured` or `field`, in units of `integer` bits */
} syntax_kind;

typedef struct expression {
    expression_kind kind;
    location where;
    value_type type;
    VECTOR(struct expression) operands;
    uint64_t integer;
    double real;
    const char *text;
    size_t size;
    struct field *field;
    struct label *label;
    const char *source; /* on the top node: the expression as the schema spells it */

    /* The front end's own. */
    syntax_kind syntax;
    unsigned depth;
    location start; /* on the top node: where its YAML value starts */
    struct type *measured;
} expression;

/* Whether `_` in its second operand is an item of its first. */
static inline bool binds_item(const expression *subject) {
    return subject->kind >= EXPR_ALL && subject->kind <= EXPR_GREATEST;
}

bool is_spelt_alike(const expression *a, const expression *b);

#endif
