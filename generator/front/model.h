/* A schema once it is parsed, resolved and type-checked. Planning and emitting start from here. */
#ifndef GENERATOR_MODEL_H
#define GENERATOR_MODEL_H

#include "front/expression/expression.h"
#include "support/table.h"

#include <bytewright/generator.h>

typedef struct schema schema;
typedef struct type type;
typedef struct field field;

/* How far a pass has come with something that it works out on demand. */
typedef enum progress { PROGRESS_NONE, PROGRESS_STARTED, PROGRESS_DONE } progress;

/* What fields, types, enums and labels have in common. */
typedef struct naming {
    const char *id; /* a field without one is `unnamedN`, N being its index, made unique */
    location where;
    const char *doc;                  /* with any `doc-ref` lines; may be NULL */
    const char *original;             /* `-orig-id`; may be NULL */
    VECTOR(const char) former;        /* `-bw-was` */
    const struct naming *counterpart; /* in a comparison: the same thing in the other schema */
} naming;

typedef struct label {
    naming name;
    uint64_t value; /* in two's complement */
    bool negative;
    struct enumeration *owner;
} label;

typedef struct enumeration {
    naming name; /* flags that are listed in place get an enum with their field's id */
    type *owner;
    VECTOR(label) labels;
    table by_name; /* former names too */
    struct enum_plan *plan;
} enumeration;

typedef enum byte_order { ORDER_NONE, ORDER_LITTLE, ORDER_BIG, ORDER_COMPUTED } byte_order;

typedef enum storage_kind {
    STORE_UNSIGNED,
    STORE_SIGNED,
    STORE_FLOAT,
    STORE_BITS, /* b1 with no enum is a bool */
    STORE_BYTES,
    STORE_STRING,
    STORE_USER,
    STORE_OPAQUE
} storage_kind;

/* Where a value's bytes end. */
typedef struct framing {
    uint8_t terminator[4];  /* `strz` in UTF-16 or UTF-32 has 2 or 4 zeros */
    size_t terminator_size; /* 0 for none */
    bool include, consume, eos_error;
    bool padded;
    uint8_t pad;
} framing;

/* What `type` says: one way to store a value. A switch has one for each case. */
typedef struct storage {
    storage_kind kind;
    location where;
    expression *match;    /* in a switch: the case's value, or NULL for `_`, which comes last */
    unsigned bits;        /* numbers */
    byte_order order;     /* numbers, with defaults applied; NONE for u1 and s1 */
    const char *encoding; /* STRING: Kaitai's canonical name, as iconv accepts it */
    framing frame;        /* the field's keys, with what `strz` implies */
    type *type;           /* USER */
    const char *name;     /* USER, OPAQUE: as written, without arguments */
    VECTOR(expression) arguments;
    const struct bw_varint *varint; /* a USER that planning has made a number; it keeps a `name` */
} storage;

typedef enum repeat_kind { REPEAT_NONE, REPEAT_COUNT, REPEAT_EOS, REPEAT_UNTIL } repeat_kind;

typedef enum process_kind {
    PROCESS_NONE,
    PROCESS_XOR,
    PROCESS_ROL,
    PROCESS_ROR,
    PROCESS_ZLIB,
    PROCESS_DEFLATE,
    PROCESS_GZIP,
    PROCESS_CUSTOM
} process_kind;

/* One test of `valid` or `-bw-warn`, as a condition: `min: 5` is `_ >= 5`. */
typedef struct check {
    expression *condition;
    const char *message; /* a warning's own text, or else such as "must be at least 5" */
} check;

typedef enum field_kind { FIELD_SEQ, FIELD_POSITIONED, FIELD_VALUE, FIELD_PARAMETER } field_kind;

struct field {
    naming name;
    field_kind kind;
    type *owner;
    value_type value_type;   /* in expressions; an ARRAY when repeated */
    expression *condition;   /* `if` */
    expression *value;       /* VALUE, as are the next four */
    bool stands_in;          /* `-bw-stands-in` */
    bool fills_in;           /* `-bw-fills-in` */
    bool names_file;         /* `-bw-file-name` */
    const char *default_for; /* `-bw-default-for`: a field in the owner's seq */

    /* SEQ and POSITIONED. A sized switch with no `_` gets a last case of BYTES. */
    VECTOR(storage) cases;
    expression *selector;     /* `switch-on`; without it there is one case */
    enumeration *enumeration; /* `enum`, or the names of `-bw-flags` */
    expression *size;         /* `contents` sets it too */
    bool size_eos;
    bool ends_itself;     /* its compressed data tells where it ends */
    expression *contents; /* an EXPR_BYTES */
    repeat_kind repeat;
    expression *repeat_by; /* the count, or the `repeat-until` condition */
    process_kind process;
    const char *process_name; /* as written, dots included */
    VECTOR(expression) process_arguments;
    VECTOR(check) checks;
    expression *parent; /* `parent`, unless it is false */
    bool parentless;
    expression *position, *io;  /* POSITIONED; either may be NULL */
    expression *align, *pinned; /* `-bw-align` and `-bw-pinned`, of movable data */
    bool resizes;               /* a view at the start of a field that has no fields of its own */

