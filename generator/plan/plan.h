/* How each type and field is held in C, read and written. Steps are chosen from this;
 * the model itself is changed only to make variable-length integers numbers.
 *
 * A schema's plan depends only on itself and its imports, never on who imports it, so its files are
 * the same whichever call writes them. */
#ifndef GENERATOR_PLAN_H
#define GENERATOR_PLAN_H

#include "front/model.h"

#include <string.h>

typedef enum change_kind {
    CHANGE_NOTHING, /* go on only if the value is true */
    CHANGE_NUMBER,
    CHANGE_DIGITS,  /* a number as text */
    CHANGE_PRESENCE /* the target's `has_` */
} change_kind;

/* One store into the tree. In its value, `_` is what the whole expression has to give. */
typedef struct change {
    change_kind kind;
    expression *target, *value;
    field *member;
    uint64_t bits;     /* those of the member that the expression looks at */
    unsigned radix;    /* DIGITS, as are the next two */
    uint32_t from, to; /* the part of the text */
} change;

/* Stores that, made in order, may give an expression its value. */
typedef struct way {
    VECTOR(change) changes;
    unsigned cost;
} way;

/* How to give a size, count, position, argument or value instance another value. */
typedef struct governor {
    expression *source; /* the whole expression */
    expression *target; /* the member, or the first of several: a FIELD, or a SUBSCRIPT of one */
    field *member;
    VECTOR(way) ways;   /* to try in turn; none if the source is linear, as the next line says */
    int64_t times, per; /* the source grows by `times` for every `per` that the member does */
    expression *scale;  /* of a position: a further factor, which the data gives; may be NULL */
    bool keeps_data;    /* the member may hold more than the source tells, so text has it */
    bool early;         /* corrected before anything is written, so no further pass is needed */
    bool shared;        /* it governs other values too, so padding is tried first */

    /* Only while the rules are chosen. */
    bool tied;      /* the source uses the member in another place too */
    bool rounds_up; /* something is added to the member, or it is negated */
    bool is_split;
} governor;

typedef struct case_plan {
    const char *member, *constant; /* in a union */
    uint32_t tag;                  /* cases that are stored alike share one */
    bool first;                    /* the first case with its tag */
    bool indirect;                 /* held by pointer */
    bool recursive;                /* reading it may come back to its owner's type */
    governor **arguments;          /* for each argument that the callee may correct, or NULL */

    /* Only of the first case with its tag. */
    VECTOR(const char) aliases;
    const char *set_function;
    const expression *selecting; /* the literal that its setter gives the selector, or NULL */
    bool has_several_values;
} case_plan;

typedef enum field_role { ROLE_DATA, ROLE_HINT, ROLE_COMPUTED } field_role;

typedef enum holding {
    HELD_SINGLE,
    HELD_ARRAY, /* `count` items, inline */
    HELD_LIST
} holding;

/* What the writer does when `has_` and `if` disagree; as bw_presence in the runtime. */
typedef enum presence {
    PRESENCE_GIVEN,
    PRESENCE_ZEROED,
    PRESENCE_DEFAULTED,
    PRESENCE_COMPUTED
} presence;

/* Whether a field's `size` comes from a `-bw-write` that asks for its `_sizeof`. */
typedef enum measuring { NOT_MEASURED, MEASURED_EXACTLY, MEASURED_ROUNDED } measuring;

/* What the edit of a view may do to a field's bytes; as bw_field_use in the runtime. */
typedef enum patch_use { PATCH_PARTS, PATCH_DATA, PATCH_STEERING } patch_use;

/* Neighbours in a seq, whose bytes are summed at once. */
typedef struct field_range {
    field *first, *last;
    bool has_hole;
} field_range;

/* The part of a checksum that one object works out, while it has the bytes at hand. */
typedef struct partial_sum {
    const expression *checksum, *covered;
    VECTOR(field_range) ranges;
    VECTOR(field) hole; /* the way from the object down to the checksum's own field */
} partial_sum;

