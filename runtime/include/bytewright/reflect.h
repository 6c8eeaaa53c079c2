/* Walks, edits, copies, compares and checks a tree of any format, through its descriptors. It needs
 * only libbytewright.a and the format's ID_print.c.
 *
 * Descriptors are static. A tree belongs to its arena, and so does whatever a function here adds to
 * it or returns from it; `arena` is always the tree's. Nothing here needs to be freed. An edit
 * changes only the tree: the format's `write` works out the lengths, or refuses the result.
 * Instances and rules that use `_parent` or `_root` see a new or moved item after that write. */
#ifndef BYTEWRIGHT_REFLECT_H
#define BYTEWRIGHT_REFLECT_H

#include <bytewright/descriptor.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An index that names nothing. */
#define BW_NONE SIZE_MAX

/* A root, and the arena that owns it. */
typedef struct bw_tree {
    void *root;
    bw_arena *arena;
} bw_tree;

/* --- Shapes and fields --- */

BW_INLINE bool bw_is_integer(const bw_shape *shape) {
    return shape->kind <= BW_KIND_SIGNED;
}

/* An integer, a float or a bool. */
BW_INLINE bool bw_is_numeric(const bw_shape *shape) {
    return shape->kind <= BW_KIND_BOOL;
}

/* A string or a byte array. */
BW_INLINE bool bw_is_sized(const bw_shape *shape) {
    return shape->kind == BW_KIND_STRING || shape->kind == BW_KIND_BYTES;
}

BW_INLINE bool bw_is_scalar(const bw_shape *shape) {
    return shape->kind < BW_KIND_STRUCT;
}

/* A shape for a struct that is no member, such as a root. Values refer to the caller's copy. */
bw_shape bw_type_shape(const bw_type *type);

