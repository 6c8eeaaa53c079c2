/* Tables that describe generated structs, so that everything textual is written once.
 * ID_print.c defines them, and ID.h declares `ID_format`. */
#ifndef BYTEWRIGHT_DESCRIPTOR_H
#define BYTEWRIGHT_DESCRIPTOR_H

#include <bytewright/bytewright.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_type bw_type;
typedef struct bw_shape bw_shape;
struct bw_context;
struct bw_framing;
struct bw_varint;

typedef struct bw_label {
    const char *id;
    uint64_t value;            /* a negative value is sign-extended */
    const char *const *former; /* ends in NULL; NULL when there are none */
} bw_label;

typedef struct bw_enum {
    const char *id;
    const bw_label *labels; /* sorted by `value` */
    size_t count;
} bw_enum;

typedef enum bw_kind {
    BW_KIND_UNSIGNED, /* an integer of `size` bytes, of which the file holds `bits` */
    BW_KIND_SIGNED,
    BW_KIND_FLOAT, /* float or double, by `size` */
    BW_KIND_BOOL,
    BW_KIND_STRING, /* bw_str */
    BW_KIND_BYTES,  /* bw_bytes */
    BW_KIND_STRUCT,
    BW_KIND_SWITCH, /* a uint32_t, 0 for no value or else 1 + the index of a case; then a union */
    BW_KIND_ANY     /* only from value instances; bw_resolve gives what it holds */
} bw_kind;

/* The tag of a sized switch that text gave as bytes, whichever case its selector calls for. Only
 * the `write` of a bw_format takes it, and bw_save then has the bytes parsed. */
#define BW_UNPARSED UINT32_C(0x77617200)

typedef struct bw_case {
    const char *id; /* a type's id, `u4`, `str`, or `raw` for bytes that no case claims */
    const bw_shape *shape;
    size_t offset; /* from the start of the switch */
} bw_case;

/* How one value is held in memory. */
struct bw_shape {
    bw_kind kind;
    uint8_t bits;
    bool flags;                 /* the labels of `enumeration` name bits, not whole values */
    bool indirect;              /* STRUCT: the member is a pointer to it, and may be NULL */
    uint8_t terminator;         /* STRING, BYTES: how many bytes end it, if nothing else does */
    bool takes_bytes;           /* SWITCH: it is sized, and one more case follows for BW_UNPARSED */
    size_t size;                /* of the member in C, and so the stride in an array or list */
    const bw_enum *enumeration; /* integers; may be NULL */
    const struct bw_varint *varint; /* integers that take seven bits a byte; otherwise NULL */
    const char *encoding;           /* STRING: as iconv names it */
    size_t fixed_size;              /* STRING, BYTES: its room in the file; 0 when that varies */
    const bw_type *type;            /* STRUCT */
    const bw_case *cases;           /* SWITCH, ANY */
    size_t case_count;

    /* SWITCH: the tag that the owner's BW_FIELD_SELECTOR fields call for, for item `index`. NULL
     * when the choice depends on data outside the owner, and text has to name the case. */
    uint32_t (*select)(void *owner, size_t index);
};

typedef enum bw_repeat {
    BW_SINGLE,
    BW_ARRAY, /* `count` values, inline */
    BW_LIST   /* a bw_list */
} bw_repeat;

typedef enum bw_role {
    BW_ROLE_DATA,     /* the user's: shown, exported and editable. Movable instances are data */
    BW_ROLE_COMPUTED, /* the writer's: can be read, but is neither exported nor set */
    /* Keeps bytes that the data does not imply. Its id starts with `_`. Export it when
     * bw_field_held gives it; left zeroed, the writer uses the usual bytes. */
    BW_ROLE_HINT,
    /* A positioned instance: read on demand, and editable in place. It is also an optional member,
     * which is present once it is claimed; see bw_read_described. */
    BW_ROLE_VIEW,
    BW_ROLE_VALUE /* a value instance: not exported; a struct may be an ancestor */
} bw_role;

/* What a hint keeps. */
typedef enum bw_hint {
    BW_HINT_NONE,
    BW_HINT_BYTES,  /* data that no field reads: the end of a stream, spare bits, a terminator */
    BW_HINT_TAIL,   /* what follows a value up to the end of its room */
    BW_HINT_GAPS,   /* the bytes of an area that no movable instance covers */
    BW_HINT_RUN,    /* where a movable instance lay */
    BW_HINT_STORED, /* a stored value that differs from its `-bw-write` */
    BW_HINT_FORM    /* how data was laid out or packed, or a length that may govern nothing */
} bw_hint;

enum {
    BW_FIELD_OPTIONAL = 1, /* a bool at `presence` says whether it is there; fields may share one */
    BW_FIELD_SELECTOR = 2, /* the `select` function of a later field reads it */
    BW_FIELD_TABLE = 4 /* COMPUTED, but text may still give it: a table of lengths, or a varint */,
    BW_FIELD_FILE_NAME = 8, /* a VALUE of the root: what the file has to be called */
    BW_FIELD_UNIQUE = 32,   /* `-bw-unique`: no two records in a file are to have one value in it */
    BW_FIELD_PLAIN = 64,    /* `-bw-plain`: it follows from nothing, whatever it seems to */
    BW_FIELD_STOOD_FOR = 2048, /* a `-bw-stands-in` instance may name it; see bw_shown_as */
    BW_FIELD_SIZED = 128,      /* a struct in it has a stream of its own */
    BW_FIELD_PADDING = 1024,   /* bytes that follow their size; text leaves out zeros */
    BW_FIELD_HOLED = 4096 /* a hint that replaces the `_rest` before it once views claim bytes */
};

