/* Finds the tables of a type, and walks over the lists of one. */
#include "tables.h"

#include <string.h>

enum {
    MAX_SEARCH = 4096,     /* structs looked into; types that nest can multiply without end */
    MAX_ARRAY_NODES = 2048 /* values and structs in an array that is spread over columns */
};

static bool spend(const bw_shape *shape, size_t count, size_t *budget) {
    for (size_t item = 0; item < count; item++) {
        if (*budget == 0)
            return false;
        --*budget;
        for (size_t i = 0; shape->kind == BW_KIND_SWITCH && i < shape->case_count; i++) {
            if (!spend(shape->cases[i].shape, 1, budget))
                return false;
        }
        if (shape->kind != BW_KIND_STRUCT)
            continue;
        BW_EACH_FIELD(field, shape->type) {
            if (bw_is_tabled(field) && field->repeat != BW_LIST &&
                !spend(field->shape, field->repeat == BW_ARRAY ? field->count : 1, budget))
                return false;
        }
    }
    return true;
}

bool bw_array_flattens(const bw_field *field) {
    size_t budget = MAX_ARRAY_NODES;
    return spend(field->shape, field->count, &budget);
}

typedef struct finder {
    bw_table *last;
    size_t searched;
    bw_arena *scratch;
} finder;

static bool share_table(const bw_field *first, const bw_field *second) {
    if (first == second)
        return true;
    return bw_is_data(first) && bw_is_data(second) && first->repeat == BW_LIST &&
           second->repeat == BW_LIST && first->shape->kind == BW_KIND_STRUCT &&
           first->shape == second->shape &&
           strcmp(first->key ? first->key : "", second->key ? second->key : "") == 0;
}

static const bw_field *key_of(const bw_field *list) {
    if (!list->key || list->shape->kind != BW_KIND_STRUCT)
        return NULL;
    const bw_field *key = bw_field_by_id(list->shape->type, list->key);
    return key && bw_is_data(key) && key->repeat == BW_SINGLE && bw_is_scalar(key->shape) ? key
                                                                                          : NULL;
}

/* As bw_record_name finds it in a record. `*budget` ends the search in types that nest. */
static const bw_shape *first_string(const bw_shape *shape, size_t *budget) {
    const bw_shape *found = shape->kind == BW_KIND_STRING ? shape : NULL;
    if (*budget == 0 || bw_is_scalar(shape))
        return found;
    --*budget;
    for (size_t i = 0; !found && i < shape->case_count; i++)
        found = first_string(shape->cases[i].shape, budget);
    for (size_t i = 0; !found && shape->type && i < shape->type->field_count; i++) {
        const bw_field *field = &shape->type->fields[i];
        if (bw_is_data(field) && field->repeat == BW_SINGLE)
            found = first_string(field->shape, budget);
    }
    return found;
}

static bool add_table(finder *search, bw_table *parent, const bw_route *route,
                      const bw_field *list) {
    const bw_field *fields = route->type->fields, *end = fields + route->type->field_count;
    for (const bw_field *earlier = fields; earlier < list; earlier++) {
        if (share_table(earlier, list))
            return true;
    }
    bw_table *table = bw_arena_alloc(search->scratch, sizeof *table);
    bw_list lists = {0};
    for (const bw_field *field = list; table && field < end; field++) {
        if (!share_table(list, field))
            continue;
        const bw_field **entry = bw_list_insert(&lists, lists.count, sizeof field, search->scratch);
        if (!entry)
            return false;
        *entry = field;
    }
    const char *name =
        lists.count > 1 ? bw_plural(list->shape->type->id, search->scratch) : list->id;
    if (!table || !name)
        return false;
    *table = (bw_table){.parent = parent,
                        .depth = parent->depth + 1,
                        .name = name,
                        .route = route,
                        .lists = lists.items,
                        .list_count = lists.count,
                        .shape = list->shape,
                        .key = key_of(list)};
    if (!bw_is_scalar(list->shape))
        table->name_shape = first_string(list->shape, &(size_t){BW_MAX_DEPTH});
    parent->has_lists |= list->repeat == BW_LIST || !bw_array_flattens(list);
    search->last = search->last->next = table;
    search->searched++;
    return true;
}