typedef struct field_plan {
    expression *condition; /* its `if`, unless that only sets a bare terminator apart */
    /* The instance with `-bw-fills-in`, and what it gives where the `if` is false. */
    const field *filled_by;
    expression *filling;
    field_role role;
    holding held;
    uint64_t count;
    case_plan *cases;
    bool is_union; /* a switch; one of integers alone is just the widest of them */
    bool selects;  /* text can work out the case from the owner's other fields */
    bool selector; /* such a case depends on this field */
    bool optional; /* it has a `has_` member */
    presence presence;
    bool may_be_empty; /* a switch that is put back whenever it holds no case */
    bool in_batch;     /* it has a constant size, and shares a bounds check with its neighbours */
    bool ends_bits;    /* the last of some bit fields that may end within a byte */
    byte_order bit_order; /* NONE unless it is a bit field */
    bool padding;         /* it only fills a room, and follows its size if it is all one byte */
    bool implied;         /* such padding whose size never depends on itself */
    bool self_counting;   /* its items may ask how many there are so far */
    bool watched;         /* an expression may reach it before a reader has all of it */
    bool fills;           /* NULL data stands for zeros, and expressions cannot tell */
    measuring measured;
    field *table_of;      /* it holds nothing but the sizes of this list's items */
    bool governed;        /* the writer may change all of it */
    bool holds_position;  /* that of movable data */
    uint64_t solved_bits; /* those that it may change for rules that are not linear */
    field *stands_for;    /* of a stand-in: the first field that it may name */
    bool stood_for;
    bool remembered;   /* a value instance whose latest results are kept; see bw_recall */
    governor *setter;  /* of a value instance */
    size_t references; /* from expressions that reading evaluates */
    governor *size, *repeat, *position;
    VECTOR(governor) governors; /* those three, and those of its arguments */
    governor *gate;       /* that one of them whose member, by not being 0, is also the `if` */
    expression *constant; /* the only value that it may have */

    const struct bw_varint *varint; /* of an instance that is the number which its type holds */
    field *number;                  /* such an instance, that this field stands for */
    int64_t struct_uses;            /* by expressions that want anything else of it */

    /* A `-bw-sentinel` list whose terminator is `ending`, in the item or in its `ending_field`. */
    expression *ending;
    field *ending_field;
    bool shows_terminator; /* an expression may reach it */
    bool bare_terminator;  /* the terminator holds nothing else, so it need not be kept */

    bool is_area;           /* movable instances lie in it, and its own type is not read */
    bool ends_stream;       /* such an area is the rest of its owner's stream */
    expression *area_owner; /* a movable instance lies in `area` of this, or else in its rest */
    field *area;
    expression *follows; /* true while a view lies in a run that it moves with; may be NULL */
    bool may_dangle;     /* a view whose position does not follow data that moves */
    bool follows_cursor, sized_by_data, can_move; /* of a view; see bw_view_rule */
    governor *own_length;                         /* a size or count that only this view uses */
    VECTOR(expression) extent; /* the numbers that the size of a view follows from */
    bool extent_hidden;        /* and others, which a reader of its owner does not have at hand */
    bool extent_rises;         /* there is one, and the view grows with it */
    patch_use patching;
    bool fenced; /* its bytes are processed or framed once they are written */
    bool may_be_absent;
    bool steers;      /* reading other fields may depend on its value */
    bool used_in_seq; /* an instance that reading evaluates */
    bool captures;    /* such a value instance of `_io.pos`, which keeps its first value */
    bool needs_span, needs_starts; /* the second is for where its items lie */
    bool span_is_for_errors;       /* only a reader uses it, to place a wrong checksum */
    bool summed;                   /* a checksum covers it */
    VECTOR(partial_sum) sums;      /* those that have all their bytes once this field is done */
    bool may_share_byte;           /* it may start within a byte */

    /* How the setter of a case changes the selector: by a store, by a rule, or not at all. */
    const expression *selector_member;
    governor *selector_rule;
    const field *key; /* of the items of a list that has a finder */

    /* C names. A hint's is NULL when the field has no need of it. */
    const char *member, *has, *list_type, *union_type, *function, *set_function;
    const char *tail, *encoded, *packed, *bits, *span, *starts, *stored, *left_out, *view, *run,
        *end, *rest, *captured, *is_captured;
    const char *kind_type, *no_case, *find_function;
    const char *sums_name, *sums_array; /* the second with its size */
    const char *respelt, *negative;
    const char *hint_id; /* its key in text, when its role is a hint */
    VECTOR(const char) aliases, has_aliases;
} field_plan;

