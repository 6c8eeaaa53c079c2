/* Builds a tree of one type from a tree of a related type, by field name. */
#include <bytewright/convert.h>

#include "../common/tree.h"
#include "payload.h"
#include "print/number.h"
#include "recast.h"
#include "reflect/map.h"

/* What was lost from one field, over the whole tree. */
typedef struct loss {
    struct loss *next;
    size_t count;
    bw_error first;
} loss;

/* How the fields of two types correspond. */
typedef struct pairing {
    const bw_type *types[2];
    const bw_field **sources; /* for each new field, or NULL */
    bool *kept;               /* for each old field */
    loss **losses;            /* for each old field */
} pairing;

typedef struct converter {
    bw_text *text;
    bw_arena *arena, scratch;
    bw_error *error;
    bw_map known;
    bw_list pairings; /* of pointers, by the index in `known` */
    loss *losses, **last_loss;
} converter;

static bool was_called(const bw_field *field, const char *id) {
    for (const char *const *former = field->former; former && *former; former++) {
        if (strcmp(*former, id) == 0)
            return true;
    }
    return false;
}

static const bw_field *find_source(const pairing *pair, const bw_field *target) {
    const bw_type *from = pair->types[0];
    const bw_field *source = bw_field_by_id(from, target->id);
    const bw_field *owner = bw_tail_owner(pair->types[1], target);
    for (const bw_field *field = from->fields; !source && field < from->fields + from->field_count;
         field++) {
        const bool renamed = was_called(target, field->id) || was_called(field, target->id);
        const bw_field *old_owner = owner ? pair->sources[owner - pair->types[1]->fields] : NULL;
        if (renamed || (old_owner && bw_tail_owner(from, field) == old_owner))
            source = field;
    }
    return source && !bw_is_instance(source) && source->hint == target->hint ? source : NULL;
}

static pairing *pair_types(converter *work, const bw_type *from, const bw_type *to) {
    const bw_type *types[2] = {from, to};
    const size_t known = bw_map_get(&work->known, (bw_str){(const char *)types, sizeof types});
    if (known < work->pairings.count)
        return ((pairing **)work->pairings.items)[known];
    bw_arena *scratch = &work->scratch;
    pairing *pair = bw_arena_alloc(scratch, sizeof *pair);
    pairing **entry = bw_list_insert(&work->pairings, work->pairings.count, sizeof pair, scratch);
    if (!pair || !entry)
        return NULL;
    *pair = (pairing){{from, to},
                      bw_arena_items(scratch, to->field_count, sizeof *pair->sources),
                      bw_arena_items(scratch, from->field_count, sizeof *pair->kept),
                      bw_arena_items(scratch, from->field_count, sizeof *pair->losses)};
    size_t *index =
        bw_map_put(&work->known, (bw_str){(const char *)pair->types, sizeof types}, scratch);
    if (!pair->sources || !pair->kept || !pair->losses || !index)
        return NULL;
    *index = work->pairings.count - 1;
    for (size_t i = 0; i < to->field_count; i++) {
        if (to->fields[i].role != BW_ROLE_DATA && to->fields[i].role != BW_ROLE_HINT)
            continue;
        pair->sources[i] = find_source(pair, &to->fields[i]);
        if (pair->sources[i])
            pair->kept[pair->sources[i] - from->fields] = true;
    }
    return *entry = pair;
}

/* `path` ends in a field of the pairing's old type. `shown` has NULL data to show no value. */
static bw_status lose(converter *work, const pairing *pair, const bw_path *path, bw_value shown,
                      const char *what) {
    loss **entry = &pair->losses[path->field - pair->types[0]->fields];
    if (!*entry) {
        *entry = *work->last_loss = bw_arena_alloc(&work->scratch, sizeof **entry);
        if (!*entry)
            return bw_out_of_memory(work->error);
        work->last_loss = &(*entry)->next;
        char number[BW_NUMBER_SIZE + 1] = "this value";
        if (shown.data && bw_is_numeric(shown.shape) && shown.shape->kind != BW_KIND_BOOL)
            *bw_format_number(number, shown.shape, shown.data) = '\0';
        bw_error_set(&(*entry)->first, BW_ERROR_UNWRITABLE, "%s %s", number, what);
        bw_path_blame(path, BW_ERROR_UNWRITABLE, &(*entry)->first);
    }
    (*entry)->count++;
    return BW_OK;
}

