/* Prints the differences between two trees, by key and field. */
#include "changes.h"

#include <bytewright/compare.h>

/* Long byte arrays are shown cut, which could hide the change. */
static void locate_change(bw_value before, bw_value after, char *note, size_t size) {
    if (!before.data || !after.data || before.shape->kind != BW_KIND_BYTES ||
        after.shape->kind != BW_KIND_BYTES)
        return;
    const bw_bytes *left = before.data, *right = after.data;
    size_t same = 0;
    while (same < left->size && same < right->size && left->data[same] == right->data[same])
        same++;
    if (same >= 16)
        snprintf(note, size, ", from byte %zu", same);
}

static bw_status report(bw_lines *lines, const bw_path *path, bw_side before, bw_side after) {
    const bw_shape *shape = path->field->shape;
    char note[48] = "";
    BW_PASS(bw_line_start(lines, path));
    if (before.held && after.held) {
        BW_PASS(bw_line_value(lines, "", shape, before));
        BW_PASS(bw_line_value(lines, " -> ", shape, after));
        if (!before.repeated)
            locate_change(bw_resolve(shape, before.items.data), bw_resolve(shape, after.items.data),
                          note, sizeof note);
    } else {
        BW_PASS(bw_line_value(lines, after.held ? "added " : "removed ", shape,
                              after.held ? after : before));
    }
    return bw_line_end(lines, note);
}

/* Compares gaps pair by pair, leaving their positions aside. */
static bw_status report_gaps(bw_lines *lines, bw_path path, bw_items left, bw_items right) {
    const bw_path inner = {&path, bw_field_by_id(path.field->shape->type, "bytes"), BW_NONE, NULL};
    for (path.index = 0; path.index < left.count; path.index++) {
        bw_bytes *before = &((bw_gap *)left.data)[path.index].bytes;
        bw_bytes *after = &((bw_gap *)right.data)[path.index].bytes;
        if (!bw_same_bytes(bw_scalar_bytes((bw_value){inner.field->shape, before}),
                           bw_scalar_bytes((bw_value){inner.field->shape, after})))
            BW_PASS(report(lines, &inner, bw_side_of_item(before), bw_side_of_item(after)));
    }
    return BW_OK;
}

static bw_status print_change(void *lines, bw_change change, bw_place *place) {
    const bw_side before = place->sides[BW_BEFORE], after = place->sides[BW_AFTER];
    if (change == BW_CHANGE_MOVE || (change == BW_CHANGE_LIST && !place->list->reordered))
        return BW_OK;
    if (change == BW_CHANGE_LIST) {
        BW_PASS(bw_line_start(lines, &place->path));
        return bw_line_end(lines, "order changed");
    }
    if (place->path.field->hint == BW_HINT_GAPS && before.held && after.held &&
        before.items.count == after.items.count)
        return report_gaps(lines, place->path, before.items, after.items);
    bw_path path = place->path;
    path.field = bw_place_name(place, BW_AFTER);
    if (path.field == bw_place_name(place, BW_BEFORE))
        return report(lines, &path, before, after);
    BW_PASS(report(lines, &path, bw_side_of_item(NULL), after));
    path.field = bw_place_name(place, BW_BEFORE);
    return report(lines, &path, before, bw_side_of_item(NULL));
}

bw_status bw_diff(bw_text *text, const bw_type *type, bw_tree before, bw_tree after, FILE *stream,
                  size_t *differences, bw_error *error) {
    bw_lines lines = {.text = text, .out.stream = stream, .error = error};
    const bw_status status =
        bw_changes_visit(type, before, after, BW_PAIR_LIKELY, print_change, &lines, error);
    *differences = lines.count;
    return bw_lines_finish(&lines, status);
}
