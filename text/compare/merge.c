/* The three-way merge of structs and their fields. */
#include "merge.h"

#include <bytewright/compare.h>

static bw_status merge_struct(bw_merger *merger, const bw_type *type, bw_three owners,
                              const bw_path *path);

bw_comparer *bw_merge_comparer(bw_merger *merger, bw_version left, bw_version right) {
    merger->comparer.scope = BW_SCOPE_CONTENT;
    merger->comparer.left_arena = merger->arenas[left];
    merger->comparer.right_arena = merger->arenas[right];
    return &merger->comparer;
}

bool bw_merge_same_item(bw_merger *merger, const bw_shape *shape, bw_three items, bw_version left,
                        bw_version right) {
    return items.of[left] && items.of[right] &&
           bw_items_equal(bw_merge_comparer(merger, left, right), shape,
                          (bw_items){items.of[left], 1}, (bw_items){items.of[right], 1});
}

static bool same_field(bw_merger *merger, const bw_field *field, bw_three owners, bw_version left,
                       bw_version right) {
    return owners.of[left] && bw_field_equal(bw_merge_comparer(merger, left, right), field,
                                             owners.of[left], owners.of[right]);
}

static bw_status report(bw_merger *merger, const bw_path *path, const bw_side *sides) {
    static const char *const labels[BW_VERSIONS] = {"conflict: base ", ", ours ", ", theirs "};
    BW_PASS(merger->comparer.status);
    BW_PASS(bw_line_start(&merger->conflicts, path));
    for (size_t i = 0; i < BW_VERSIONS; i++)
        BW_PASS(bw_line_value(&merger->conflicts, labels[i], path->field->shape, sides[i]));
    return bw_line_end(&merger->conflicts, "");
}

bw_status bw_merge_item_conflict(bw_merger *merger, const bw_path *path, bw_three items) {
    bw_side sides[BW_VERSIONS];
    for (size_t i = 0; i < BW_VERSIONS; i++)
        sides[i] = bw_side_of_item(items.of[i]);
    return report(merger, path, sides);
}

bw_status bw_merge_item(bw_merger *merger, const bw_path *path, bw_three items) {
    const bw_shape *shape = path->field->shape;
    if (items.of[BW_BASE] && bw_same_memory(items.of[BW_BASE], items.of[BW_THEIRS], shape->size))
        return BW_OK;
    const bw_value base = bw_resolve(shape, items.of[BW_BASE]);
    const bw_value ours = bw_resolve(shape, items.of[BW_OURS]);
    const bw_value theirs = bw_resolve(shape, items.of[BW_THEIRS]);
    if (bw_holds_struct(ours) && theirs.data && theirs.shape == ours.shape) {
        void *ancestor = base.shape == ours.shape ? base.data : NULL;
        return merge_struct(merger, ours.shape->type,
                            (bw_three){{ancestor, ours.data, theirs.data}}, path);
    }
    if (bw_merge_same_item(merger, shape, items, BW_BASE, BW_THEIRS) ||
        bw_merge_same_item(merger, shape, items, BW_OURS, BW_THEIRS))
        return BW_OK;
    if (!bw_merge_same_item(merger, shape, items, BW_BASE, BW_OURS))
        return bw_merge_item_conflict(merger, path, items);
    memcpy(items.of[BW_OURS], items.of[BW_THEIRS], shape->size);
    return BW_OK;
}

static bw_status merge_items(bw_merger *merger, bw_path path, bw_three owners) {
    const bw_field *field = path.field;
    const bw_items ours = bw_member_items(field, owners.of[BW_OURS]);
    for (size_t i = 0; i < ours.count; i++) {
        bw_three items = {{NULL}};
        for (size_t version = owners.of[BW_BASE] ? 0 : 1; version < BW_VERSIONS; version++)
            items.of[version] =
                bw_item_at(field->shape, bw_member_items(field, owners.of[version]), i);
        path = bw_path_to(path.parent, field, i);
        BW_PASS(bw_merge_item(merger, &path, items));
    }
    return BW_OK;
}

/* Settles a field as one value. Sets `*take` if the result is to have theirs. */
static bw_status choose_field(bw_merger *merger, const bw_path *path, bw_three owners, bool *take) {
    const bw_field *field = path->field;
    if (same_field(merger, field, owners, BW_BASE, BW_THEIRS) ||
        same_field(merger, field, owners, BW_OURS, BW_THEIRS))
        return BW_OK;
    *take = same_field(merger, field, owners, BW_BASE, BW_OURS);
    /* Where both changed how data is packed, the writer packs it afresh. */
    if (*take || field->hint == BW_HINT_FORM)
        return BW_OK;
    bw_side sides[BW_VERSIONS];
    for (size_t i = 0; i < BW_VERSIONS; i++) {
        const bool held = owners.of[i] &&
                          bw_holds_value(&merger->comparer, field, owners.of[i], merger->arenas[i]);
        sides[i] = bw_side_of_field(field, owners.of[i], held);
    }
    return report(merger, path, sides);
}

