/* Applies PATH=VALUE assignments. */
#include "../common/lookup.h"
#include "../document/import.h"
#include "../save/edits.h"
#include "../save/unparsed.h"
#include "../scalar/scalar.h"
#include "operation.h"
#include "reflect/equal.h"
#include "steps.h"

#include <bytewright/show.h>

typedef struct setter {
    bw_text *text;
    bw_arena *arena, scratch;
    bw_edits *edits;
    bw_value root;
    bw_str source;
    bw_operation operation; /* its sign is 0 for a plain `=` */
    bool many;
    bool names_case; /* the path ends in `_ID_case` */
} setter;

bw_status bw_check_editable(const bw_match *match, bw_edits *edits, bw_error *error) {
    if (!match->field)
        return bw_error_set(error, BW_ERROR_TEXT, "an assignment needs a path before its `=`");
    for (const bw_path *path = match->path; path; path = path->parent) {
        edits->views |= path->field->role == BW_ROLE_VIEW && !match->absent;
        if (path->field->role == BW_ROLE_COMPUTED)
            return bw_error_set(error, BW_ERROR_TEXT,
                                "`%s` is computed by the writer and cannot be set; change the "
                                "data that it follows from",
                                path->field->id);
        if (path->field->role == BW_ROLE_VALUE && !bw_is_settable(path->field))
            return bw_error_set(error, BW_ERROR_TEXT,
                                "`%s` is computed from other fields and cannot be set; change "
                                "those instead",
                                path->field->id);
    }
    return BW_OK;
}

/* The walk gave a copy of the value, and puts the instance's own name in the error's path. */
static bw_status set_instance(setter *set, const bw_match *match, bw_value copy, bw_error *error) {
    const bw_status status = bw_field_set(match->field, match->owner, copy.data, set->arena, error);
    if (status != BW_OK && error)
        error->path[0] = '\0';
    return status;
}

static bw_status assign_scalar(setter *set, const bw_match *match, bw_value target,
                               bw_error *error) {
    bw_scalar_room before;
    memcpy(&before, target.data, target.shape->size);
    if (set->operation.sign) {
        BW_PASS(bw_operation_apply(set->text, &set->operation, target, &set->scratch, error));
    } else {
        bw_str source = set->source;
        if (target.shape->kind != BW_KIND_STRING)
            source = bw_trimmed(source);
        BW_PASS(bw_unquote(source, &source, &set->scratch, error));
        BW_PASS(bw_scalar_parse(set->text, target, source, set->arena, error));
    }
    if (match->field->role == BW_ROLE_VALUE && !bw_is_stand_in(match->field))
        BW_PASS(set_instance(set, match, target, error));
    const bw_str old_bytes = bw_scalar_bytes((bw_value){target.shape, &before});
    set->edits->changed += match->absent || !bw_same_bytes(old_bytes, bw_scalar_bytes(target));
    BW_PASS(bw_edits_add(set->edits, match->path, set->arena, error));
    bw_edits_pin(set->edits, match);
    return BW_OK;
}

static bw_status assign_json(setter *set, const bw_match *match, bw_error *error) {
    const bw_field *field = match->field;
    if (set->operation.sign || field->role != BW_ROLE_DATA)
        return bw_error_set(error, BW_ERROR_TEXT, "this is not a single value; name one inside it");
    const bw_items old_items = match->items;
    const bw_items before = {bw_arena_items(&set->scratch, old_items.count, field->shape->size),
                             old_items.count};
    if (!before.data)
        return bw_out_of_memory(error);
    if (before.count > 0)
        memcpy(before.data, old_items.data, before.count * field->shape->size);
    BW_PASS(bw_json_assign(set->text, field, match->owner, match->index, set->source, set->arena,
                           error));
    const bw_items after =
        match->index == BW_NONE ? bw_member_items(field, match->owner) : old_items;
    bw_comparer data = {.scope = BW_SCOPE_DATA};
    set->edits->changed += match->absent == bw_member_present(field, match->owner) ||
                           !bw_items_equal(&data, field->shape, before, after);
    return BW_OK;
}

/* A number or a string in a sized switch is set as one. */
static bool is_bytes_for_switch(const setter *set, const bw_field *field, bw_value target) {
    const bw_str source = bw_trimmed(set->source);
    const size_t quote = source.size > 0 && source.data[0] == '"';
    return field->shape->takes_bytes && !set->operation.sign &&
           (!target.data || target.shape->kind >= BW_KIND_BYTES) && source.size >= quote + 2 &&
           memcmp(source.data + quote, "0x", 2) == 0;
}

