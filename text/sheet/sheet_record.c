/* Puts the cells of one row into a record, old or new. */
#include "../save/unparsed.h"
#include "sheet.h"

#include <bytewright/show.h>

/* What a value holds before the row goes in. */
typedef enum holding { HOLDS_OLD, HOLDS_DEFAULT, HOLDS_NOTHING } holding;

typedef struct filler {
    bw_sheet *sheet;
    const bw_node *nodes;
    size_t changed;
} filler;

/* How many cells of a node and its parts have something in them. */
static size_t count_given(const filler *fill, size_t index) {
    size_t given = 0;
    for (size_t i = index; fill->sheet->has_cells[index] && i < fill->nodes[index].end; i++)
        given += bw_trimmed(bw_sheet_cell(fill->sheet, fill->nodes[i].column)).size > 0;
    return given;
}

static bw_status fill_scalar(filler *fill, const bw_node *node, void *member, holding held) {
    bw_sheet *sheet = fill->sheet;
    const size_t cell = sheet->cell_of[node->column];
    const bw_table *table = sheet->choice.table;
    const bw_field *field = node == fill->nodes && table->parent ? table->lists[0] : node->field;
    const bool computed = field && field->role == BW_ROLE_COMPUTED;
    if (computed && node->field && held != HOLDS_OLD) {
        if (cell != BW_NONE)
            sheet->read_in[cell] = sheet->rows.line;
        return BW_OK;
    }
    if (cell == BW_NONE)
        return BW_SHEET_FAIL(sheet, node->column,
                             "this row adds a record, as it matches none in the base file; that "
                             "needs this column, which has no default");
    const bw_value value = {node->shape, member};
    if (held == HOLDS_DEFAULT && bw_sheet_cell(sheet, node->column).size == 0)
        return BW_OK;
    bw_scalar_room before;
    memcpy(&before, member, node->shape->size);
    BW_PASS(bw_sheet_read(sheet, node->column, value));
    sheet->read_in[cell] = sheet->rows.line;
    if (held == HOLDS_OLD &&
        bw_same_bytes(bw_scalar_bytes(value), bw_scalar_bytes((bw_value){node->shape, &before})))
        return BW_OK;
    fill->changed++;
    if (cell >= sheet->rows.count && held == HOLDS_OLD)
        return BW_SHEET_FAIL(sheet, node->column, "the row ends before this column");
    if (computed)
        return BW_SHEET_FAIL(sheet, node->column,
                             "`%s` is computed by the writer and cannot be set; change the data "
                             "that it follows from",
                             field->id);
    return held == HOLDS_OLD && field
               ? bw_governed_note(&sheet->governed, field, value, sheet->rows.line, cell + 1,
                                  &sheet->error->cause)
               : BW_OK;
}

static bw_status fill_node(filler *fill, size_t index, void *member, void *owner, holding held);

/* Marks the absent fields of a struct that the row gives, with those that share their presence. */
static void find_openings(const filler *fill, size_t index, const void *owner) {
    const bw_node *nodes = fill->nodes;
    size_t presence = BW_NONE;
    bool given = false;
    for (size_t i = index + 1; i < nodes[index].end; i = nodes[i].end) {
        const bw_field *field = nodes[i].field;
        const bool absent = !bw_member_present(field, owner);
        if (absent && field->presence != presence) {
            presence = field->presence;
            given = false;
            for (size_t j = index + 1; j < nodes[index].end && !given; j = nodes[j].end)
                given = (nodes[j].field->flags & BW_FIELD_OPTIONAL) &&
                        nodes[j].field->presence == presence && count_given(fill, j) > 0;
        }
        fill->sheet->opening[i] = absent && given;
    }
}

/* Whether the row has an empty cell for a number that has an `if` of its own. That is how an export
 * shows its absence, and the writer refuses it if the condition still holds. */
static bool closes(const filler *fill, size_t parent, size_t index) {
    const bw_node *nodes = fill->nodes, *node = &nodes[index];
    if (!(node->field->flags & BW_FIELD_OPTIONAL) || node->item != BW_NONE ||
        !bw_sheet_has(fill->sheet, node->column) || bw_is_sized(node->shape) ||
        node->shape->flags || fill->sheet->cell_of[node->column] >= fill->sheet->rows.count ||
        count_given(fill, index) > 0)
        return false;
    for (size_t i = parent + 1; i < nodes[parent].end; i = nodes[i].end) {
        if (i != index && (nodes[i].field->flags & BW_FIELD_OPTIONAL) &&
            nodes[i].field->presence == node->field->presence)
            return false;
    }
    return true;
}

