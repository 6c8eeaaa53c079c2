/* Spreads a table's record over columns. */
#include "columns.h"

#include <bytewright/csv.h>
#include <bytewright/show.h>

enum { MAX_NODES = 4 * BW_CSV_MAX_COLUMNS };

typedef struct builder {
    bw_columns *columns;
    bw_list nodes, headings;
    bw_sink spelling;
    bw_arena *scratch;
    bw_error *error;
} builder;

/* A node that is being spread, and those around it. */
typedef struct ancestry {
    const struct ancestry *parent;
    bw_node node;
    const bw_path *path;
} ancestry;

static bw_status too_wide(const builder *build) {
    return bw_error_set(build->error, BW_ERROR_LIMIT,
                        "a record of `%s` needs more than %d columns; use JSON or YAML",
                        build->columns->table->name, BW_CSV_MAX_COLUMNS);
}

/* Gives the column whose heading has been spelt, adding it if it is new. */
static bw_status take_column(builder *build, size_t *column) {
    bw_str heading = bw_sink_contents(&build->spelling);
    BW_PASS(bw_sink_status(&build->spelling, build->error));
    *column = bw_map_get(&build->columns->by_heading, heading);
    if (*column != BW_NONE)
        return BW_OK;
    *column = build->headings.count;
    if (*column == BW_CSV_MAX_COLUMNS)
        return too_wide(build);
    heading.data = bw_arena_copy(build->scratch, heading.data, heading.size);
    bw_str *entry = bw_list_insert(&build->headings, *column, sizeof *entry, build->scratch);
    size_t *index =
        heading.data ? bw_map_put(&build->columns->by_heading, heading, build->scratch) : NULL;
    if (!entry || !index)
        return bw_out_of_memory(build->error);
    *entry = heading;
    *index = *column;
    return BW_OK;
}

static bool contains_itself(const ancestry *at) {
    for (const ancestry *outer = at->parent; outer; outer = outer->parent) {
        if (at->node.shape->kind == BW_KIND_STRUCT &&
            outer->node.shape->type == at->node.shape->type)
            return true;
    }
    return false;
}

static bw_status add_node(builder *build, const ancestry *parent, bw_node node);

static bw_status add_fields(builder *build, const ancestry *at, const bw_type *type) {
    BW_EACH_FIELD(field, type) {
        if ((!bw_is_tabled(field) && !bw_is_settable(field)) || field->repeat == BW_LIST)
            continue;
        bw_node node = {.field = field, .shape = field->shape, .offset = field->offset};
        node.left_out = field->repeat == BW_ARRAY && !bw_array_flattens(field);
        if (field->repeat == BW_SINGLE || node.left_out) {
            node.item = BW_NONE;
            BW_PASS(add_node(build, at, node));
            continue;
        }
        for (; node.item < field->count; node.item++, node.offset += field->shape->size)
            BW_PASS(add_node(build, at, node));
    }
    return BW_OK;
}

static bw_status add_node(builder *build, const ancestry *parent, bw_node node) {
    const size_t index = build->nodes.count;
    if (index == MAX_NODES)
        return too_wide(build);
    if (!bw_list_insert(&build->nodes, index, sizeof node, build->scratch))
        return bw_out_of_memory(build->error);
    const bw_path step = {parent ? parent->path : NULL, node.field, node.item, NULL};
    const ancestry at = {parent, node, node.field ? &step : step.parent};
    const bw_shape *shape = node.shape;
    node.column = BW_NONE;
    node.left_out |= contains_itself(&at);
    if (!node.left_out && bw_is_scalar(shape)) {
        bw_sink_clear(&build->spelling);
        bw_show_path(&build->spelling, at.path, NULL, NULL);
        if (!at.path)
            bw_sink_text(&build->spelling, build->columns->table->name);
        BW_PASS(take_column(build, &node.column));
    } else if (!node.left_out && shape->kind == BW_KIND_STRUCT) {
        BW_PASS(add_fields(build, &at, shape->type));
    }
    for (size_t i = 0; !node.left_out && i < shape->case_count; i++) {
        const bw_case *option = &shape->cases[i];
        BW_PASS(
            add_node(build, &at,
                     (bw_node){.shape = option->shape, .offset = option->offset, .item = BW_NONE}));
    }
    node.end = build->nodes.count;
    ((bw_node *)build->nodes.items)[index] = node;
    return BW_OK;
}

/* Adds a column called `name`, with the table's name before it as often as makes it a new one. */
static bw_status add_identity(builder *build, const bw_table *table, size_t prefixes,
                              const char *name, size_t *column) {
    for (const size_t known = build->headings.count; build->headings.count == known; prefixes++) {
        bw_sink_clear(&build->spelling);
        for (size_t i = 0; i < prefixes; i++) {
            bw_sink_text(&build->spelling, table->name);
            bw_sink_char(&build->spelling, '.');
        }
        bw_sink_text(&build->spelling, name);
        BW_PASS(take_column(build, column));
    }
    return BW_OK;
}