typedef struct use {
    field *member;
    storage *store;
} use;

typedef struct type_plan {
    VECTOR(field) fields; /* the seq, then instances */
    VECTOR(use) uses;     /* in its own schema */
    type *host;           /* whose struct holds its members: itself, unless it is inlined */
    field *inlined_at;
    bool exported;              /* importers call its functions; they copy those of other types */
    bool owns_stream;           /* it is, or may be, given a stream of its own */
    bool in_tree;               /* reached without going through a view */
    size_t component;           /* types that reach each other share one */
    uint64_t min_bytes, c_size; /* the second is an estimate */

    bool parent_is_self, parent_nullable;
    bool may_be_detached; /* it may be read under a type that an importer has given no `_root` */
    bool uses_parent, stores_parent, uses_root, stores_root;
    bool keeps_io;         /* its stream has to outlive the read */
    bool has_io;           /* it has an `_io`, which is NULL unless someone keeps the stream */
    bool pinned;           /* views that may dangle point into its stream */
    bool notes_boundaries; /* it may lie in such a stream */
    bool has_views, has_dangling_views; /* at any depth, as are the next two */
    bool needs_link;                    /* it holds pointers that go stale when it moves */
    bool needs_completion;              /* reading has a second phase, once every field is known */
    bool chained;   /* it holds a `-bw-write` that uses one in an item of a list */
    bool takes_all; /* it leaves no bytes of its stream unread */
    bool rest_is_area;
    bool has_shape; /* see plan_has_shape */
    bool flat;      /* only numbers, at constant offsets */
    bool plain;     /* flat, with no padding in C, and all in `plain_order` */
    byte_order plain_order;
    bool stands_alone;  /* while it is read or written, no other pointer reaches it or its stream */
    bool is_small_item; /* a few plain fields, read many times from few places */
    bool needs_clearing, has_defaults;

    /* For plan_records. The first four count the types that share its stream too. */
    const field *needs_end;   /* one that may read to the end of the stream */
    const field *needs_start; /* one that depends on a position in it */
    bool may_spill;           /* it may end within a byte */
    bool skims;               /* finding its end takes less than reading it */
    unsigned reached;         /* the parts of the schema at hand that may hold it */

    const char *name;   /* the struct's tag, and the stem of its functions */
    const char *c_type; /* as generated code spells it */
    const char *parent, *root, *io, *rest, *gaps, *layout, *little;
    const char *init, *descriptor;
    bool is_held;
    const type *holds; /* for plan_watches: a type within this one, and the first field with it */
    size_t holds_from;
} type_plan;

/* How a schema is read and written a record at a time. */
typedef struct record_plan {
    const char *obstacle; /* why it cannot be, or NULL */
    field *list;          /* the one that ends the root; NULL if that is a single message */
    expression *until;    /* what an item ends it by, or NULL */
    bool may_end;         /* it may end with the stream */
    bool governs_head;    /* writing an item may correct a member of the head */
    const char *state;    /* the C name of the root's bw_cursors */
} record_plan;

typedef struct enum_plan {
    const char *name; /* of its type; NULL without labels */
    unsigned width;   /* in bytes; 0 if no integer holds all its labels */
    bool is_signed, fits_int;
} enum_plan;

typedef enum name_kind { NAME_TYPE, NAME_VALUE, NAME_CONSTANT } name_kind;

/* A global name that a header declares. */
typedef struct global_name {
    const char *name;
    const char *now; /* of a former name: what it stands for */
    name_kind kind;
    const location *where;
} global_name;

