/* Walks over one tree with paths by key: to list its values, and to find equal keys. */
#include "equal.h"
#include "lines.h"

#include "../export.h"
#include "../tree/records.h"
#include "print/alike.h"

#include <bytewright/compare.h>

typedef struct survey {
    bw_lines lines;
    bw_comparer comparer;
    bw_arena *arena, scratch;
    bw_finding_visitor visit;
    void *user;
} survey;

static bw_status list_value(survey *walk, const bw_trail *trail, const bw_shape *shape,
                            bw_items items, bool repeated) {
    bw_lines *lines = &walk->lines;
    BW_PASS(bw_line_start(lines, trail));
    BW_PASS(bw_json_line(lines->text, &lines->out, shape, items, repeated, lines->error));
    return bw_line_end(lines, "");
}

static bw_status list_gaps(survey *walk, const bw_trail *trail, bw_items gaps) {
    for (size_t i = 0; i < gaps.count; i++) {
        BW_PASS(bw_line_start(&walk->lines, trail));
        bw_sink_hex(&walk->lines.out, ((const bw_gap *)gaps.data)[i].bytes);
        BW_PASS(bw_line_end(&walk->lines, ""));
    }
    return BW_OK;
}

static bw_status list_struct(survey *walk, const bw_type *type, void *owner, const bw_trail *trail);

static bw_status list_field(survey *walk, const bw_trail *whole, bw_items items) {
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
        const bool is_named = field->repeat == BW_ARRAY || bw_record_unique(&records, i);
        const bw_trail trail = is_named ? bw_record_trail(&records, i, whole->parent) : *whole;
        const bw_items item = {bw_record_at(&records, i), 1};
        const bw_value value = bw_resolve(field->shape, item.data);
        if (bw_holds_struct(value) && bw_row_columns(value.shape->type) == 0)
            BW_PASS(list_struct(walk, value.shape->type, value.data, &trail));
        else
            BW_PASS(list_value(walk, &trail, field->shape, item, false));
    }
    return BW_OK;
}

static bw_status list_struct(survey *walk, const bw_type *type, void *owner,
                             const bw_trail *trail) {
    for (const bw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (bw_is_compared(field, BW_COMPARE_CONTENT) &&
            bw_holds_value(&walk->comparer, field, owner, walk->arena))
            BW_PASS(list_field(walk, &(bw_trail){trail, field, BW_NONE, NULL},
                               bw_member_items(field, owner)));
    }
    return walk->comparer.status;
}

bw_status bw_list_values(bw_text *text, const bw_type *type, bw_tree tree, FILE *stream,
                         bw_error *error) {
    survey walk = {.lines = {.text = text, .out.stream = stream, .error = error},
                   .comparer.error = error,
                   .arena = tree.arena};
    const bw_status status = list_struct(&walk, type, tree.root, NULL);
    bw_arena_free(&walk.scratch);
    return bw_lines_finish(&walk.lines, status);
}

static bw_status report_duplicate(survey *walk, const bw_records *records, const bw_trail *trail) {
    const bw_record_key *key = &records->keys[trail->index];
    bw_lines *lines = &walk->lines;
    bw_sink_clear(&lines->out);
    const bw_side value = bw_side_of_item(key->value.data);
    BW_PASS(bw_line_value(lines, "duplicate key ", key->value.shape, value));
    bw_error place = {0};
    const bw_trail first = {NULL, trail->field, key->first, NULL};
    bw_trail_blame(&first, BW_ERROR_INVALID, &place);
    bw_sink_text(&lines->out, ": ");
    bw_sink_text(&lines->out, place.path);
    bw_sink_text(&lines->out, " has it too");
    const bw_str message = bw_sink_contents(&lines->out);
    BW_PASS(bw_sink_status(&lines->out, lines->error));

    place.path[0] = '\0';
    bw_error_in_field(&place, trail->field->key);
    bw_trail_blame(trail, BW_ERROR_INVALID, &place);
    walk->visit(walk->user, place.path, message.data);
    return BW_OK;
}

static bw_status search_struct(survey *walk, const bw_type *type, void *owner,
                               const bw_trail *parent) {
    for (const bw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->role != BW_ROLE_DATA || bw_is_scalar(field->shape) ||
            !bw_member_present(field, owner))
            continue;
        const bool descend = !bw_is_flat(field->shape);
        bw_records records;
        BW_PASS(bw_records_index(&records, field, bw_member_items(field, owner), walk->arena,
                                 &walk->scratch, walk->lines.error));
        for (size_t i = 0; (descend || records.repeats) && i < records.items.count; i++) {
            const bw_trail trail = {parent, field, field->repeat == BW_SINGLE ? BW_NONE : i, NULL};
            if (records.repeats && records.keys[i].rank > 0)
                BW_PASS(report_duplicate(walk, &records, &trail));
            const bw_value value = bw_resolve(field->shape, bw_record_at(&records, i));
            if (descend && bw_holds_struct(value))
                BW_PASS(search_struct(walk, value.shape->type, value.data, &trail));
        }
    }
    return BW_OK;
}

bw_status bw_find_duplicate_keys(bw_text *text, const bw_type *type, bw_tree tree,
                                 bw_finding_visitor visit, void *user, bw_error *error) {
    survey walk = {
        .lines = {.text = text, .error = error}, .arena = tree.arena, .visit = visit, .user = user};
    const bw_status status = search_struct(&walk, type, tree.root, NULL);
    bw_arena_free(&walk.scratch);
    return bw_lines_finish(&walk.lines, status);
}