/* Beside a key, a parent's name is only a note for the reader. */
static bw_status add_parent_name(builder *build, const bw_table *table, size_t *column) {
    if (!table->key)
        return add_identity(build, table, 1, "name", column);
    bw_sink_clear(&build->spelling);
    bw_sink_char(&build->spelling, '#');
    bw_sink_text(&build->spelling, table->name);
    bw_sink_text(&build->spelling, ".name");
    return take_column(build, column);
}

static size_t first_string_column(const builder *build) {
    const bw_node *nodes = build->nodes.items;
    for (size_t i = 0; i < build->nodes.count;
         i = nodes[i].item == BW_NONE ? i + 1 : nodes[i].end) {
        if (nodes[i].item == BW_NONE && nodes[i].shape->kind == BW_KIND_STRING)
            return nodes[i].column;
    }
    return BW_NONE;
}

static bw_status add_level(builder *build, const bw_table *table) {
    bw_level *level = &build->columns->levels[table->depth];
    const bool is_own = table == build->columns->table;
    *level = (bw_level){table, BW_NONE, BW_NONE, BW_NONE, BW_NONE, BW_NONE};
    if (!table->parent)
        return BW_OK;
    BW_PASS(add_level(build, table->parent));
    if (table->list_count > 1)
        BW_PASS(add_identity(build, table, !is_own, "_list", &level->list));
    if (table->key && is_own)
        level->key = bw_map_get(&build->columns->by_heading, bw_str_from(table->key->id));
    else if (table->key)
        BW_PASS(add_identity(build, table, 0, table->key->id, &level->key));
    if (table->key)
        BW_PASS(add_identity(build, table, !is_own, "_occurrence", &level->occurrence));
    if (table->name_shape && is_own)
        level->name = first_string_column(build);
    else if (table->name_shape)
        BW_PASS(add_parent_name(build, table, &level->name));
    return add_identity(build, table, !is_own, "_index", &level->index);
}

bw_status bw_columns_make(bw_columns *columns, const bw_table *table, bw_arena *scratch,
                          bw_error *error) {
    *columns = (bw_columns){.table = table};
    columns->levels = bw_arena_items(scratch, table->depth + 1, sizeof *columns->levels);
    if (!columns->levels)
        return bw_out_of_memory(error);
    builder build = {.columns = columns, .scratch = scratch, .error = error};
    bw_status status = add_node(&build, NULL, (bw_node){.shape = table->shape, .item = BW_NONE});
    columns->value_count = build.headings.count;
    if (status == BW_OK)
        status = add_level(&build, table);
    if (status == BW_OK)
        status = add_identity(&build, table, 0, "_row", &columns->stamp);
    columns->nodes = build.nodes.items;
    columns->node_count = build.nodes.count;
    columns->headings = build.headings.items;
    columns->count = build.headings.count;
    return bw_sink_finish(&build.spelling, status, error);
}

/* A value goes under its stand-in, unless the sheet has no column for that. */
static size_t column_shown(const bw_node *nodes, size_t parent, size_t index, void *owner,
                           const size_t *cell_of) {
    const bw_field *name = bw_shown_as(nodes[parent].shape->type, nodes[index].field, owner);
    size_t named = index;
    while (nodes[named].field != name)
        named = nodes[named].end;
    return nodes[cell_of && cell_of[nodes[named].column] == BW_NONE ? index : named].column;
}

static void gather(const bw_node *nodes, size_t index, char *member, const size_t *cell_of,
                   bw_value *values) {
    const bw_node *node = &nodes[index];
    if (node->column != BW_NONE) {
        values[node->column] = (bw_value){node->shape, member};
        return;
    }
    const bool is_switch = node->shape->kind == BW_KIND_SWITCH;
    char *owner = is_switch || node->left_out ? member : bw_resolve(node->shape, member).data;
    uint32_t tag = 1;
    for (size_t i = index + 1; owner && i < node->end; i = nodes[i].end, tag++) {
        if (is_switch ? tag != *(const uint32_t *)(void *)member
                      : !bw_member_present(nodes[i].field, owner))
            continue;
        const bw_value value = {nodes[i].shape, owner + nodes[i].offset};
        if (nodes[i].column == BW_NONE)
            gather(nodes, i, value.data, cell_of, values);
        else if (!is_switch && (nodes[i].field->flags & BW_FIELD_STOOD_FOR))
            values[column_shown(nodes, index, i, owner, cell_of)] = value;
        else if (is_switch || nodes[i].field->role != BW_ROLE_VALUE)
            values[nodes[i].column] = value;
    }
}

void bw_columns_gather(const bw_columns *columns, void *record, const size_t *cell_of,
                       bw_value *values) {
    memset(values, 0, columns->value_count * sizeof *values);
    gather(columns->nodes, 0, record, cell_of, values);
}

bw_digest bw_columns_digest(const bw_columns *columns, const bw_value *values,
                            const size_t *cell_of) {
    uint64_t hash = 1;
    for (size_t i = 0; i < columns->value_count; i++) {
        if (cell_of[i] != BW_NONE)
            hash = bw_digest_mix(hash, values[i].data ? bw_scalar_hash(values[i]) : 0);
    }
    return bw_digest_of(hash);
}