    expression *write;     /* `-bw-write`, on a single integer, enum or bool in a seq */
    unsigned radix;        /* `-bw-radix`: it is text, and `-bw-write` gives it digits */
    expression *kept_with; /* `-bw-kept-with`: a stored value lasts until this changes */
    struct {
        expression *changed, *needed;
        const char *message;
    } tie; /* `-bw-tie`: a write is refused if `changed` has changed and `needed` has not */
    expression *copy;     /* `-bw-write` on text or bytes; the first of `checks` repeats it */
    bool verified;        /* a reader fails unless it is what `-bw-write` gives */
    expression *fallback; /* `-bw-default`: a literal or label; 0 also zeroes bytes or a struct,
                             and an empty EXPR_ARRAY empties a list */
    const char *key;      /* `-bw-key`: a field of the items, perhaps an inlined one */
    const char *number;   /* `-bw-number`: the id of an instance of its type, or "false" */
    bool sentinel, movable, plain, unique, flags;
    bool inlined; /* a single field in a seq, whose type is in this schema and has no other use */
    VECTOR(check) warnings;

    int64_t item_bits, total_bits; /* in the file, of one item and of the field; -1 if it varies */
    struct field_plan *plan;

    /* The front end's own. */
    const struct node *node;
    size_t index; /* in its seq */
    bool unnamed;
    bool broken; /* an error was reported, so its type is unknown */
    progress typing, parenting, ordering, measuring;
    const field *last_needed; /* instances: the last field of the seq that they depend on */
    unsigned chain_depth;     /* instances: of their expressions, through other instances */
    int64_t nominal_bits;     /* as `_sizeof` counts, which disregards `if` */
    uint64_t min_bits;

    /* A comparison's own. */
    size_t place; /* among the fields of its kind, counting inlined ones */
    bool decides_layout;
};

static inline bool is_compressed(const field *member) {
    return member->process >= PROCESS_ZLIB && member->process <= PROCESS_GZIP;
}

typedef struct order_case {
    expression *match; /* NULL for `_`, which comes last */
    byte_order order;
} order_case;

struct type {
    naming name;
    schema *schema;
    type *outer; /* where it is declared; NULL for the root */
    VECTOR(field) parameters, seq, instances;
    VECTOR(type) types;
    VECTOR(enumeration) enums;

    byte_order order;           /* its own or inherited */
    expression *order_selector; /* on the type that declares a computed order */
    VECTOR(order_case) order_cases;

    type *parent; /* the type of `_parent`, or NULL where that is ANY */
    expression *to_string;
    VECTOR(check) warnings;

    /* A type that is inlined somewhere and also used elsewhere is copied for each inlined use, but
     * for the first where all its uses are inlined. The copy has the same id, and is listed in
     * `types` beside the original. */
    type *copy_of;

    int64_t bits;      /* of its seq in the file; -1 if it varies */
    uint64_t min_bits; /* the least that it can take; saturates at 2^40 */
    struct type_plan *plan;

    /* By name, former names too. A copy's types and enums are those of its original. */
    table fields_by_name, types_by_name, enums_by_name;

    /* The front end's own. */
    const struct node *node;
    const char *encoding;
    byte_order bit_order;
    VECTOR(field) uses; /* the fields of its own schema that read it */
    field *inlined_by;
    table shown_by_name; /* its fields as C and text name them, inlined ones included */
    bool shown;
    bool used_plainly, holds_movable;
    bool parent_assumed; /* `parent` was relied on while it was being worked out */
    progress parenting, nesting, containing, measuring;
    unsigned height;
    int64_t nominal_bits;
};

struct schema {
    const char *id;
    const char *title, *extension; /* never NULL */
    type *root;
    VECTOR(type) types; /* all of them, the root first and outer before inner */
    VECTOR(schema) imports;
    expression *detect;
    bw_gen_magic magic; /* `-bw-magic` */
    struct schema_plan *plan;

    /* The front end's own. */
    VECTOR(const struct node) import_names;
    table imports_by_id;
    table bases; /* the files that it extends, by identity */
    bool opaque_types;
    bool incomplete; /* an import failed, so names may be missing */
    size_t last_search;
};

/* The schemas of one run. */
typedef struct program {
    pool *memory;
    reporter *report;
    VECTOR(schema) schemas;       /* each once; imports first, except round a cycle */
    VECTOR(const source) sources; /* every file that was read, overlays included */
    VECTOR(schema) requested;     /* those that the caller named, in that order */
    const char *prefix;           /* as in bw_gen_options, as is the next */
    bool meets_other_code;
    location import_edit; /* the first edit that an overlay makes in an import, if any */
} program;

#endif