static bw_status assign_bytes(setter *set, const bw_match *match, void *item, bw_error *error) {
    const bw_shape *shape = match->field->shape;
    const bw_value old = bw_resolve(shape, item);
    const bool was_bytes = old.data && old.shape->kind == BW_KIND_BYTES;
    const bw_str before = was_bytes ? bw_scalar_bytes(old) : (bw_str){0};
    bw_str hex;
    BW_PASS(bw_unquote(bw_trimmed(set->source), &hex, &set->scratch, error));
    BW_PASS(bw_unparsed_set(shape, item, hex, set->arena, error));
    bw_member_set_present(match->field, match->owner, true);
    set->edits->changed +=
        !was_bytes || !bw_same_bytes(before, bw_scalar_bytes(bw_resolve(shape, item)));
    return BW_OK;
}

static bool is_json(const setter *set, const bw_field *field, bw_value target) {
    if (!target.data || !bw_is_scalar(target.shape))
        return true;
    const bw_str source = bw_trimmed(set->source);
    if (set->operation.sign || target.shape->kind == BW_KIND_STRING)
        return false;
    return (target.shape->flags && source.size > 0 && source.data[0] == '[') ||
           ((field->flags & BW_FIELD_OPTIONAL) && bw_same_bytes(source, bw_str_from("null")));
}

/* A switch that gets another case starts with that case's defaults. */
static bw_status open_case(setter *set, const bw_shape *shape, void *item, uint32_t tag,
                           bw_error *error) {
    if (tag == 0 || tag == *(uint32_t *)item)
        return BW_OK;
    const bw_value value = bw_item_open(shape, item, tag, set->arena);
    bw_apply_defaults(value);
    return value.data ? BW_OK : bw_arena_exhausted(set->arena, error);
}

static bw_status assign_case(setter *set, const bw_match *match, bw_items items, bw_error *error) {
    const bw_shape *shape = match->field->shape;
    uint32_t tag = 0;
    if (shape->kind != BW_KIND_SWITCH || set->operation.sign)
        return bw_error_set(error, BW_ERROR_TEXT, "only a switch has a case, which takes `=`");
    BW_PASS(bw_case_find(shape, bw_trimmed(set->source), &tag, error));
    if (match->absent)
        bw_member_set_present(match->field, match->owner, true);
    for (size_t i = 0; i < items.count; i++) {
        set->edits->matched += i > 0;
        set->edits->changed += tag != *(uint32_t *)bw_item_at(shape, items, i);
        BW_PASS(open_case(set, shape, bw_item_at(shape, items, i), tag, error));
    }
    return BW_OK;
}

static bw_status assign_member(setter *set, const bw_match *match, void *member, bw_error *error) {
    const bw_field *field = match->field;
    const bw_shape *shape = field->shape;
    const bool repeated = field->repeat != BW_SINGLE && match->index == BW_NONE;
    if (!repeated && shape->select && !set->operation.sign)
        BW_PASS(open_case(set, shape, member,
                          shape->select(match->owner, match->index == BW_NONE ? 0 : match->index),
                          error));
    const bw_value target = repeated ? (bw_value){NULL, NULL} : bw_resolve(shape, member);
    if (!repeated && field->role == BW_ROLE_DATA && is_bytes_for_switch(set, field, target))
        return assign_bytes(set, match, member, error);
    if (is_json(set, field, target))
        return assign_json(set, match, error);
    BW_PASS(assign_scalar(set, match, target, error));
    /* Another assignment may call for the field. If none does, the writer refuses it. */
    if (match->absent)
        bw_member_set_present(field, match->owner, true);
    return BW_OK;
}

/* `LIST+=VALUE` assigns to a new item. One of a switch starts with the case of the item before. */
static bw_status append(setter *set, const bw_match *list, bw_error *error) {
    const bw_field *field = list->field;
    bw_value owner = set->root;
    BW_PASS(bw_path_follow(list->path->parent, set->root, &owner, set->arena, error));
    const size_t index = list->absent ? 0 : list->items.count;
    if (list->absent)
        *(bw_list *)bw_member(field, list->owner) = (bw_list){0};
    BW_PASS(bw_item_insert(owner.shape->type, field, list->owner, index, NULL, set->arena, error));
    const bw_items items = bw_member_items(field, list->owner);
    const bw_path path = {list->path->parent, field, index, NULL};
    const bw_match item = {
        field, list->owner, field->shape, {bw_item_at(field->shape, items, index), 1},
        false, false,       index,        &path};
    if (field->shape->kind == BW_KIND_SWITCH && index > 0)
        BW_PASS(open_case(set, field->shape, item.items.data,
                          *(uint32_t *)bw_item_at(field->shape, items, index - 1), error));
    const size_t changed = set->edits->changed;
    set->operation.sign = 0;
    const bw_status status = assign_member(set, &item, item.items.data, error);
    set->operation.sign = '+';
    set->edits->changed = changed;
    set->edits->added++;
    return status;
}