/* Accounts for the items of an old field from `first` on. */
static bw_status drop_items(converter *work, const pairing *pair, bw_path path, bw_items items,
                            size_t first) {
    const bw_field *field = path.field;
    const bool always = field->repeat == BW_LIST || field->role == BW_ROLE_HINT;
    for (size_t i = first; i < items.count; i++) {
        void *item = bw_item_at(field->shape, items, i);
        path.index = field->repeat == BW_SINGLE ? BW_NONE : i;
        if (always || !bw_item_is_blank(field, item))
            BW_PASS(lose(work, pair, &path, bw_resolve(field->shape, item),
                         "has no place in the new format"));
    }
    return BW_OK;
}

static bw_status fill_struct(converter *work, bw_value owner, const bw_field *except,
                             const bw_path *path);

/* Gives the items of a new field, from `first` on, their defaults. */
static bw_status fill_items(converter *work, bw_path path, void *owner, size_t first) {
    const bw_field *field = path.field;
    const bw_items items = bw_member_items(field, owner);
    const bool has_parts =
        field->repeat != BW_LIST && field->shape->kind == BW_KIND_STRUCT && !field->shape->indirect;
    if (!field->fallback && !has_parts) {
        bw_error_set(work->error, BW_ERROR_INVALID,
                     "the new format needs a value here, and its schema gives no -bw-default");
        return bw_path_blame(&path, BW_ERROR_INVALID, work->error);
    }
    for (size_t i = first; i < items.count; i++) {
        void *item = bw_item_at(field->shape, items, i);
        path.index = field->repeat == BW_SINGLE ? BW_NONE : i;
        if (field->fallback)
            memcpy(item, field->fallback, field->shape->size);
        else
            BW_PASS(fill_struct(work, (bw_value){field->shape, item}, NULL, &path));
    }
    return BW_OK;
}

static bw_status fill_struct(converter *work, bw_value owner, const bw_field *except,
                             const bw_path *path) {
    BW_EACH_FIELD(field, owner.shape->type) {
        if (field != except && field->role == BW_ROLE_DATA && bw_member_present(field, owner.data))
            BW_PASS(fill_items(work, (bw_path){path, field, BW_NONE, NULL}, owner.data, 0));
    }
    return BW_OK;
}

/* The case of a new switch that an old value goes to: the one of its name, or the one selected. */
static uint32_t choose_case(const bw_shape *from, const void *old, const bw_shape *to, void *owner,
                            size_t index) {
    for (uint32_t i = 0; from->kind == BW_KIND_SWITCH && i < to->case_count; i++) {
        if (strcmp(bw_case_of(from, old)->id, to->cases[i].id) == 0)
            return i + 1;
    }
    return to->select ? to->select(owner, index) : 0;
}

static bw_status convert_struct(converter *work, bw_value from, bw_value to, const bw_path *path);

typedef struct destination {
    const bw_field *field;
    void *owner, *item;
} destination;

static bw_status convert_item(converter *work, const pairing *pair, const bw_path *path, void *old,
                              destination into) {
    const bw_shape *shape = into.field->shape;
    if (path->field->shape == shape) {
        memcpy(into.item, old, shape->size);
        return BW_OK;
    }
    const bw_value from = bw_resolve(path->field->shape, old);
    if (!from.data)
        return BW_OK;
    uint32_t tag = 0;
    if (shape->kind == BW_KIND_SWITCH) {
        const size_t index = path->index == BW_NONE ? 0 : path->index;
        tag = choose_case(path->field->shape, old, shape, into.owner, index);
        if (tag == 0)
            return lose(work, pair, path, from, "has no place in the new format");
    }
    const bw_value to = bw_item_open(shape, into.item, tag, work->arena);
    if (!to.data)
        return bw_out_of_memory(work->error);
    if (bw_holds_struct(from) && bw_holds_struct(to))
        return convert_struct(work, from, to, path);
    bool exact = true;
    const bw_status status =
        bw_scalar_convert(work->text, from, to, &exact, work->arena, work->error);
    BW_PASS(bw_path_blame(path, status, work->error));
    return exact ? BW_OK : lose(work, pair, path, from, "does not fit the new format's field");
}

