/* A random schema, held in a form that shares no logic with the product. */
#ifndef TESTS_MODEL_H
#define TESTS_MODEL_H

#include "dice.h"

typedef struct record record;
typedef struct member member;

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
    OP_ITEM,
    OP_INDEX,
    OP_FILE_SIZE,
    OP_SIZEOF,
    OP_OFFSET,
    OP_CHECKSUM, /* of `named`, and on through the list in `a`; `number` is the algorithm */
    OP_TOTAL,    /* of the items of `a`, each modulo 7; `number` is the summary */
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

typedef enum rule_kind {
    RULE_NONE,
    RULE_FORMULA,
    RULE_TO_END,
    RULE_ALIGNING, /* up to a multiple of 4 */
    RULE_UNTIL,
    RULE_PACKED /* compressed data that tells its own end */
} rule_kind;

/* How a size, count, position or argument is given. */
typedef struct rule {
    rule_kind kind;
    const formula *formula;
    const formula *governor; /* the member in the formula that a writer sets, or NULL */
    const formula *low;      /* another, which holds the lowest bits; or NULL */
    bool shared;             /* other data may depend on that member too */
    int64_t mark;            /* UNTIL: the last item, or its first field */
} rule;

/* What one item is. */
typedef struct item_type {
    form is;
    unsigned bits;
    const char *order; /* "le", "be", or "" for that of the owner */
    record *record;
    rule argument;
} item_type;

typedef enum placing { PLACE_SEQ, PLACE_PARAMETER, PLACE_VALUE, PLACE_VIEW, PLACE_MOVABLE } placing;

/* Who decides a field's value: the user if it is FILL_FREE, and else the writer. */
typedef enum filling {
    FILL_FREE,
    FILL_CONSTANT,
    FILL_GOVERNOR,
    FILL_WRITTEN, /* by `-bw-write` */
    FILL_ALIGNMENT,
    FILL_POOL,
    FILL_OVERLAP /* a view of bytes that other fields own */
} filling;

typedef enum process {
    PROCESS_NONE,
    PROCESS_XOR,
    PROCESS_ROL,
    PROCESS_ROR,
    PROCESS_ZLIB,
    PROCESS_DEFLATE,
    PROCESS_GZIP
} process;

typedef enum algorithm {
    SUM_CRC32,
    SUM_ADLER,
    SUM_MODBUS,
    SUM_BYTES,
    SUM_INTERNET,
    SUM_KINDS
} algorithm;
typedef enum summary { TOTAL_SUM, TOTAL_LEAST, TOTAL_GREATEST, TOTAL_KINDS } summary;

enum { CASE_COUNT = 4, NO_BYTE = -1, LOW_PART_BITS = 2, DIGITS = 5 };

struct member {
    const char *id;
    size_t index;
    placing place;
    filling fill;
    item_type
        cases[CASE_COUNT + 1]; /* by the selector's value, the last for any other; or the first */
    const formula *selector, *condition;
    const formula *formula; /* of a value instance, a `-bw-write` or a constant number */
    rule size, count, position;
    unsigned least, limit; /* values are invented below `least + limit`, unless the limit is 0 */
    bool checked;          /* a file with a value from the limit up is not valid */
    bool enables;          /* at 2 or 3 it makes a governor present, which most files need */
    bool recurs;           /* at 1 it makes its owner hold another of its kind */
    bool governs;          /* it is the user's, and also a size or count that a writer corrects */
    bool gated;            /* its `if` is that its own length is not 0 */
    unsigned shift, width; /* the part of a governor that governs, unless the width is 0 */
    unsigned radix;        /* of a governor that is text, of DIGITS digits */
    bool varint;           /* it takes seven bits a byte, in its type's order, of which 21 count */
    unsigned alignment;    /* `-bw-align`, or 0 */
    const formula *pinned; /* `-bw-pinned`, or NULL */
    bool has_default;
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
    bool anchored; /* its place in its stream does not depend on where an instance lies */
    bool closed;   /* what it holds may not add fields to it */
    unsigned depth;
    buffer keys;
};

typedef enum area { AREA_NONE, AREA_POOL, AREA_REST } area;

typedef struct design {
    record *root;
    VECTOR(record) imports;
    const char *title, *enum_id, *labels[CASE_COUNT];
    const member *pool;
    area area;     /* where positioned instances lie */
    bool has_pins; /* some movable data may have to stay where it is */
    bool in_place; /* they are views, and not movable */
} design;

/* invent.c and print.c */
design invent_design(dice *luck);
const char *print_schema(pool *memory, const design *whole, const record *top);

/* invent_solved.c: the YAML of the types that varints have. */
extern const char *const varint_types;

/* formula.c: each names only what `owner` has read so far. */
const formula *invent_formula(dice *luck, const record *owner, sort yields, unsigned depth);
const formula *invent_below(dice *luck, const record *owner, unsigned limit);
const formula *invent_unsolved(dice *luck, const record *owner); /* below 4 */
const formula *formula_literal(pool *memory, int64_t number);
const formula *formula_binary(pool *memory, operation op, const formula *a, const formula *b);
const formula *formula_choice(pool *memory, const formula *test, const formula *a,
                              const formula *b);

extern const formula formula_self, formula_parent, formula_root, formula_index, formula_file_size;
const formula *formula_member(pool *memory, const formula *object, const member *named);
const formula *formula_naming(pool *memory, const member *named);
const formula *formula_item(pool *memory, const formula *list, const formula *index);
const formula *formula_item_span(pool *memory, operation op, const member *list,
                                 const formula *index);
const formula *formula_count(pool *memory, const formula *list);

/* The terms of `-bw-write`. The operation is OP_SIZEOF or OP_OFFSET. */
const formula *formula_span(pool *memory, operation op, const member *named);
const formula *formula_position(pool *memory, const member *site); /* `_io.pos` in its keys */
const formula *formula_checksum(pool *memory, algorithm kind, member *const *fields, size_t count,
                                const member *own);
const formula *formula_total(pool *memory, summary kind, const formula *list);

static inline int window_bits(const member *field) {
    return field->process == PROCESS_DEFLATE ? -15 : field->process == PROCESS_GZIP ? 31 : 15;
}

static inline bool is_repeated(const member *field) {
    return field->count.kind != RULE_NONE;
}

static inline bool is_positioned(const member *field) {
    return field->place >= PLACE_VIEW;
}

static inline bool is_framed(const member *field) {
    return field->terminator != NO_BYTE || field->padding != NO_BYTE;
}

static inline bool is_string(const item_type *type) {
    return type->is == FORM_BYTES || type->is == FORM_TEXT;
}

/* Every type starts with an unsigned integer. */
static inline const member *first_field(const record *type) {
    return type->members.items[type->members.items[0]->place == PLACE_PARAMETER];
}

#endif