static bw_status assign(void *user, const bw_match *match, bw_error *error) {
    setter *set = user;
    BW_PASS(bw_check_editable(match, set->edits, error));
    const bw_field *field = match->field;
    void *member = match->items.data;
    if (match->absent && set->many)
        return BW_OK;
    if (set->operation.sign == '+' && match->owner && field->repeat == BW_LIST &&
        match->index == BW_NONE && !set->names_case)
        return append(set, match, error);
    if (match->absent && match->owner && bw_is_stand_in(field)) {
        set->edits->matched++;
        return bw_edits_defer(set->edits, match->path, set->source, set->operation.sign, set->arena,
                              error);
    }
    if (match->absent) {
        if (!match->owner || set->operation.sign ||
            (field->role != BW_ROLE_DATA && field->role != BW_ROLE_HINT))
            return bw_error_set(error, BW_ERROR_TEXT, "this field is not in the file");
        member = bw_member(field, match->owner);
    }
    set->edits->matched++;
    if (set->names_case)
        return assign_case(
            set, match, match->absent ? bw_member_items(field, match->owner) : match->items, error);
    return assign_member(set, match, member, error);
}

bool bw_is_assignment(const char *assignment) {
    return bw_assignment_split(assignment) != BW_NONE;
}

static bw_status apply(setter *set, const bw_type *type, void *root, const char *assignment,
                       bw_error *error) {
    const size_t split = bw_assignment_split(assignment);
    if (split == BW_NONE)
        return bw_error_set(error, BW_ERROR_TEXT, "`%s` is not of the form PATH=VALUE",
                            bw_excerpt_of(bw_str_from(assignment)).text);
    bw_str path = {assignment, split};
    set->source = bw_str_from(assignment + split + 1);
    set->operation.sign = 0;
    if (split > 0 && strchr("+-*/", assignment[split - 1]))
        set->operation = bw_operation_of(assignment[--path.size], bw_trimmed(set->source));
    else if (split > 0 && assignment[split - 1] == ' ')
        set->source = bw_trimmed(set->source);

    bw_step *steps = NULL;
    BW_PASS(bw_steps_parse(path, &steps, &set->scratch, error));
    set->many = bw_steps_pick_many(steps);
    for (bw_step *step = steps; step; step = step->next)
        set->names_case = !step->next && bw_case_key(&step->name);
    const size_t earlier = set->edits->matched + set->edits->added;
    bw_path_walk walk = {set->text, assign, set, set->arena, &set->scratch, error, 0};
    BW_PASS(bw_steps_walk(&walk, steps, type, root));
    if (set->edits->matched + set->edits->added == earlier)
        return bw_error_set(error, BW_ERROR_TEXT, "`%s` matches nothing in this file",
                            bw_excerpt_of(path).text);
    return BW_OK;
}

static bw_status resume(void *user, const bw_match *match, bw_str source, char sign,
                        bw_error *error) {
    setter *set = user;
    set->source = source;
    set->operation = sign ? bw_operation_of(sign, bw_trimmed(source)) : (bw_operation){0};
    return assign_member(set, match, match->items.data, error);
}

bw_status bw_path_edit(bw_text *text, const bw_type *type, void *root, const char *assignment,
                       bw_edits *edits, bw_arena *arena, bw_error *error) {
    const bw_shape shape = bw_type_shape(type);
    setter set = {.text = text,
                  .arena = arena,
                  .scratch.limit = arena->limit,
                  .edits = edits,
                  .root = {&shape, root}};
    bw_status status = apply(&set, type, root, assignment, error);
    if (status == BW_OK)
        status = bw_edits_resume(edits, set.root, resume, &set, arena, error);
    bw_arena_free(&set.scratch);
    return status;
}

bw_status bw_path_set(bw_text *text, const bw_format *format, void *root,
                      const char *const *assignments, size_t count, bw_set_result *result,
                      bw_arena *arena, bw_error *error) {
    bw_edits edits = {0};
    bw_status status = BW_OK;
    for (size_t i = 0; i < count && status == BW_OK; i++)
        status = bw_path_edit(text, format->root, root, assignments[i], &edits, arena, error);
    *result = (bw_set_result){.matched = edits.matched, .changed = edits.changed};
    BW_PASS(status);
    return bw_save(format, root, &(bw_save_options){.edits = &edits}, &result->bytes, arena, error);
}