/* NOLINTBEGIN(bugprone-macro-parentheses): `field` is declared. */
#define BW_EACH_FIELD(field, type)                                                                 \
    for (const bw_field *field = (type)->fields,                                                   \
                        *field##_end = (field) ? (field) + (type)->field_count : NULL;             \
         (field) != field##_end; (field)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The field with this id, or NULL. */
const bw_field *bw_field_by_id(const bw_type *type, const char *id);

/* Whether a field is read or computed on demand. Reach such a field through bw_field_get. */
BW_INLINE bool bw_is_instance(const bw_field *field) {
    return field->role == BW_ROLE_VIEW || field->role == BW_ROLE_VALUE;
}

/* Whether a field holds the user's data when it is present. A view is present only if claimed. */
BW_INLINE bool bw_is_data(const bw_field *field) {
    return field->role == BW_ROLE_DATA || field->role == BW_ROLE_VIEW;
}

/* As the format's `read`, but each view that alone describes its bytes *claims* them. It is then
 * data like any member, which walks, comparisons, copies and text take in, and the `_rest` that had
 * its bytes gives way to `_gaps`, with the bytes that nothing describes. An edit has to keep its
 * size and place. A view claims nothing unless the file is then written back as it was. */
bw_status bw_read_described(const bw_format *format, void **root, bw_bytes file, bw_arena *arena,
                            bw_error *error);

/* Which fields a walk or a comparison takes. Each takes in the one before it. */
typedef enum bw_scope {
    BW_SCOPE_DATA,    /* what the user edits */
    BW_SCOPE_CONTENT, /* with the hints that keep bytes, wherever those lie */
    BW_SCOPE_LAYOUT,  /* with the hints that keep positions and packing: all that an export has */
    BW_SCOPE_STORED   /* with what the writer computes */
} bw_scope;

BW_INLINE bool bw_in_scope(const bw_field *field, bw_scope scope) {
    if (field->role != BW_ROLE_HINT)
        return bw_is_data(field) || (field->role == BW_ROLE_COMPUTED && scope == BW_SCOPE_STORED);
    const bool layout = field->hint == BW_HINT_RUN || field->hint == BW_HINT_FORM;
    return scope >= (layout ? BW_SCOPE_LAYOUT : BW_SCOPE_CONTENT);
}

/* As bw_field_get, but a hint that holds nothing and a view that is not claimed are BW_ABSENT. */
bw_status bw_field_held(const bw_field *field, void *owner, bw_items *items, bw_arena *arena,
                        bw_error *error);

/* --- Members: all fields but value instances. `owner` is the struct that has the field --- */

BW_INLINE void *bw_member(const bw_field *field, void *owner) {
    return (char *)owner + field->offset;
}

BW_INLINE bool bw_member_present(const bw_field *field, const void *owner) {
    return !(field->flags & BW_FIELD_OPTIONAL) || ((const bool *)owner)[field->presence];
}

/* Has a view give up its claim and its value, so that it is read again when it is asked for. */
void bw_view_forget(const bw_field *view, void *owner);

/* Does nothing to a field that is not optional. Fields under one `if` share their presence. A view
 * that is made present claims its bytes, for which its stream needs a hole. */
BW_INLINE void bw_member_set_present(const bw_field *field, void *owner, bool present) {
    if (field->role == BW_ROLE_VIEW && !present)
        bw_view_forget(field, owner);
    else if (field->flags & BW_FIELD_OPTIONAL)
        ((bool *)owner)[field->presence] = present;
}

/* Its values, whether it is present or not. They move when a list grows. */
BW_INLINE bw_items bw_member_items(const bw_field *field, void *owner) {
    bw_items items = {bw_member(field, owner), field->repeat == BW_ARRAY ? field->count : 1};
    if (field->repeat == BW_LIST) {
        items.count = ((const bw_list *)items.data)->count;
        items.data = ((const bw_list *)items.data)->items;
    }
    return items;
}

BW_INLINE void *bw_item_at(const bw_shape *shape, bw_items items, size_t index) {
    return (char *)items.data + index * shape->size;
}

/* The same item, resolved. */
BW_INLINE bw_value bw_item_value(const bw_shape *shape, bw_items items, size_t index) {
    return bw_resolve(shape, bw_item_at(shape, items, index));
}

/* --- Stand-ins: value instances that are another name for a member. bw_field_get gives the member
 * itself, which has the same shape. `owner` is a struct of `type` --- */

BW_INLINE bool bw_is_stand_in(const bw_field *field) {
    return field->stands_at != NULL;
}

/* Private. */
const bw_field *bw_present_stand_in(const bw_type *type, const bw_field *field, void *owner);

/* What text calls a field in this record: its first stand-in that is present, or else itself. */
BW_INLINE const bw_field *bw_shown_as(const bw_type *type, const bw_field *field, void *owner) {
    return field->flags & BW_FIELD_STOOD_FOR ? bw_present_stand_in(type, field, owner) : field;
}

/* The field that a stand-in names in this record, or NULL if it does not apply. */
const bw_field *bw_stands_for(const bw_type *type, const bw_field *stand_in, void *owner);

/* Sets BW_ERROR_TEXT for one that does not apply, with the names that do. */
bw_status bw_stand_in_misfit(const bw_type *type, const bw_field *stand_in, void *owner,
                             bw_error *error);

/* Whether each stand-in names the same field in two records, so that their values mean the same. */
bool bw_same_names(const bw_type *type, void *left, void *right);

/* --- Values, which are resolved: see bw_resolve --- */

BW_INLINE bool bw_holds_struct(bw_value value) {
    return value.data && value.shape->kind == BW_KIND_STRUCT;
}

/* The bytes that make a scalar what it is: those of a string or byte array, or a number's memory.
 * They are not copied. */
BW_INLINE bw_str bw_scalar_bytes(bw_value value) {
    bw_str bytes = {(const char *)value.data, value.shape->size};
    if (value.shape->kind == BW_KIND_STRING)
        return *(const bw_str *)value.data;
    if (value.shape->kind == BW_KIND_BYTES) {
        bytes.data = (const char *)((const bw_bytes *)value.data)->data;
        bytes.size = ((const bw_bytes *)value.data)->size;
    }
    return bytes;
}

/* An integer of either sign. Zero is never negative. */
typedef struct bw_whole {
    bool negative;
    uint64_t magnitude;
} bw_whole;

bw_whole bw_whole_of(bw_value integer); /* or a bool */
double bw_real_of(bw_value number);

/* The largest magnitude that the file has room for, on one side of zero. */
uint64_t bw_integer_limit(const bw_shape *shape, bool negative);

/* Each gives false, and changes nothing, when the target is of another kind, when the value is out
 * of its range, or when there is no memory. Bytes are copied, and are in the file's encoding. */
bool bw_whole_store(bw_value target, bw_whole value);
bool bw_real_store(bw_value target, double value);
bool bw_bytes_store(bw_value target, bw_bytes value, bw_arena *arena);

/* --- Switches, defaults, lists and copies. An item is one value of a field, not resolved --- */

/* The case that an item of a switch holds, or NULL. */
const bw_case *bw_case_of(const bw_shape *shape, const void *item);

/* Replaces an item with a zeroed value, and gives that resolved. For a switch, `tag` is 1 + the
 * index of the case; the field that selects it is the caller's to set. The data is NULL, and the
 * item unchanged, when there is no such case or no memory. */
bw_value bw_item_open(const bw_shape *shape, void *item, uint32_t tag, bw_arena *arena);

/* Gives a member its `-bw-default`, if it has one. Its presence stays as it is. */
void bw_member_default(const bw_field *field, void *owner);

/* The same for every member of a struct, and of the structs that lie inside it. */
void bw_apply_defaults(bw_value value);

/* Edits of a BW_LIST member of a struct of `type`. The bytes that the file keeps beside an item go
 * with it. A wrong index or field is BW_ERROR_INVALID. Pointers into the list become stale.
 * A new item has its defaults, or is a deep copy of `model`, which may lie in the same list. */
bw_status bw_item_insert(const bw_type *type, const bw_field *list, void *owner, size_t index,
                         void *model, bw_arena *arena, bw_error *error);
bw_status bw_item_remove(const bw_type *type, const bw_field *list, void *owner, size_t index,
                         bw_error *error);

/* `to` is the index that the item has afterwards. */
bw_status bw_item_move(const bw_type *type, const bw_field *list, void *owner, size_t from,
                       size_t to, bw_arena *arena, bw_error *error);

/* Removes, adds and moves many items in one pass. The list gets `count` items, and item `i` is the
 * one that had the index `sources[i]`, or is zeroed for BW_NONE. No index may come twice. */
bw_status bw_items_arrange(const bw_type *type, const bw_field *list, void *owner,
                           const size_t *sources, size_t count, bw_arena *arena, bw_error *error);

/* Overwrites the item `to`, of the tree in `to_arena`, with a copy of `from`, hints included. The
 * copy shares no memory with its source, or with the file that was read. Only claimed views are
 * copied, so write any other first. After a failure `to` is unchanged. To copy a root, use
 * bw_type_shape. The two arenas may be the same. */
bw_status bw_item_copy(const bw_shape *shape, void *to, bw_arena *to_arena, void *from,
                       bw_arena *from_arena, bw_error *error);

/* --- Paths --- */

/* The way to a value, from its last step back. NULL is the root. Whoever makes a step owns it:
 * those given to a visitor lie on the stack, and are valid during the call only. */
typedef struct bw_path {
    const struct bw_path *parent;
    const bw_field *field;
    size_t index;        /* of an item, or BW_NONE for the whole field */
    const bw_value *key; /* that names the item better than its index does, or NULL */
} bw_path;

/* The step to item `index` of a field, which shows no index unless the field is repeated. */
BW_INLINE bw_path bw_path_to(const bw_path *parent, const bw_field *field, size_t index) {
    const bw_path path = {parent, field, field->repeat == BW_SINGLE ? BW_NONE : index, NULL};
    return path;
}

/* Puts a path in front of a failure's own, and returns `status`. Does nothing for BW_OK. */
bw_status bw_path_blame(const bw_path *path, bw_status status, bw_error *error);

/* A path as errors spell it: `puts(bw_path_spell(path).text)` prints `items[17].name`. */
typedef struct bw_path_text {
    char text[256]; /* `...` leads if it was cut */
} bw_path_text;

bw_path_text bw_path_spell(const bw_path *path);

/* Takes one step, such as `items[17]` or `.name`, off the front of `*rest`. `*name` points into the
 * text, and `*index` is BW_NONE without one. False, with nothing taken, if no name comes next. */
bool bw_path_take(bw_str *rest, bw_str *name, size_t *index);

/* What a path leads to from `root`, which may be in another tree of the same type. The data is NULL
 * if it leads nowhere. A whole list stands for its first item. */
bw_status bw_path_follow(const bw_path *path, bw_value root, bw_value *value, bw_arena *arena,
                         bw_error *error);

/* --- Walks --- */

/* Something that a walk or a path reached. It is valid during the visit only. */
typedef struct bw_match {
    const bw_field *field; /* NULL for the root, which the empty path names */
    void *owner;           /* the struct that has the field */
    const bw_shape *shape; /* not resolved */
    bw_items items;        /* one value, unless `repeated` */
    bool repeated;         /* the whole of a list or array */
    bool absent;           /* the field, or one on the way to it, is not in this file */
    size_t index;          /* of one item of a list or array, or BW_NONE */
    const bw_path *path;
} bw_match;

/* A failure ends the walk and is returned, with the match's path put before the error's. */
typedef bw_status (*bw_match_visitor)(void *user, const bw_match *match, bw_error *error);

/* Visits the fields that hold something, in file order: a struct before its fields, and a whole
 * list before its items. The visitor may edit what it is given, and gives BW_ABSENT to skip its
 * parts. */
bw_status bw_walk(const bw_type *type, bw_tree tree, bw_scope scope, bw_match_visitor visit,
                  void *user, bw_error *error);

/* --- Comparing --- */

typedef struct bw_difference {
    bool found;
    bw_path_text path;    /* of the first one */
    bw_value left, right; /* in the trees; NULL data for what is absent, and for lists' lengths */
} bw_difference;

/* Compares two trees. Floats compare by their bits. Trees of different types are equal when they
 * hold the same kinds of value under the same names, in the same order. */
bw_status bw_compare_trees(const bw_type *left_type, bw_tree left, const bw_type *right_type,
                           bw_tree right, bw_scope scope, bw_difference *difference,
                           bw_error *error);

/* --- Records: the items of a list, by their `-bw-key` --- */

/* Private. */
typedef struct bw_map {
    struct bw_map_entry *entries;
    size_t count, capacity;
    uint64_t seed;
} bw_map;

typedef struct bw_record_key {
    bw_value value; /* NULL data if the record lacks its key */
    size_t first;   /* the first record with this key */
    size_t rank;    /* how many earlier records have it */
    size_t count;   /* in the first record: how many have it */
    size_t start;   /* private */
} bw_record_key;

/* An index. It refers to the items, and is stale once the list or a key is edited. */
typedef struct bw_records {
    const bw_field *field;
    bw_items items;
    bw_record_key *keys; /* for each item; NULL if the list has no key */
    bool repeats;        /* some records have equal keys */
    bool keyless;        /* some records lack their key */

    size_t *by_key; /* private, as is the next */
    bw_map firsts;
} bw_records;

/* The index belongs to `scratch`, which may be the tree's arena or another. */
bw_status bw_records_index(bw_records *records, const bw_field *field, bw_items items,
                           bw_arena *arena, bw_arena *scratch, bw_error *error);

/* The index of the record whose key has these bw_scalar_bytes, after `rank` others that have it;
 * or BW_NONE. */
size_t bw_records_find(const bw_records *records, bw_str key, size_t rank);

BW_INLINE void *bw_record_at(const bw_records *records, size_t index) {
    return bw_item_at(records->field->shape, records->items, index);
}

/* The step to a record, which has its key if no other record does. It refers to the index. */
bw_path bw_record_path(const bw_records *records, size_t index, const bw_path *parent);

/* --- Rules --- */

/* A broken `-bw-warn` rule, or a key or `-bw-unique` value that an earlier record has.
 * Valid during the call only.
 */
typedef struct bw_breach {
    const bw_path *path;
    const bw_rule *rule;    /* NULL for a key */
    bw_value value;         /* the key, or what the rule is about; may have NULL data */
    size_t first;           /* for a key: the index of the first record that has it */
    const bw_path *earlier; /* for a unique value: where it first is; otherwise NULL */
} bw_breach;

/* Start one as `bw_audit audit = {.on_breach = report}`. */
typedef struct bw_audit {
    bool views; /* also read every positioned instance, and test the rules of what it holds */

    /* Either may be NULL. An audit goes on after an error, unless that is a limit or no memory. */
    void (*on_breach)(void *user, const bw_breach *breach);
    void (*on_error)(void *user, const bw_error *error);
    void *user;

    size_t held, broken, errors; /* the counts so far */

    /* If set, it gets the views that cannot be read and may just not apply, which then are no
     * errors. Then, too, a loop of views is followed once, and a chain to any length. */
    void (*on_unreadable)(void *user, const bw_field *view, const bw_error *error);

    bw_map known; /* private, as is the next */
    bool learning;
} bw_audit;

void bw_audit_rules(bw_audit *audit, const bw_type *type, bw_tree tree);
void bw_audit_keys(bw_audit *audit, const bw_type *type, bw_tree tree);

/* Notes the breaches of both kinds that a tree has before an edit, and reports nothing. Later calls
 * with this audit pass over those, even where the edit has moved them. The notes belong to the
 * tree's arena. */
void bw_audit_baseline(bw_audit *audit, const bw_type *type, bw_tree tree);

#ifdef __cplusplus
}
#endif

#endif