static bw_status convert_field(converter *work, const pairing *pair, bw_path path, void *old,
                               const bw_field *target, void *owner) {
    const bw_field *source = path.field;
    bw_member_set_present(target, owner, true);
    if (source->shape == target->shape && source->repeat == target->repeat &&
        source->count == target->count) {
        memcpy(bw_member(target, owner), bw_member(source, old), bw_member_size(target));
        return BW_OK;
    }
    const bw_items from = bw_member_items(source, old);
    if (target->repeat == BW_LIST) {
        bw_list *list = bw_member(target, owner);
        *list = (bw_list){bw_arena_items(work->arena, from.count, target->shape->size), from.count,
                          from.count};
        if (!list->items)
            return bw_out_of_memory(work->error);
    }
    const bw_items to = bw_member_items(target, owner);
    for (size_t i = 0; i < from.count && i < to.count; i++) {
        path.index = source->repeat == BW_SINGLE ? BW_NONE : i;
        BW_PASS(convert_item(work, pair, &path, bw_item_at(source->shape, from, i),
                             (destination){target, owner, bw_item_at(target->shape, to, i)}));
    }
    if (from.count >= to.count || target->role != BW_ROLE_DATA)
        return drop_items(work, pair, path, from, to.count);
    return fill_items(work, (bw_path){path.parent, target, BW_NONE, NULL}, owner, from.count);
}

static bw_status drop_fields(converter *work, const pairing *pair, void *old, const bw_path *path) {
    for (size_t i = 0; i < pair->types[0]->field_count; i++) {
        const bw_field *field = &pair->types[0]->fields[i];
        if (pair->kept[i] || !bw_in_scope(field, BW_SCOPE_CONTENT) || field->hint == BW_HINT_STORED)
            continue;
        bw_items items;
        const bw_status status = bw_field_held(field, old, &items, work->arena, work->error);
        if (status != BW_ABSENT)
            BW_PASS(status
                        ? status
                        : drop_items(work, pair, (bw_path){path, field, BW_NONE, NULL}, items, 0));
    }
    return BW_OK;
}

static bw_status convert_struct(converter *work, bw_value from, bw_value to, const bw_path *path) {
    const bw_type *type = to.shape->type;
    const pairing *pair = pair_types(work, from.shape->type, type);
    if (!pair)
        return bw_out_of_memory(work->error);
    bool complete = true;
    for (size_t i = 0; i < type->field_count; i++) {
        const bw_field *source = pair->sources[i];
        if (source && bw_member_present(source, from.data))
            BW_PASS(convert_field(work, pair, (bw_path){path, source, BW_NONE, NULL}, from.data,
                                  &type->fields[i], to.data));
        else if (type->fields[i].role == BW_ROLE_DATA)
            complete = false;
    }
    /* This comes second because a new field may share its presence with a later one. */
    for (size_t i = 0; !complete && i < type->field_count; i++) {
        const bw_field *source = pair->sources[i], *field = &type->fields[i];
        if (field->role == BW_ROLE_DATA && !(source && bw_member_present(source, from.data)) &&
            bw_member_present(field, to.data))
            BW_PASS(fill_items(work, (bw_path){path, field, BW_NONE, NULL}, to.data, 0));
    }
    return drop_fields(work, pair, from.data, path);
}