/* A type that contains itself is followed once. */
static bool is_inside(const bw_type *type, const bw_table *table, const bw_route *route) {
    for (; table; route = table->route, table = table->parent) {
        for (const bw_route *hop = route; hop; hop = hop->previous) {
            if (hop->type == type)
                return true;
        }
    }
    return false;
}

static bool search_shape(finder *search, bw_table *table, const bw_route *previous,
                         const bw_field *via, const bw_shape *shape) {
    for (size_t i = 0; shape->kind == BW_KIND_SWITCH && i < shape->case_count; i++) {
        if (!search_shape(search, table, previous, via, shape->cases[i].shape))
            return false;
    }
    if (shape->kind != BW_KIND_STRUCT || is_inside(shape->type, table, previous) ||
        ++search->searched > MAX_SEARCH)
        return true;
    bw_route *route = bw_arena_alloc(search->scratch, sizeof *route);
    if (!route)
        return false;
    *route = (bw_route){previous, via, shape->type};
    BW_EACH_FIELD(field, shape->type) {
        if (!bw_is_tabled(field) ||
            (field->repeat == BW_ARRAY && bw_is_scalar(field->shape) && bw_array_flattens(field)))
            continue;
        if (field->repeat == BW_SINGLE ? !search_shape(search, table, route, field, field->shape)
                                       : !add_table(search, table, route, field))
            return false;
    }
    return true;
}

bw_status bw_tables_find(const bw_type *root, const bw_table **tables, bw_arena *scratch,
                         bw_error *error) {
    /* The root stands as the one item of an array. */
    struct {
        bw_table table;
        bw_shape shape;
        bw_field field;
        const bw_field *list;
    } *top = bw_arena_alloc(scratch, sizeof *top);
    if (!top)
        return bw_out_of_memory(error);
    top->shape = bw_type_shape(root);
    top->field = (bw_field){.id = root->id, .shape = &top->shape, .repeat = BW_ARRAY, .count = 1};
    top->list = &top->field;
    top->table =
        (bw_table){.name = root->id, .lists = &top->list, .list_count = 1, .shape = &top->shape};
    bw_table *first = &top->table;
    *tables = first;
    finder search = {first, 0, scratch};
    for (bw_table *table = first; table; table = table->next) {
        if (!search_shape(&search, table, NULL, NULL, table->shape))
            return bw_out_of_memory(error);
    }
    return BW_OK;
}

static void *follow(const bw_route *route, const bw_shape *shape, void *member) {
    if (route->previous) {
        void *owner = follow(route->previous, shape, member);
        if (!owner || !bw_member_present(route->field, owner))
            return NULL;
        shape = route->field->shape;
        member = bw_member(route->field, owner);
    }
    const bw_value value = bw_resolve(shape, member);
    return bw_holds_struct(value) && value.shape->type == route->type ? value.data : NULL;
}

void *bw_table_owner(const bw_table *table, void *parent_record) {
    return follow(table->route, table->parent->shape, parent_record);
}

bool bw_choice_takes(const bw_table_choice *choice, void *record) {
    const bw_value value = bw_resolve(choice->table->shape, record);
    if (!choice->only_type || !bw_holds_struct(value))
        return !choice->only_type;
    const bw_type *type = value.shape->type;
    BW_EACH_FIELD(field, type) {
        if (bw_is_data(field) && field->repeat == BW_SINGLE &&
            field->shape->kind == BW_KIND_SWITCH &&
            bw_resolve(field->shape, bw_member(field, value.data)).shape->type == choice->only_type)
            return true;
    }
    return type == choice->only_type;
}

static size_t count_below(const bw_table_choice *choice, size_t depth, void *record) {
    const bw_table *table = choice->table;
    if (depth > table->depth)
        return bw_choice_takes(choice, record);
    while (table->depth > depth)
        table = table->parent;
    void *owner = bw_table_owner(table, record);
    size_t count = 0;
    for (size_t i = 0; owner && i < table->list_count; i++) {
        const bw_field *list = table->lists[i];
        if (!bw_member_present(list, owner) ||
            (table == choice->table && choice->only_list && choice->only_list != list))
            continue;
        const bw_items items = bw_member_items(list, owner);
        for (size_t j = 0; j < items.count; j++)
            count += count_below(choice, depth + 1, bw_item_at(table->shape, items, j));
    }
    return count;
}

size_t bw_choice_count(const bw_table_choice *choice, void *root) {
    return count_below(choice, 1, root);
}