static bw_status merge_field(bw_merger *merger, const bw_path *path, bw_three owners, bool *take) {
    const bw_field *field = path->field;
    if (field->role != BW_ROLE_DATA || !bw_member_present(field, owners.of[BW_OURS]) ||
        !bw_member_present(field, owners.of[BW_THEIRS]))
        return choose_field(merger, path, owners, take);
    if (owners.of[BW_BASE] && !bw_member_present(field, owners.of[BW_BASE]))
        owners.of[BW_BASE] = NULL;
    if (owners.of[BW_BASE] &&
        bw_same_memory(bw_member(field, owners.of[BW_BASE]), bw_member(field, owners.of[BW_THEIRS]),
                       bw_member_size(field)))
        return BW_OK;
    if (field->repeat != BW_LIST)
        return merge_items(merger, *path, owners);
    /* Without keys or an ancestor, nothing tells an edited item from another one. */
    if (!owners.of[BW_BASE] && !field->key)
        return choose_field(merger, path, owners, take);
    if (same_field(merger, field, owners, BW_BASE, BW_THEIRS))
        return BW_OK;
    /* Flat items hold no positions, so their list can be taken as it is. */
    *take = bw_is_flat(field->shape) && same_field(merger, field, owners, BW_BASE, BW_OURS);
    return *take ? BW_OK : bw_merge_list(merger, path, owners);
}

/* Positions in an area only make sense together, so theirs are taken all at once or not at all. */
static bool take_whole(bw_merger *merger, const bw_type *type, bw_three owners, bool is_root) {
    bool has_layout = is_root;
    BW_EACH_FIELD(field, type)
        has_layout |= field->hint == BW_HINT_GAPS;
    if (!has_layout || !owners.of[BW_BASE])
        return false;
    bw_comparer *comparer = bw_merge_comparer(merger, BW_BASE, BW_OURS);
    comparer->scope = BW_SCOPE_LAYOUT;
    const bw_shape shape = bw_type_shape(type);
    if (!bw_values_equal(comparer, (bw_value){&shape, owners.of[BW_BASE]},
                         (bw_value){&shape, owners.of[BW_OURS]}))
        return false;
    memcpy(owners.of[BW_OURS], owners.of[BW_THEIRS], type->size);
    return true;
}

typedef struct taken {
    const bw_field *field;
    struct taken *next;
} taken;

static bw_status merge_struct(bw_merger *merger, const bw_type *type, bw_three owners,
                              const bw_path *path) {
    if (take_whole(merger, type, owners, path == NULL))
        return BW_OK;
    /* Fields may share a presence flag, so none is taken until all have been compared. */
    taken *fields = NULL;
    BW_EACH_FIELD(field, type) {
        if (!bw_in_scope(field, BW_SCOPE_LAYOUT) || field->hint == BW_HINT_RUN)
            continue;
        bool take = false;
        BW_PASS(merge_field(merger, &(bw_path){path, field, BW_NONE, NULL}, owners, &take));
        if (!take)
            continue;
        taken *entry = bw_arena_alloc(&merger->scratch, sizeof *entry);
        if (!entry)
            return bw_out_of_memory(merger->conflicts.error);
        *entry = (taken){field, fields};
        fields = entry;
    }
    for (; fields; fields = fields->next) {
        const bw_field *field = fields->field;
        void *ours = owners.of[BW_OURS], *theirs = owners.of[BW_THEIRS];
        memcpy(bw_member(field, ours), bw_member(field, theirs), bw_member_size(field));
        bw_member_set_present(field, ours, bw_member_present(field, theirs));
    }
    return merger->comparer.status;
}

bw_status bw_merge(bw_text *text, const bw_type *type, bw_tree base, bw_tree ours, bw_tree theirs,
                   FILE *conflicts, bw_merged *merged, bw_error *error) {
    bw_merger merger = {.conflicts = {.text = text, .out.stream = conflicts, .error = error},
                        .arenas = {base.arena, ours.arena, theirs.arena},
                        .comparer.error = error};
    bw_status status =
        merge_struct(&merger, type, (bw_three){{base.root, ours.root, theirs.root}}, NULL);
    bw_arena_free(&merger.scratch);
    status = bw_lines_finish(&merger.conflicts, status);
    const size_t count = merger.conflicts.count;
    *merged = (bw_merged){status == BW_OK && count == 0 ? ours.root : NULL, count};
    return status;
}
