/* Finds what changed from one tree to another, by key and field. */
#include "changes.h"

#include "reflect/equal.h"

typedef struct walker {
    bw_comparer comparer;
    bw_pairing pairing;
    bw_change_visitor visit;
    void *user;
    bw_arena scratch;
} walker;

static bw_status walk_struct(walker *walk, const bw_type *type, void *before, void *after,
                             bw_place *parent);

static bw_status walk_item(walker *walk, bw_place *place) {
    const bw_shape *shape = place->path.field->shape;
    const bw_items before = place->sides[BW_BEFORE].items, after = place->sides[BW_AFTER].items;
    if (before.data && after.data && bw_same_memory(before.data, after.data, shape->size))
        return BW_OK;
    const bw_value left = bw_resolve(shape, before.data), right = bw_resolve(shape, after.data);
    /* Where a record's fields come to mean something else, nobody's change to one of them holds. */
    if (bw_holds_struct(left) && right.data && left.shape == right.shape &&
        (walk->pairing == BW_PAIR_LIKELY || bw_same_names(left.shape->type, left.data, right.data)))
        return walk_struct(walk, left.shape->type, left.data, right.data, place);
    if (bw_items_equal(&walk->comparer, shape, before, after))
        return BW_OK;
    return walk->visit(walk->user, BW_CHANGE_VALUE, place);
}

/* The place of the item that has these indices, of which one may be BW_NONE. */
static bw_place item_of(bw_place *field, size_t before, size_t after) {
    const size_t indices[2] = {before, after}, side = after != BW_NONE;
    bw_place item = *field;
    item.parent = field;
    item.index = before;
    item.note = NULL;
    item.path.index = indices[side];
    if (field->list)
        item.path = bw_record_path(&field->list->records[side], indices[side], field->path.parent);
    for (size_t i = 0; i < 2; i++)
        item.sides[i] =
            bw_side_of_item(indices[i] == BW_NONE ? NULL
                                                  : bw_item_at(item.path.field->shape,
                                                               field->sides[i].items, indices[i]));
    return item;
}

/* Visits the removed items from `next` up to the first that still has a partner. */
static bw_status walk_removed(walker *walk, bw_place *field, size_t next) {
    const bw_alignment *alignment = &field->list->alignment;
    for (; next < alignment->count[BW_BEFORE] && alignment->partner[BW_BEFORE][next] == BW_NONE;
         next++) {
        bw_place item = item_of(field, next, BW_NONE);
        BW_PASS(walk->visit(walk->user, BW_CHANGE_REMOVE, &item));
    }
    return BW_OK;
}

static bw_status walk_items(walker *walk, bw_place *field, const bool *moved) {
    bw_versions *list = field->list;
    const size_t *partners = list->alignment.partner[BW_AFTER];
    size_t end = list->alignment.count[BW_AFTER];
    while (end > 0 && (partners[end - 1] == BW_NONE || (moved && moved[end - 1])))
        end--;
    BW_PASS(walk_removed(walk, field, 0));
    for (size_t i = 0; i < list->alignment.count[BW_AFTER]; i++) {
        bw_place item = item_of(field, partners[i], i);
        list->at_end = i >= end;
        if (partners[i] == BW_NONE) {
            BW_PASS(walk->visit(walk->user, BW_CHANGE_ADD, &item));
            continue;
        }
        if (moved && moved[i])
            BW_PASS(walk->visit(walk->user, BW_CHANGE_MOVE, &item));
        else
            list->anchor = partners[i];
        BW_PASS(walk_item(walk, &item));
        BW_PASS(walk_removed(walk, field, partners[i] + 1));
    }
    return BW_OK;
}

static bw_status walk_list(walker *walk, bw_place place) {
    bw_comparer *comparer = &walk->comparer;
    bw_arena *const arenas[2] = {comparer->left_arena, comparer->right_arena};
    bw_versions list = {.anchor = BW_NONE};
    for (size_t i = 0; i < 2; i++)
        BW_PASS(bw_records_index(&list.records[i], place.path.field, place.sides[i].items,
                                 arenas[i], &walk->scratch, comparer->error));
    const bool *moved = NULL;
    BW_PASS(bw_align(&list.alignment, &list.records[BW_BEFORE], &list.records[BW_AFTER],
                     walk->pairing, &walk->scratch, comparer->error));
    BW_PASS(bw_alignment_moves(&list.alignment, &moved, &walk->scratch, comparer->error));
    list.reordered = moved != NULL;
    place.list = &list;
    const bw_status status = walk->visit(walk->user, BW_CHANGE_LIST, &place);
    return status == BW_OK ? walk_items(walk, &place, moved) : status == BW_ABSENT ? BW_OK : status;
}

