/* Prints the differences between two trees, by key and field. */
#include "align.h"
#include "lines.h"
#include "reflect/equal.h"

#include <bytewright/compare.h>

typedef struct differ {
    bw_lines lines;
    bw_comparer comparer;
    bw_arena scratch;
} differ;

static bw_status diff_struct(differ *diff, const bw_type *type, void *before, void *after,
                             const bw_path *path);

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

static bw_status report(differ *diff, const bw_path *path, bw_side before, bw_side after) {
    bw_lines *lines = &diff->lines;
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

static bw_status diff_item(differ *diff, const bw_path *path, void *before, void *after) {
    const bw_shape *shape = path->field->shape;
    if (bw_same_memory(before, after, shape->size))
        return BW_OK;
    const bw_value left = bw_resolve(shape, before), right = bw_resolve(shape, after);
    if (bw_holds_struct(left) && right.data && left.shape == right.shape)
        return diff_struct(diff, left.shape->type, left.data, right.data, path);
    if (bw_items_equal(&diff->comparer, shape, (bw_items){before, 1}, (bw_items){after, 1}))
        return BW_OK;
    return report(diff, path, bw_side_of_item(before), bw_side_of_item(after));
}

/* Reports the removed items from `next` up to the first that still has a partner. */
static bw_status report_removed(differ *diff, const bw_records *before,
                                const bw_alignment *alignment, size_t next, const bw_path *parent) {
    for (; next < before->items.count && alignment->partner[0][next] == BW_NONE; next++) {
        const bw_path path = bw_record_path(before, next, parent);
        BW_PASS(report(diff, &path, bw_side_of_item(bw_record_at(before, next)),
                       bw_side_of_item(NULL)));
    }
    return BW_OK;
}

static bw_status diff_list(differ *diff, const bw_path *list, bw_items left, bw_items right) {
    bw_error *error = diff->lines.error;
    bw_arena *scratch = &diff->scratch;
    bw_records before, after;
    bw_alignment alignment;
    BW_PASS(
        bw_records_index(&before, list->field, left, diff->comparer.left_arena, scratch, error));
    BW_PASS(
        bw_records_index(&after, list->field, right, diff->comparer.right_arena, scratch, error));
    BW_PASS(bw_align(&alignment, &before, &after, scratch, error));
    if (bw_alignment_reorders(&alignment)) {
        BW_PASS(bw_line_start(&diff->lines, list));
        BW_PASS(bw_line_end(&diff->lines, "order changed"));
    }
    BW_PASS(report_removed(diff, &before, &alignment, 0, list->parent));
    for (size_t i = 0; i < right.count; i++) {
        const bw_path path = bw_record_path(&after, i, list->parent);
        const size_t partner = alignment.partner[1][i];
        void *item = bw_record_at(&after, i);
        if (partner == BW_NONE) {
            BW_PASS(report(diff, &path, bw_side_of_item(NULL), bw_side_of_item(item)));
            continue;
        }
        BW_PASS(diff_item(diff, &path, bw_record_at(&before, partner), item));
        BW_PASS(report_removed(diff, &before, &alignment, partner + 1, list->parent));
    }
    return BW_OK;
}

/* Compares gaps pair by pair, leaving their positions aside. */
static bw_status diff_gaps(differ *diff, bw_path path, bw_items left, bw_items right) {
    const bw_field *bytes = bw_field_by_id(path.field->shape->type, "bytes");
    bw_gap *before = left.data, *after = right.data;
    for (path.index = 0; path.index < left.count; path.index++)
        BW_PASS(diff_item(diff, &(bw_path){&path, bytes, BW_NONE, NULL}, &before[path.index].bytes,
                          &after[path.index].bytes));
    return BW_OK;
}

static bw_status diff_field(differ *diff, bw_path path, void *before, void *after) {
    const bw_field *field = path.field;
    bw_comparer *comparer = &diff->comparer;
    const bool was = bw_holds_value(comparer, field, before, comparer->left_arena);
    const bool is = bw_holds_value(comparer, field, after, comparer->right_arena);
    const bw_side left = bw_side_of_field(field, before, was);
    const bw_side right = bw_side_of_field(field, after, is);
    const bool in_parts = was && is && field->role == BW_ROLE_DATA;
    if (in_parts && field->repeat == BW_SINGLE)
        return diff_item(diff, &path, left.items.data, right.items.data);
    if (bw_field_equal(comparer, field, before, after) || comparer->status != BW_OK)
        return comparer->status;
    if (field->hint == BW_HINT_GAPS && was && is && left.items.count == right.items.count)
        return diff_gaps(diff, path, left.items, right.items);
    if (!in_parts)
        return report(diff, &path, left, right);
    if (field->repeat == BW_LIST)
        return diff_list(diff, &path, left.items, right.items);
    for (path.index = 0; path.index < field->count; path.index++)
        BW_PASS(diff_item(diff, &path, bw_item_at(field->shape, left.items, path.index),
                          bw_item_at(field->shape, right.items, path.index)));
    return BW_OK;
}

/* The bytes after a string start where it ends, so they change with it, as part of that change. */
static bool follows_changed_value(differ *diff, const bw_type *type, const bw_field *hint,
                                  void *before, void *after) {
    const bw_field *value = bw_tail_owner(type, hint);
    return value && !bw_field_equal(&diff->comparer, value, before, after);
}

static bw_status diff_struct(differ *diff, const bw_type *type, void *before, void *after,
                             const bw_path *path) {
    BW_EACH_FIELD(field, type) {
        if (bw_in_scope(field, BW_SCOPE_CONTENT) &&
            !follows_changed_value(diff, type, field, before, after))
            BW_PASS(diff_field(diff, (bw_path){path, field, BW_NONE, NULL}, before, after));
    }
    return diff->comparer.status;
}

bw_status bw_diff(bw_text *text, const bw_type *type, bw_tree before, bw_tree after, FILE *stream,
                  size_t *differences, bw_error *error) {
    differ diff = {.lines = {.text = text, .out.stream = stream, .error = error},
                   .comparer = {.scope = BW_SCOPE_CONTENT,
                                .left_arena = before.arena,
                                .right_arena = after.arena,
                                .error = error}};
    const bw_status status = diff_struct(&diff, type, before.root, after.root, NULL);
    *differences = diff.lines.count;
    bw_arena_free(&diff.scratch);
    return bw_lines_finish(&diff.lines, status);
}