typedef struct schema_plan {
    const char *stem; /* the prefix and the id, which its files and C names start with */
    const char *load, *save;
    const char *encoding, *encoding_name; /* its only one besides UTF-8, and the macro for that */
    VECTOR(global_name) declared;
    record_plan records;
    VECTOR(type) ordered; /* the types that have a struct, each after those that it holds inline */
    VECTOR(type) foreign_streams; /* imported types whose `_io` is used here */
    size_t component;             /* schemas that import each other share one */
    bool root_recurs;             /* the root type is also used within the schema */
    bool loose_bits;              /* bit fields may go on from one type into the next */
    bool watches;                 /* some field is watched, or some instance captures */
    bool has_views;               /* its own, or in the types that it imports */
    bool hides_typedef;           /* the root's name is one that generated code uses itself */
    table names;                  /* every global C name, to its location */
    table enum_names;             /* C names of enums and labels, by address; see plan_name_of */
    VECTOR(field) lists;          /* one field for each list type that the header declares */
} schema_plan;

/* The C name of an enum's descriptor, or of a label. */
const char *plan_name_of(pool *memory, const schema *from, const void *named);

/* Loops over every type of every schema. */
#define EACH_TYPE(name, all)                                                                       \
    EACH(schema, name##_unit, (all)->schemas)                                                      \
        EACH(type, name, name##_unit->types)

static inline storage *only_case(const field *member) {
    return member->cases.items[0];
}

/* An operand, or the node itself when it has too few. */
static inline expression *operand_at(const expression *node, size_t index) {
    return index < node->operands.count ? node->operands.items[index] : (expression *)node;
}

/* Whether it is a switch with no default. */
static inline bool may_match_nothing(const field *member) {
    return member->selector && member->cases.items[member->cases.count - 1]->match;
}

static inline bool is_view(const field *member) {
    return member->kind == FIELD_POSITIONED && !member->movable;
}

/* The size or count that a view notes when it is read, or NULL. */
static inline const expression *stated_length(const field *instance) {
    if (instance->repeat == REPEAT_COUNT && instance->plan->held == HELD_LIST)
        return instance->repeat_by;
    return instance->plan->own_length ? instance->size : NULL;
}

/* Whether it is movable data whose `pos` the writer leaves alone. */
static inline bool is_fixed(const field *member) {
    const expression *pinned = member->pinned;
    return member->movable && member->position &&
           ((pinned && pinned->kind == EXPR_BOOL && pinned->integer) ||
            member->position->kind == EXPR_INT);
}

static inline bool is_utf8(const char *encoding) {
    return strcmp(encoding, "UTF-8") == 0 || strcmp(encoding, "ASCII") == 0;
}

static inline bool is_number(const storage *store) {
    return store->kind <= STORE_BITS;
}

/* The first bit case of a field, or NULL. */
static inline const storage *bits_of(const field *member) {
    EACH(storage, store, member->cases)
        if (store->kind == STORE_BITS)
            return store;
    return NULL;
}

/* The form of the first case that is a variable-length integer, or NULL. */
static inline const struct bw_varint *varint_of(const field *member) {
    EACH(storage, store, member->cases)
        if (store->varint)
            return store->varint;
    return NULL;
}

/* The bits that a number takes in the file, at the least. */
static inline unsigned least_number_bits(const storage *store) {
    return store->varint ? 8 : store->bits;
}

/* Whether the value's bytes are cut out before it is read. Numbers ignore `size`, as in Kaitai. */
static inline bool is_delimited(const field *member, const storage *store) {
    return !is_number(store) && (member->size || member->size_eos || member->ends_itself ||
                                 store->frame.terminator_size);
}

static inline bool is_framed(const storage *store) {
    return !is_number(store) && (store->frame.terminator_size || store->frame.padded);
}

/* Whether every case of a switch is cut out of the stream in the same way. */
static inline bool shares_frame(const field *member) {
    EACH(storage, store, member->cases)
        if (!is_delimited(member, store) ||
            store->frame.terminator_size != only_case(member)->frame.terminator_size)
            return false;
    return true;
}

/* Whether a switch ends with the case for bytes that no other claims. */
static inline bool has_raw_case(const field *member) {
    return member->cases.items[member->cases.count - 1]->kind == STORE_BYTES;
}

/* Whether a switch can be written from bytes that are yet to be parsed; see BW_UNPARSED. */
static inline bool takes_bytes(const field *member) {
    return member->plan->is_union && (member->size || member->size_eos) &&
           (has_raw_case(member) || shares_frame(member));
}

/* The member of its union that holds them. */
static inline const char *unparsed_member(const field *member) {
    return has_raw_case(member) ? member->plan->cases[member->cases.count - 1].member : "_unparsed";
}

/* Whether it is bytes or text that takes as many bytes in the file as it has. */
static inline bool is_as_long_in_file(const field *member) {
    const storage *store = only_case(member);
    return !member->selector && (store->kind == STORE_BYTES || store->kind == STORE_STRING) &&
           !is_framed(store) && !is_compressed(member) && member->process != PROCESS_CUSTOM &&
           !member->plan->is_area;
}

static inline bool is_plain_bytes(const field *member) {
    return is_as_long_in_file(member) && !member->process;
}

/* Whether the type's functions are told its byte order. */
static inline bool takes_order(const type *owner) {
    return owner->order == ORDER_COMPUTED && !owner->order_selector;
}

/* An optional number that its reader zeroes when it is absent, to spare a memset of the struct. */
static inline bool is_cleared_singly(const field *member) {
    return member->plan->in_batch && member->plan->held == HELD_SINGLE &&
           is_number(only_case(member));
}

static inline bool root_is_self(const type *owner) {
    return owner->plan->host == owner->schema->root && !owner->schema->plan->root_recurs;
}

/* The type that a case reads, or NULL. */
static inline type *type_read(const field *member, const storage *store) {
    return store->kind == STORE_USER && !member->plan->is_area ? store->type : NULL;
}

/* Whether presences, cases or lengths may vary within a case, an item, and a field that is there.
 */
bool plan_case_has_shape(const field *member, const storage *store);
bool plan_items_have_shape(const field *member);
bool plan_has_shape(const field *member);

/* Whether a stream that this schema makes for the type has to outlive the read. */
bool plan_keeps_stream(const schema *user, const type *used);

/* The field that an object is reached through, if that decides its `_parent` and `_root`. It does
 * for imported types that do not store them. */
const expression *plan_reached_through(const expression *object);

/* Whether a skim passes over some of a field; and whether it has a job of its own for that case. */
bool plan_skims_field(const field *member);
bool plan_skims(const field *member, const storage *store);

/* The field that keeps the partial sum of an EXPR_COVERED: the last that it covers. */
field *plan_keeper(const expression *covered);

/* The bytes of the C integer that holds a number, or a switch of integers. */
unsigned plan_width(const storage *store);
storage plan_widest(const field *member);

/* The same for a member that may be a parameter. */
static inline storage governed_storage(const field *member) {
    return member->kind == FIELD_PARAMETER ? (storage){.kind = STORE_SIGNED, .bits = 64}
                                           : plan_widest(member);
}

/* Whether the expression is an integer that is known now; if so, sets `*value`. */
bool constant_of(const expression *node, int64_t *value);

/* The fields in an expression that the user is free to change, as "`a` or `b`", or NULL. */
const char *plan_free_inputs(pool *memory, const expression *node);

/* The constant size of bytes or text whose NULL data an expression has to see as zeros, or 0. */
int64_t plan_zeros_seen(const field *member, const storage *store);

/* Whether the expression has a node of that kind. */
bool mentions(const expression *node, expression_kind kind);

/* Whether a string literal has the bytes that it would have in the storage's encoding. */
bool plan_keeps_text(const storage *store, const expression *text);

/* Whether it looks at a stream or a view, which a first pass of the writer may not know yet. */
bool is_volatile(const expression *node);

#endif