const bw_field *bw_tail_of(const bw_type *type, const bw_field *field) {
    for (const bw_field *hint = field + 1;
         hint < type->fields + type->field_count && hint->role == BW_ROLE_HINT; hint++)
        if (field->repeat == BW_SINGLE && bw_tail_owner(type, hint) == field)
            return hint;
    return NULL;
}

/* The bytes after a string start where it ends, so they change with it, as part of that change. */
static bool follows_changed_value(walker *walk, const bw_place *place) {
    const bw_field *value = place->path.field;
    if (value->hint != BW_HINT_TAIL)
        return false;
    if (value->repeat == BW_SINGLE)
        value = bw_tail_owner(place->type, value);
    while (value && value > place->type->fields && value->role == BW_ROLE_HINT)
        value--;
    return value && !bw_field_equal(&walk->comparer, value, place->owners[BW_BEFORE],
                                    place->owners[BW_AFTER]);
}

/* The items of a view, and the gaps between views, have their places in the file. */
static bool goes_by_index(const bw_place *place) {
    const bw_field *field = place->path.field;
    if (field->repeat != BW_LIST)
        return true;
    return ((field->role == BW_ROLE_VIEW && !field->key) || (field->flags & BW_FIELD_HOLED)) &&
           place->sides[BW_BEFORE].items.count == place->sides[BW_AFTER].items.count;
}

static bw_status walk_field(walker *walk, bw_place *place) {
    const bw_field *field = place->path.field;
    bw_comparer *comparer = &walk->comparer;
    void *before = place->owners[BW_BEFORE], *after = place->owners[BW_AFTER];
    const bool was = bw_holds_value(comparer, field, before, comparer->left_arena);
    const bool is = bw_holds_value(comparer, field, after, comparer->right_arena);
    place->sides[BW_BEFORE] = bw_side_of_field(field, before, was);
    place->sides[BW_AFTER] = bw_side_of_field(field, after, is);
    const bool in_parts =
        was && is &&
        (bw_is_data(field) || ((field->flags & BW_FIELD_HOLED) && goes_by_index(place)));
    if (in_parts && field->repeat == BW_SINGLE)
        return walk_item(walk, place);
    if (bw_field_equal(comparer, field, before, after) || follows_changed_value(walk, place) ||
        comparer->status != BW_OK)
        return comparer->status;
    if (!in_parts)
        return walk->visit(walk->user, BW_CHANGE_VALUE, place);
    if (!goes_by_index(place))
        return walk_list(walk, *place);
    for (size_t i = 0; i < place->sides[BW_AFTER].items.count; i++) {
        bw_place item = item_of(place, i, i);
        BW_PASS(walk_item(walk, &item));
    }
    return BW_OK;
}

/* Most fields of a changed record are numbers that have not changed. */
static bool is_same_in_memory(const bw_field *field, void *before, void *after) {
    return bw_is_data(field) &&
           bw_member_present(field, before) == bw_member_present(field, after) &&
           bw_same_memory(bw_member(field, before), bw_member(field, after), bw_member_size(field));
}

/* Zeros that fill up a room follow from the data around them. */
static bool is_blank_padding(const bw_field *field, void *owner) {
    return (field->flags & BW_FIELD_PADDING) &&
           (!bw_member_present(field, owner) ||
            bw_all_zero(bw_scalar_bytes((bw_value){field->shape, bw_member(field, owner)})));
}

static bw_status walk_struct(walker *walk, const bw_type *type, void *before, void *after,
                             bw_place *parent) {
    BW_EACH_FIELD(field, type) {
        if (!bw_in_scope(field, BW_SCOPE_CONTENT) || is_same_in_memory(field, before, after) ||
            (is_blank_padding(field, before) && is_blank_padding(field, after)))
            continue;
        bw_place place = {.parent = parent,
                          .path = {parent ? &parent->path : NULL, field, BW_NONE, NULL},
                          .type = type,
                          .owners = {before, after},
                          .index = BW_NONE};
        BW_PASS(walk_field(walk, &place));
    }
    return walk->comparer.status;
}

bw_status bw_changes_visit(const bw_type *type, bw_tree before, bw_tree after, bw_pairing pairing,
                           bw_change_visitor visit, void *user, bw_error *error) {
    walker walk = {.comparer = {.scope = BW_SCOPE_CONTENT,
                                .left_arena = before.arena,
                                .right_arena = after.arena,
                                .error = error},
                   .pairing = pairing,
                   .visit = visit,
                   .user = user};
    const bw_status status = walk_struct(&walk, type, before.root, after.root, NULL);
    bw_arena_free(&walk.scratch);
    return status;
}
