/* Edits that store straight into the structs, with no check of what the writer will say. */
#include "trial.h"

#include "text/common/tree.h"
#include "text/document/import.h"
#include "text/scalar/scalar.h"

typedef struct former_memory {
    struct former_memory *earlier;
    void *place;
    const char *bytes;
    size_t size;
} former_memory;

typedef struct edit {
    trial *run;
    const char *value;
} edit;

void visit_path(trial *run, void *root, const char *path, bw_match_visitor visit, void *user) {
    bw_error error = {0};
    if (bw_path_visit(&run->text, run->schema.format->root, root, path, visit, user, &run->arena,
                      &error) != BW_OK)
        case_fail("%s: %s", *error.path ? error.path : path, error.message);
}

static void keep(trial *run, void *place, size_t size) {
    if (size == 0)
        return;
    former_memory *kept = POOL_NEW(run->memory, former_memory);
    *kept = (former_memory){run->undo, place, pool_copy(run->memory, place, size), size};
    run->undo = kept;
}

void step_undo(trial *run, const char *nothing) {
    (void)nothing;
    for (; run->undo; run->undo = run->undo->earlier)
        memcpy(run->undo->place, run->undo->bytes, run->undo->size);
    run->assigned.count = 0;
}

/* Keeps a field for `undo`, makes it present, and gives the member or item that was matched. */
static void *touch(trial *run, const bw_match *match) {
    const bw_field *field = match->field;
    if (!field || !match->owner || field->role == BW_ROLE_VALUE)
        case_fail("the path names no member");
    const bw_items items = bw_member_items(field, match->owner);
    keep(run, bw_member(field, match->owner), bw_member_size(field));
    keep(run, items.data, items.count * field->shape->size);
    if (field->flags & BW_FIELD_OPTIONAL)
        keep(run, (bool *)match->owner + field->presence, sizeof(bool));
    if (field->role != BW_ROLE_VIEW)
        bw_member_set_present(field, match->owner, true);
    return match->index == BW_NONE ? bw_member(field, match->owner) : match->items.data;
}

static void note_assigned(trial *run, const bw_match *match, bw_value target) {
    const bw_path_text path = bw_path_spell(match->path);
    named_value *noted = NULL;
    EACH(named_value, earlier, run->assigned)
        if (strcmp(earlier->path, path.text) == 0)
            noted = earlier;
    if (!noted) {
        noted = POOL_NEW(run->memory, named_value);
        PUSH(run->memory, run->assigned, noted);
    }
    *noted =
        (named_value){pool_format(run->memory, "%s", path.text), scalar_text(run->memory, target)};
}

static bw_status assign(void *user, const bw_match *match, bw_error *error) {
    const edit *change = user;
    trial *run = change->run;
    const bw_field *field = match->field;
    void *member = touch(run, match);
    const bool whole_list = field->repeat != BW_SINGLE && match->index == BW_NONE;
    const bw_value target = bw_resolve(field->shape, whole_list ? NULL : member);
    bw_str source = bw_str_from(change->value);
    if (!target.data || !bw_is_scalar(target.shape))
        return bw_json_assign(&run->text, field, match->owner, match->index, source, &run->arena,
                              error);
    /* A program is not held to the room that a value has in the file. */
    bw_shape in_c = *target.shape;
    in_c.fixed_size = 0;
    if (bw_is_integer(&in_c))
        in_c.bits = (uint8_t)(8 * in_c.size);
    if (source.size >= 2 && source.data[0] == '"')
        source = (bw_str){source.data + 1, source.size - 2};
    BW_PASS(
        bw_scalar_parse(&run->text, (bw_value){&in_c, target.data}, source, &run->arena, error));
    if (field->role == BW_ROLE_DATA || field->role == BW_ROLE_VIEW)
        note_assigned(run, match, target);
    return BW_OK;
}

static bw_status choose_case(void *user, const bw_match *match, bw_error *error) {
    const edit *change = user;
    const bw_shape *shape = match->field->shape;
    void *member = memset(touch(change->run, match), 0, shape->size);
    for (uint32_t i = 0; i < shape->case_count; i++)
        if (strcmp(shape->cases[i].id, change->value) == 0 &&
            bw_item_open(shape, member, i + 1, &change->run->arena).data)
            return BW_OK;
    return *change->value ? bw_error_set(error, BW_ERROR_TEXT, "has no such case") : BW_OK;
}

static void apply(trial *run, const char *assignment, bw_match_visitor visit) {
    const char *sign = strchr(assignment, '=');
    if (!sign)
        case_fail("expected PATH=VALUE");
    visit_path(run, run->root, pool_copy(run->memory, assignment, (size_t)(sign - assignment)),
               visit, &(edit){run, sign + 1});
}

void step_set(trial *run, const char *assignment) {
    apply(run, assignment, assign);
}

void step_case(trial *run, const char *assignment) {
    apply(run, assignment, choose_case);
}

static bw_status clear_kind(void *run, const bw_match *match, bw_error *error) {
    if (match->field->shape->kind != BW_KIND_SWITCH)
        return bw_error_set(error, BW_ERROR_TEXT, "is not a switch");
    memset(touch(run, match), 0, sizeof(uint32_t));
    return BW_OK;
}

void step_untag(trial *run, const char *path) {
    visit_path(run, run->root, path, clear_kind, run);
}

static bw_status clear_presence(void *run, const bw_match *match, bw_error *error) {
    (void)touch(run, match);
    bw_member_set_present(match->field, match->owner, false);
    return match->field->flags & BW_FIELD_OPTIONAL
               ? BW_OK
               : bw_error_set(error, BW_ERROR_TEXT, "is not optional");
}

void step_absent(trial *run, const char *path) {
    visit_path(run, run->root, path, clear_presence, run);
}

static bw_list *list_of(trial *run, const bw_match *match, bool item) {
    (void)touch(run, match);
    if (match->field->repeat != BW_LIST || item != (match->index != BW_NONE))
        case_fail("the path has to name %s", item ? "an item of a list" : "a list");
    return bw_member(match->field, match->owner);
}

static void *append(trial *run, bw_list *list, const bw_shape *shape) {
    void *item = bw_list_insert(list, list->count, shape->size, &run->arena);
    if (!item)
        case_fail("out of memory");
    return item;
}

static bw_status push_item(void *user, const bw_match *match, bw_error *error) {
    trial *run = user;
    const bw_shape *shape = match->field->shape;
    void *item = append(run, list_of(run, match, false), shape);
    if (shape->indirect && !bw_item_open(shape, item, 0, &run->arena).data)
        return bw_error_set(error, BW_ERROR_MEMORY, "out of memory");
    return BW_OK;
}

static bw_status copy_item(void *run, const bw_match *match, bw_error *error) {
    (void)error;
    const bw_shape *shape = match->field->shape;
    memcpy(append(run, list_of(run, match, true), shape), match->items.data, shape->size);
    return BW_OK;
}

static bw_status remove_item(void *run, const bw_match *match, bw_error *error) {
    (void)error;
    (void)bw_list_remove(list_of(run, match, true), match->index, match->field->shape->size);
    ((trial *)run)->assigned.count = 0; /* their paths may name other items now */
    return BW_OK;
}

void step_push(trial *run, const char *path) {
    visit_path(run, run->root, path, push_item, run);
}

void step_copy(trial *run, const char *path) {
    visit_path(run, run->root, path, copy_item, run);
}

void step_remove(trial *run, const char *path) {
    visit_path(run, run->root, path, remove_item, run);
}
