/* Lists the values of one tree as lines, for a line-based diff. */
#include "../common/tree.h"
#include "../document/export.h"
#include "lines.h"
#include "print/row.h"
#include "reflect/equal.h"

#include <bytewright/compare.h>

typedef struct lister {
    bw_lines lines;
    bw_comparer comparer;
    bw_arena *arena, scratch;
} lister;

static bw_status list_value(lister *walk, const bw_path *path, const bw_shape *shape,
                            bw_items items, bool repeated) {
    bw_lines *lines = &walk->lines;
    BW_PASS(bw_line_start(lines, path));
    BW_PASS(bw_json_line(lines->text, &lines->out, shape, items, repeated, lines->error));
    return bw_line_end(lines, "");
}

static bw_status list_gaps(lister *walk, const bw_path *path, bw_items gaps) {
    for (size_t i = 0; i < gaps.count; i++) {
        BW_PASS(bw_line_start(&walk->lines, path));
        bw_sink_hex(&walk->lines.out, ((const bw_gap *)gaps.data)[i].bytes);
        BW_PASS(bw_line_end(&walk->lines, ""));
    }
    return BW_OK;
}

static bw_status list_struct(lister *walk, const bw_type *type, void *owner, const bw_path *path);

static bw_status list_field(lister *walk, const bw_path *whole, bw_items items) {
    const bw_field *field = whole->field;
    if (field->hint == BW_HINT_GAPS)
        return list_gaps(walk, whole, items);
    if (field->role == BW_ROLE_HINT || items.count == 0)
        return list_value(walk, whole, field->shape, items, field->repeat != BW_SINGLE);
    bw_records records;
    BW_PASS(
        bw_records_index(&records, field, items, walk->arena, &walk->scratch, walk->lines.error));
    for (size_t i = 0; i < items.count; i++) {
        /* With indices, one item added to a list would change the lines of all that follow. */
        bw_path path = bw_record_path(&records, i, whole->parent);
        if (field->repeat != BW_ARRAY && !path.key)
            path = *whole;
        const bw_items item = {bw_record_at(&records, i), 1};
        const bw_value value = bw_resolve(field->shape, item.data);
        if (bw_holds_struct(value) && bw_row_columns(value.shape->type) == 0)
            BW_PASS(list_struct(walk, value.shape->type, value.data, &path));
        else
            BW_PASS(list_value(walk, &path, field->shape, item, false));
    }
    return BW_OK;
}

static bw_status list_struct(lister *walk, const bw_type *type, void *owner, const bw_path *path) {
    BW_EACH_FIELD(field, type) {
        if (bw_in_scope(field, BW_SCOPE_CONTENT) &&
            bw_holds_value(&walk->comparer, field, owner, walk->arena))
            BW_PASS(list_field(walk,
                               &(bw_path){path, bw_shown_as(type, field, owner), BW_NONE, NULL},
                               bw_member_items(field, owner)));
    }
    return walk->comparer.status;
}

bw_status bw_list_values(bw_text *text, const bw_type *type, bw_tree tree, FILE *stream,
                         bw_error *error) {
    lister walk = {.lines = {.text = text, .out.stream = stream, .error = error},
                   .comparer.error = error,
                   .arena = tree.arena};
    const bw_status status = list_struct(&walk, type, tree.root, NULL);
    bw_arena_free(&walk.scratch);
    return bw_lines_finish(&walk.lines, status);
}