/* What a container holds beside its payload is lost, unless wrapping could supply it again. */
static bw_status drop_container(converter *work, bw_value from, const bw_field *payload,
                                const bw_path *path) {
    static const bw_type nothing = {.id = ""};
    const bw_type *type = from.shape->type;
    pairing *pair = pair_types(work, type, &nothing);
    if (!pair)
        return bw_out_of_memory(work->error);
    for (size_t i = 0; i < type->field_count; i++) {
        const bw_field *field = &type->fields[i], *owner = bw_tail_owner(type, field);
        pair->kept[i] = field == payload || (owner ? owner : field)->fallback;
    }
    return drop_fields(work, pair, from.data, path);
}

/* Gives a new container's fields the values that follow from what it holds. */
static bw_status describe_payload(converter *work, bw_value container) {
    BW_EACH_FIELD(source, container.shape->type) {
        bw_items items;
        const bw_status status = source->default_for ? bw_field_get(source, container.data, &items,
                                                                    work->arena, work->error)
                                                     : BW_ABSENT;
        if (status == BW_ABSENT)
            continue;
        BW_PASS(status);
        const bw_field *field = bw_field_by_id(container.shape->type, source->default_for);
        bool exact = true;
        BW_PASS(bw_scalar_convert(work->text, bw_item_value(source->shape, items, 0),
                                  (bw_value){field->shape, bw_member(field, container.data)},
                                  &exact, work->arena, work->error));
        if (!exact)
            return bw_error_set(work->error, BW_ERROR_UNWRITABLE, "`%s` does not fit in `%s`",
                                source->id, field->id);
    }
    return BW_OK;
}

/* Takes the root out of its container, or puts it into one, where only one format has that. */
static bw_status convert_root(converter *work, bw_value from, bw_value to, const bw_path *path) {
    const bw_field *payload = bw_payload_field(from.shape->type, to.shape->type);
    if (payload && bw_member_present(payload, from.data)) {
        BW_PASS(drop_container(work, from, payload, path));
        const bw_value inner = bw_resolve(payload->shape, bw_member(payload, from.data));
        if (inner.data)
            return convert_root(work, inner, to, &(bw_path){path, payload, BW_NONE, NULL});
    }
    payload = bw_payload_field(to.shape->type, from.shape->type);
    if (!payload)
        return convert_struct(work, from, to, path);
    const bw_value inner =
        bw_item_open(payload->shape, bw_member(payload, to.data), 0, work->arena);
    if (!inner.data)
        return bw_out_of_memory(work->error);
    bw_member_set_present(payload, to.data, true);
    BW_PASS(convert_root(work, from, inner, path));
    BW_PASS(fill_struct(work, to, payload, NULL));
    return describe_payload(work, to);
}

static size_t report_losses(const converter *work, const char *verb) {
    size_t total = 0;
    for (const loss *entry = work->losses; entry; entry = entry->next) {
        char line[sizeof entry->first + 64];
        snprintf(line, sizeof line, "%s %zu %s %s: %s", verb, entry->count,
                 entry->count == 1 ? "value, at" : "values, the first at", entry->first.path,
                 entry->first.message);
        if (work->text->note)
            work->text->note(work->text->user, line);
        total += entry->count;
    }
    return total;
}

bw_status bw_convert(bw_text *text, const bw_type *from, void *root, const bw_type *to, bool lossy,
                     bw_converted *converted, bw_arena *arena, bw_error *error) {
    converter work = {.text = text, .arena = arena, .error = error};
    work.last_loss = &work.losses;
    const bw_shape old_shape = bw_type_shape(from);
    const bw_shape new_shape = bw_type_shape(to);
    const bw_value result = {&new_shape, bw_arena_items(arena, 1, to->size)};
    bw_status status = result.data ? convert_root(&work, (bw_value){&old_shape, root}, result, NULL)
                                   : bw_out_of_memory(error);
    converted->lost = status == BW_OK ? report_losses(&work, lossy ? "lost" : "would lose") : 0;
    if (converted->lost > 0 && !lossy) {
        status = BW_ERROR_UNWRITABLE;
        if (error)
            *error = work.losses->first;
    }
    converted->root = status == BW_OK ? result.data : NULL;
    bw_arena_free(&work.scratch);
    return status;
}
