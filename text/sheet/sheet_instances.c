/* Puts in the cells of a struct that depend on its other fields: those of a field that a stand-in
 * may name, and those of value instances. */
#include "sheet.h"

static bool is_given(const bw_sheet *sheet, const bw_node *node) {
    return node && bw_trimmed(bw_sheet_cell(sheet, node->column)).size > 0;
}

static bw_status take_cell(bw_sheet *sheet, const bw_node *node, void *value, size_t *changed) {
    bw_scalar_room before;
    memcpy(&before, value, node->shape->size);
    BW_PASS(bw_sheet_read(sheet, node->column, (bw_value){node->shape, value}));
    sheet->read_in[sheet->cell_of[node->column]] = sheet->rows.line;
    *changed += !bw_same_bytes(bw_scalar_bytes((bw_value){node->shape, value}),
                               bw_scalar_bytes((bw_value){node->shape, &before}));
    return BW_OK;
}

/* A row that gets a new type may still have the old value under the field's own name. */
static bw_status take_either(bw_sheet *sheet, const bw_node *own, const bw_node *named,
                             void *member, size_t *changed) {
    size_t own_changed = 0, named_changed = 0;
    if (is_given(sheet, own))
        BW_PASS(take_cell(sheet, own, member, &own_changed));
    if (is_given(sheet, named))
        BW_PASS(take_cell(sheet, named, member, &named_changed));
    *changed += own_changed || named_changed;
    if (own_changed && named_changed)
        return BW_SHEET_FAIL(sheet, own->column, "`%s` is `%s` in this record; fill in only one",
                             own->field->id, named->field->id);
    return BW_OK;
}

static bw_status fill_stood_for(bw_sheet *sheet, const bw_node *own, const bw_node *named,
                                char *owner, bw_record_age age, size_t *changed) {
    const bw_field *field = own->field;
    void *member = owner + own->offset;
    const bool is_new = age == BW_RECORD_NEW;
    const bool has_named = named && bw_sheet_has(sheet, named->column);
    const bw_node *shown = has_named ? named : own;
    bw_scalar_room before;
    memcpy(&before, member, own->shape->size);
    if (is_new)
        bw_member_default(field, owner);
    if (is_given(sheet, own) || is_given(sheet, named)) {
        BW_PASS(take_either(sheet, own, named, member, changed));
    } else if (!bw_sheet_has(sheet, shown->column)) {
        if (is_new && !field->fallback)
            return BW_SHEET_FAIL(sheet, named ? named->column : own->column,
                                 "this row adds a record that needs this column, which has no "
                                 "default");
    } else if (age == BW_RECORD_OLD || !field->fallback || bw_is_sized(own->shape)) {
        BW_PASS(take_cell(sheet, shown, member, changed));
    } else {
        bw_member_default(field, owner);
        *changed += memcmp(&before, member, own->shape->size) != 0;
    }
    if (is_new || memcmp(&before, member, own->shape->size) == 0)
        return BW_OK;
    if (sheet->cell_of[shown->column] >= sheet->rows.count && !is_given(sheet, own))
        return BW_SHEET_FAIL(sheet, shown->column, "the row ends before this column");
    return bw_governed_note(&sheet->governed, field, (bw_value){own->shape, member},
                            sheet->rows.line, sheet->cell_of[shown->column] + 1,
                            &sheet->error->cause);
}

static bw_status set_instance(bw_sheet *sheet, const bw_node *node, void *owner, size_t *changed) {
    bw_error *error = &sheet->error->cause;
    bw_items now;
    size_t differs = 0;
    bw_status status = bw_field_get(node->field, owner, &now, sheet->arena, error);
    if (status == BW_ABSENT)
        return BW_OK; /* the cell is then one that has no place */
    if (status == BW_OK)
        BW_PASS(take_cell(sheet, node, now.data, &differs));
    if (differs)
        status = bw_field_set(node->field, owner, now.data, sheet->arena, error);
    *changed += differs;
    return bw_sheet_blame(sheet, node->column, status);
}

static const bw_node *child_for(const bw_node *nodes, size_t parent, const bw_field *field) {
    size_t i = parent + 1;
    while (nodes[i].field != field)
        i = nodes[i].end;
    return &nodes[i];
}

bw_status bw_sheet_fill_instances(bw_sheet *sheet, size_t parent, char *owner, bw_record_age age,
                                  size_t *changed) {
    const bw_node *nodes = sheet->columns.nodes;
    const bw_type *type = nodes[parent].shape->type;
    for (size_t i = parent + 1; i < nodes[parent].end; i = nodes[i].end) {
        const bw_node *node = &nodes[i];
        const bw_field *field = node->field;
        if ((field->flags & BW_FIELD_STOOD_FOR) && bw_member_present(field, owner)) {
            const bw_field *shown = bw_shown_as(type, field, owner);
            BW_PASS(fill_stood_for(sheet, node,
                                   shown == field ? NULL : child_for(nodes, parent, shown), owner,
                                   age, changed));
        } else if (field->role != BW_ROLE_VALUE || !is_given(sheet, node)) {
            continue;
        } else if (!bw_is_stand_in(field)) {
            BW_PASS(set_instance(sheet, node, owner, changed));
        } else if (!bw_stands_for(type, field, owner)) {
            return bw_sheet_blame(sheet, node->column,
                                  bw_stand_in_misfit(type, field, owner, &sheet->error->cause));
        }
    }
    return BW_OK;
}