/* A `-bw-warn` rule, or the rule that a verified field, such as a checksum, is right. */
typedef struct bw_rule {
    const char *message;
    bool each; /* tested for each item of a repeated field, not once */
    bool (*test)(void *owner, size_t index, struct bw_context *context, bool *holds);
    bool verifies; /* ID_read fails where it is broken */
} bw_rule;

/* One member. Those of a `-bw-inline` field are listed in its place. */
typedef struct bw_field {
    const char *id;
    const bw_shape *shape;
    size_t offset;
    bw_repeat repeat;
    size_t count;
    bw_role role;
    bw_hint hint;
    unsigned flags;
    size_t presence;
    const char *key;           /* `-bw-key`: the id of a field of the items, or NULL */
    const char *const *former; /* ends in NULL; NULL when there are none */
    const char *origin;        /* as in bw_type, of the inlined type that declares it; or NULL */

    /* `-bw-default`, or NULL: one value of `shape`, to copy into the member or into each item of
     * an array. A list's default is to be empty. Leave an optional field's presence unset. */
    const void *fallback;

    const char *default_for; /* `-bw-default-for`: the id of a field of the same type, or NULL */

    const bw_rule *rules;
    size_t rule_count;

    /* Private: use bw_field_get, bw_field_set and bw_field_held. */
    bool (*get)(void *owner, void *result, struct bw_context *context);
    bw_status (*set)(void *owner, const void *value, bw_arena *arena, bw_error *error);
    size_t (*stands_at)(void *owner); /* the offset of the member that it is, or SIZE_MAX */
    const struct bw_framing *framing;
    size_t view; /* VIEW: the offset of its bw_view */
} bw_field;

struct bw_type {
    const char *id;
    const char *origin; /* its schema's id, and then the types down to it, with dots between */
    size_t size;
    const bw_field *fields; /* in file order, then instances */
    size_t field_count;
    const bw_rule *rules;
    size_t rule_count;
    bool has_views; /* at any depth */

    /* `to-string`, or NULL; call it through bw_type_text. */
    bool (*to_string)(void *owner, void *result, struct bw_context *context);
};

/* A DATA field that is also a size, count or position, and that the writer may so correct. */
typedef struct bw_governed {
    const bw_type *type;
    const char *id;
    bool by_formula; /* or else it is digits that a `-bw-write` always sets */
} bw_governed;

typedef struct bw_format {
    const char *id;
    const char *title;     /* may be empty */
    const char *extension; /* may be empty */
    const bw_type *root;

    /* These two are NULL when the root type has parameters, and so can only be imported.
     * Unlike ID_read, this one reads a file with a wrong checksum. */
    bw_status (*read)(void **root, const void *data, size_t size, bw_arena *arena, bw_error *error);

    /* As ID_write, but an optional field or a switch that the data calls for, and that has
     * neither a value nor a default, is refused rather than written as zeros. */
    bw_status (*write)(void *root, bw_bytes *out, bw_arena *arena, bw_error *error);

    const bw_rule *detect; /* `-bw-detect`, or NULL; its message is the expression's text */

    const bw_governed *governed; /* in this schema and its imports */
    size_t governed_count;
} bw_format;

/* A value in a tree, or, with NULL data, the lack of one. */
typedef struct bw_value {
    const bw_shape *shape;
    void *data;
} bw_value;

/* A field's values: `count` of them, `shape->size` bytes apart. One if it is not repeated. */
typedef struct bw_items {
    void *data;
    size_t count;
} bw_items;

/* Gives a field's values, reading or computing an instance if need be. Returns BW_ABSENT for a
 * field that is not there. An error's path starts at the field's own id. */
bw_status bw_field_get(const bw_field *field, void *owner, bw_items *items, bw_arena *arena,
                       bw_error *error);

/* Whether a value instance can be set. */
BW_INLINE bool bw_is_settable(const bw_field *field) {
    return field->set || field->stands_at;
}

/* Changes the fields that a value instance is computed from, so that it gives `*value`, which is of
 * its shape. Returns BW_ABSENT if the instance is not there. A failure changes nothing. */
bw_status bw_field_set(const bw_field *field, void *owner, const void *value, bw_arena *arena,
                       bw_error *error);

/* Follows switches and pointers. The result is never a SWITCH or ANY, and for a STRUCT `data` is
 * the struct itself, whatever `indirect` says. */
bw_value bw_resolve(const bw_shape *shape, void *member);

bw_status bw_rule_test(const bw_rule *rule, void *owner, size_t index, bool *holds, bw_arena *arena,
                       bw_error *error);

/* A struct's `to-string` in UTF-8, or BW_ABSENT when its type has none. */
bw_status bw_type_text(const bw_type *type, void *owner, bw_str *text, bw_arena *arena,
                       bw_error *error);

/* An integer or bool member, widened; signed kinds are sign-extended. Storing truncates. */
uint64_t bw_integer_get(const bw_shape *shape, const void *member);
void bw_integer_set(const bw_shape *shape, void *member, uint64_t value);

/* The label of a value, or NULL. */
const bw_label *bw_enum_find(const bw_enum *enumeration, uint64_t value);

#ifdef __cplusplus
}
#endif

#endif
