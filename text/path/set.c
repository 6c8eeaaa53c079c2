/* Applies PATH=VALUE assignments. */
#include "../document/import.h"
#include "../save/edits.h"
#include "../scalar/scalar.h"
#include "operation.h"
#include "reflect/equal.h"
#include "steps.h"

#include <bytewright/show.h>

typedef struct setter {
    bw_text *text;
    bw_arena *arena, scratch;
    bw_edits *edits;
    bw_str source;
    bw_operation operation; /* its sign is 0 for a plain `=` */
    bool many;
} setter;

static bw_status check_editable(const bw_match *match, bw_error *error) {
    if (!match->field)
        return bw_error_set(error, BW_ERROR_TEXT, "an assignment needs a path before its `=`");
    for (const bw_path *path = match->path; path; path = path->parent) {
        if (path->field->role == BW_ROLE_COMPUTED)
            return bw_error_set(error, BW_ERROR_TEXT,
                                "`%s` is computed by the writer and cannot be set; change the "
                                "data that it follows from",
                                path->field->id);
        if (path->field->role == BW_ROLE_VALUE)
            return bw_error_set(error, BW_ERROR_TEXT,
                                "`%s` is computed from other fields and cannot be set; change "
                                "those instead",
                                path->field->id);
    }
    return BW_OK;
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
        if (source.size > 0 && source.data[0] == '"')
            BW_PASS(bw_unquote(source, &source, &set->scratch, error));
        BW_PASS(bw_scalar_parse(set->text, target, source, set->arena, error));
    }
    const bw_str old_bytes = bw_scalar_bytes((bw_value){target.shape, &before});
    set->edits->changed += match->absent || !bw_same_bytes(old_bytes, bw_scalar_bytes(target));
    return bw_edits_add(set->edits, match->path, set->arena, error);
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

static bool is_json(const setter *set, const bw_field *field, bw_value target) {
    if (!target.data || !bw_is_scalar(target.shape))
        return true;
    const bw_str source = bw_trimmed(set->source);
    if (set->operation.sign || target.shape->kind == BW_KIND_STRING)
        return false;
    return (target.shape->flags && source.size > 0 && source.data[0] == '[') ||
           ((field->flags & BW_FIELD_OPTIONAL) && bw_same_bytes(source, bw_str_from("null")));
}

static bw_status assign(void *user, const bw_match *match, bw_error *error) {
    setter *set = user;
    BW_PASS(check_editable(match, error));
    const bw_field *field = match->field;
    void *member = match->items.data;
    if (match->absent) {
        if (set->many)
            return BW_OK;
        if (!match->owner || set->operation.sign ||
            (field->role != BW_ROLE_DATA && field->role != BW_ROLE_HINT))
            return bw_error_set(error, BW_ERROR_TEXT, "this field is not in the file");
        member = bw_member(field, match->owner);
    }
    set->edits->matched++;
    for (const bw_path *step = match->path; step; step = step->parent)
        set->edits->views |= step->field->role == BW_ROLE_VIEW;
    const bool repeated = field->repeat != BW_SINGLE && match->index == BW_NONE;
    const bw_value target = repeated ? (bw_value){NULL, NULL} : bw_resolve(field->shape, member);
    if (is_json(set, field, target))
        return assign_json(set, match, error);
    BW_PASS(assign_scalar(set, match, target, error));
    /* Another assignment may call for the field. If none does, the writer refuses it. */
    if (match->absent)
        bw_member_set_present(field, match->owner, true);
    return BW_OK;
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
    const size_t earlier = set->edits->matched;
    bw_path_walk walk = {set->text, assign, set, set->arena, &set->scratch, error, 0};
    BW_PASS(bw_steps_walk(&walk, steps, type, root));
    if (set->edits->matched == earlier)
        return bw_error_set(error, BW_ERROR_TEXT, "`%s` matches nothing in this file",
                            bw_excerpt_of(path).text);
    return BW_OK;
}

bw_status bw_path_edit(bw_text *text, const bw_type *type, void *root, const char *assignment,
                       bw_edits *edits, bw_arena *arena, bw_error *error) {
    setter set = {.text = text, .arena = arena, .scratch.limit = arena->limit, .edits = edits};
    const bw_status status = apply(&set, type, root, assignment, error);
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