static bw_status fill_struct(filler *fill, size_t index, char *owner, holding held) {
    const bw_node *nodes = fill->nodes;
    bool searched = false, has_instances = false;
    bw_record_age age = held == HOLDS_OLD ? BW_RECORD_OLD : BW_RECORD_NEW;
    for (size_t i = index + 1; i < nodes[index].end; i = nodes[i].end) {
        const bw_field *field = nodes[i].field;
        if (!searched && !bw_member_present(field, owner)) {
            find_openings(fill, index, owner);
            searched = true;
        }
        const bool opens = searched && fill->sheet->opening[i];
        if (opens)
            bw_member_set_present(field, owner, true);
        if (!bw_member_present(field, owner))
            continue;
        if (field->role == BW_ROLE_VALUE || (field->flags & BW_FIELD_STOOD_FOR)) {
            has_instances = true;
            age = opens ? BW_RECORD_NEW : age;
            continue;
        }
        if (held == HOLDS_OLD && closes(fill, index, i)) {
            memset(owner + nodes[i].offset, 0, nodes[i].shape->size);
            bw_member_set_present(field, owner, false);
            fill->changed++;
            continue;
        }
        holding state = opens ? HOLDS_NOTHING : held;
        if (state == HOLDS_NOTHING && field->fallback) {
            if (nodes[i].item == BW_NONE || nodes[i].item == 0)
                bw_member_default(field, owner);
            state = HOLDS_DEFAULT;
        }
        const size_t changed = fill->changed;
        /* A switch is visited even without cells, since its selector may have changed. */
        if (state == HOLDS_NOTHING || fill->sheet->has_cells[i] ||
            (field->shape->select && !nodes[i].left_out))
            BW_PASS(fill_node(fill, i, owner + nodes[i].offset, owner, state));
        if (age == BW_RECORD_OLD && (field->flags & BW_FIELD_SELECTOR) && fill->changed > changed)
            age = BW_RECORD_RETYPED;
    }
    return has_instances ? bw_sheet_fill_instances(fill->sheet, index, owner, age, &fill->changed)
                         : BW_OK;
}

/* Without a selector to ask, a new value is of the one case that the most cells belong to. */
static uint32_t likeliest_case(const filler *fill, size_t index) {
    uint32_t best = 0, tag = 1;
    size_t most = 0;
    for (size_t i = index + 1; i < fill->nodes[index].end; i = fill->nodes[i].end, tag++) {
        const size_t given = count_given(fill, i);
        if (given >= most)
            best = given > most ? tag : 0;
        most = given > most ? given : most;
    }
    return best;
}

/* The column in which a row gives a switch as bytes, where it is to hold a struct; or BW_NONE. An
 * export has those from before the case had a type. */
static size_t bytes_column(const filler *fill, size_t index, uint32_t tag) {
    const bw_node *nodes = fill->nodes;
    const bw_shape *shape = nodes[index].shape;
    if (!shape->takes_bytes || tag == 0 || shape->cases[tag - 1].shape->kind != BW_KIND_STRUCT)
        return BW_NONE;
    for (size_t i = index + 1; i < nodes[index].end; i = nodes[i].end) {
        if (nodes[i].shape->kind == BW_KIND_BYTES && count_given(fill, i) > 0)
            return nodes[i].column;
    }
    return BW_NONE;
}

static bw_status fill_switch(filler *fill, size_t index, char *member, void *owner, holding held) {
    const bw_node *node = &fill->nodes[index];
    const uint32_t old_tag = *(const uint32_t *)(void *)member;
    uint32_t tag = old_tag;
    if (node->shape->select && node->field)
        tag = node->shape->select(owner, node->item == BW_NONE ? 0 : node->item);
    else if (tag == 0)
        tag = likeliest_case(fill, index);
    const size_t column = bytes_column(fill, index, tag);
    if (column != BW_NONE) {
        bw_sheet *sheet = fill->sheet;
        sheet->read_in[sheet->cell_of[column]] = sheet->rows.line;
        fill->changed++;
        return bw_sheet_blame(sheet, column,
                              bw_unparsed_set(node->shape, member,
                                              bw_trimmed(bw_sheet_cell(sheet, column)),
                                              sheet->arena, &sheet->error->cause));
    }
    if (tag != old_tag) {
        memset(member, 0, node->shape->size);
        *(uint32_t *)(void *)member = tag;
        held = HOLDS_NOTHING;
    }
    size_t option = index + 1;
    for (uint32_t i = 1; i < tag; i++)
        option = fill->nodes[option].end;
    if (tag == 0 || (held != HOLDS_NOTHING && !fill->sheet->has_cells[option]))
        return BW_OK;
    return fill_node(fill, option, member + fill->nodes[option].offset, NULL, held);
}

static bw_status fill_node(filler *fill, size_t index, void *member, void *owner, holding held) {
    const bw_node *node = &fill->nodes[index];
    if (node->column != BW_NONE)
        return fill_scalar(fill, node, member, held);
    if (node->left_out)
        return BW_SHEET_FAIL(fill->sheet, BW_NONE,
                             "this row adds a record whose `%s` has no columns and no default; add "
                             "it in JSON or YAML",
                             node->field ? node->field->id : node->shape->type->id);
    if (node->shape->kind == BW_KIND_SWITCH)
        return fill_switch(fill, index, member, owner, held);
    bw_value value = bw_resolve(node->shape, member);
    if (!value.data) {
        value = bw_item_open(node->shape, member, 0, fill->sheet->arena);
        held = HOLDS_NOTHING;
    }
    return value.data ? fill_struct(fill, index, value.data, held)
                      : bw_out_of_memory(&fill->sheet->error->cause);
}

bw_status bw_sheet_apply(bw_sheet *sheet, void *record, bool is_new, size_t *changed) {
    filler fill = {sheet, sheet->columns.nodes, 0};
    if (is_new || sheet->has_cells[0])
        BW_PASS(fill_node(&fill, 0, record, NULL, is_new ? HOLDS_NOTHING : HOLDS_OLD));
    *changed = fill.changed;
    for (size_t i = 0; i < sheet->width && i < sheet->rows.count; i++) {
        const size_t column = sheet->column_of[i];
        if (sheet->read_in[i] != sheet->rows.line && column < sheet->columns.value_count &&
            bw_trimmed(sheet->rows.cells[i]).size > 0)
            return BW_SHEET_FAIL(sheet, column,
                                 "a record of this kind has no such field, so `%s` has no place",
                                 bw_excerpt_of(sheet->rows.cells[i]).text);
    }
    return BW_OK;
}
