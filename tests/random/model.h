/* A random schema and its values, held in a form that shares no logic with the product. */
#ifndef TESTS_MODEL_H
#define TESTS_MODEL_H

#include "dice.h"

typedef struct record record;
typedef struct member member;
typedef struct datum datum;

typedef enum sort { SORT_INTEGER, SORT_BOOL, SORT_TEXT } sort;

/* The binary operators come first, in the order of the table in formula.c. */
typedef enum operation {
    OP_OR,
    OP_AND,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LESS,
    OP_AT_LEAST,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_BIT_AND,
    OP_LEFT,
    OP_RIGHT,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_NOT,
    OP_NEGATE,
    OP_INVERT,
    OP_CHOOSE,
    OP_LITERAL,
    OP_SELF,
    OP_PARENT,
    OP_ROOT,
    OP_MEMBER,
    OP_SAME,
    OP_COUNT,
    OP_LAST,
    OP_MAX,
    OP_HALVE,
    OP_MIDDLE,
    OP_LENGTH,
    OP_DECIMAL,
    OP_REVERSE
} operation;

typedef struct formula {
    operation op;
    sort yields;
    const struct formula *a, *b, *c;
    const member *named;
    int64_t number;
    const char *text;
    unsigned bits;      /* the value's magnitude is at most two to this power */
    const char *source; /* in the schema's language */
    unsigned rank;      /* how tightly that source binds */
} formula;

typedef enum form {
    FORM_NOTHING,
    FORM_UNSIGNED,
    FORM_SIGNED,
    FORM_FLOAT,
    FORM_BITS,
    FORM_BYTES,
    FORM_TEXT,
    FORM_RECORD
} form;

/* What one item is. */
typedef struct item_type {
    form is;
    unsigned bits;
    const char *order; /* "le", "be", or "" for that of the owner */
    record *record;
    const formula *argument;
} item_type;

/* How a size or a count is given. */
typedef enum rule_kind {
    RULE_NONE,
    RULE_FORMULA,
    RULE_MEASURED,
    RULE_TO_END,
    RULE_BY_INDEX, /* (_index + formula) % 4 */
    RULE_ALIGNING, /* up to a multiple of 4 */
    RULE_UNTIL
} rule_kind;

typedef struct rule {
    rule_kind kind;
    const formula *formula;
    const member *measure; /* the amount is (measure - bias) * times */
    unsigned times, bias;
    int64_t mark; /* UNTIL: the last item, or its first field */
} rule;

typedef enum placing { PLACE_SEQ, PLACE_PARAMETER, PLACE_VALUE, PLACE_VIEW, PLACE_MOVABLE } placing;

/* Who decides a field's value. Formulas name only FILL_FREE fields. */
typedef enum filling {
    FILL_FREE,
    FILL_CONSTANT,
    FILL_MEASURE,
    FILL_CHECKSUM,
    FILL_SIZEOF,
    FILL_POOL
} filling;

typedef enum process { PROCESS_NONE, PROCESS_XOR, PROCESS_ROL, PROCESS_ROR, PROCESS_ZLIB } process;

enum { CASE_COUNT = 4, NO_BYTE = -1 };

struct member {
    const char *id;
    size_t index;
    placing place;
    filling fill;
    item_type cases[CASE_COUNT]; /* by the selector's value; without one, the first */
    const formula *selector, *condition;
    const formula *formula; /* of a value instance, or a view's position */
    const member *other;    /* what a checksum or size is of; a movable instance's position */
    rule size, count;
    unsigned limit; /* values stay below this, unless it is 0 */
    int terminator, padding;
    bool includes, leaves_terminator, sentinel, inlined, labelled, ascii;
    process process;
    const formula *key;
    const char *constant, *warning;
    buffer keys; /* its YAML, after the id */
};

struct record {
    const char *id;
    record *parent; /* the one type that uses it; NULL for one that may stand anywhere */
    VECTOR(member) members;
    VECTOR(record) nested;
    name_scope *names; /* an inlined type shares those of its host */
    bool big_endian, little_bits;
    bool order_from_parameter; /* big-endian when that is odd */
    bool imported;
    unsigned depth;
    buffer keys;
};

typedef enum area { AREA_NONE, AREA_POOL, AREA_REST } area;

typedef struct design {
    record *root;
    VECTOR(record) imports;
    const char *title, *enum_id, *labels[CASE_COUNT];
    const member *pool;
    area area; /* where movable instances lie */
} design;

/* One item. */
struct datum {
    const item_type *type;
    int64_t number; /* a float's bits */
    buffer bytes;
    struct slot *slots; /* a record has one for each member */
    const record *record;
    const datum *parent, *root;
};

typedef struct slot {
    bool present;
    VECTOR(datum) items;
    size_t start, end; /* in its stream */
} slot;

typedef struct sample {
    datum *root;
    buffer file;
} sample;

/* invent.c and print.c */
design invent_design(dice *luck);
const char *print_schema(pool *memory, const design *whole, const record *top);

/* formula.c: each names only what `owner` has read so far. */
const formula *invent_formula(dice *luck, const record *owner, sort yields, unsigned depth);
const formula *invent_below(dice *luck, const record *owner, unsigned limit);
const formula *formula_literal(pool *memory, int64_t number);
const formula *formula_naming(pool *memory, const member *named);
const formula *formula_binary(pool *memory, operation op, const formula *a, const formula *b);

/* evaluate.c: sets `*wide` when a step is beyond JavaScript's 32-bit operators. */
datum evaluate(pool *memory, const formula *node, const datum *object, bool *wide);

/* sample.c: a tidy file is the one that a writer makes from the values alone; an untidy one has
 * noise wherever the schema allows it. */
sample invent_sample(dice *luck, const design *whole, bool tidy, bool *wide);

/* What an instance that is computed or read on demand has to give. */
datum instance_value(pool *memory, const member *instance, const datum *object, const buffer *file,
                     bool *wide);

static inline bool is_repeated(const member *field) {
    return field->count.kind != RULE_NONE;
}

static inline bool is_lazy(const member *field) {
    return field->place == PLACE_VALUE || field->place == PLACE_VIEW;
}

#endif
