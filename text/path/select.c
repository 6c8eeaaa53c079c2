/* Follows a path through a tree. */
#include "../shared/lookup.h"
#include "steps.h"

#include <bytewright/show.h>

static bw_status follow(bw_path_walk *walk, bw_step *step, const bw_match *at);

static bw_status deliver(bw_path_walk *walk, const bw_match *match) {
    walk->matches++;
    return bw_path_blame(match->path, walk->visit(walk->user, match, walk->error), walk->error);
}

typedef struct trial {
    const bw_path_walk *walk;
    bw_condition *condition;
    bool holds;
} trial;

/* A condition whose own path reaches several values holds if any of them passes. */
static bw_status try_value(void *user, const bw_match *match, bw_error *error) {
    trial *test = user;
    if (match->absent || test->holds)
        return BW_OK;
    const bw_value value = bw_resolve(match->shape, match->repeated ? NULL : match->items.data);
    if (match->repeated || bw_holds_struct(value))
        return bw_error_set(error, BW_ERROR_TEXT,
                            "a condition compares one value, and this is a %s",
                            match->repeated ? "list" : "record");
    if (!value.data)
        return BW_OK;
    return bw_condition_test(test->walk->text, test->condition, value, &test->holds,
                             test->walk->scratch, error);
}

static bw_status pick_items(bw_path_walk *walk, bw_step *step, const bw_match *list) {
    const bool by_index = step->pick == BW_PICK_INDEX;
    const size_t count = list->items.count;
    if (by_index && step->index >= count) {
        if (step->miss.status == BW_OK) {
            bw_error_set(&step->miss, BW_ERROR_TEXT, "there is no item %zu; the list has %zu",
                         step->index, count);
            bw_path_blame(list->path, BW_ERROR_TEXT, &step->miss);
        }
        return BW_OK;
    }
    step->picked |= step->pick == BW_PICK_ALL;
    bw_path path = *list->path;
    bw_match item = *list;
    item.repeated = false;
    item.path = &path;
    for (size_t i = by_index ? step->index : 0; i < (by_index ? step->index + 1 : count); i++) {
        item.index = path.index = i;
        item.items = (bw_items){bw_item_at(list->shape, list->items, i), 1};
        if (step->pick == BW_PICK_WHERE) {
            trial test = {walk, &step->where, false};
            bw_path_walk inner = *walk;
            inner.visit = try_value;
            inner.user = &test;
            BW_PASS(follow(&inner, step->where.subject, &item));
            if (!test.holds)
                continue;
        }
        step->picked = true;
        BW_PASS(follow(walk, step->next, &item));
    }
    return BW_OK;
}

/* Keeps the first reason why a step has no field, but prefers one that can make a suggestion. */
static void note_no_field(bw_step *step, const bw_match *at, bw_value owner) {
    const bool is_struct = bw_holds_struct(owner);
    if (step->found || (step->miss.status != BW_OK && (!is_struct || step->type)))
        return;
    if (is_struct)
        bw_field_unknown(owner.shape->type, step->name, &step->miss);
    else
        bw_error_set(&step->miss, BW_ERROR_TEXT, "%s `%s`",
                     at->repeated ? "this is a list: add `[0]`, `[*]` or a condition before"
                                  : "this is a single value, with no field",
                     bw_excerpt_of(step->name).text);
    bw_path_blame(at->path, BW_ERROR_TEXT, &step->miss);
}

static const bw_field *find_field(const bw_path_walk *walk, bw_step *step, const bw_match *at,
                                  bw_value owner) {
    if (!bw_holds_struct(owner)) {
        note_no_field(step, at, owner);
        return NULL;
    }
    if (step->type != owner.shape->type) {
        step->field = bw_field_find(walk->text, owner.shape->type, step->name);
        if (!step->field)
            note_no_field(step, at, owner);
        step->type = owner.shape->type;
    }
    if (step->field && !step->found) {
        step->found = true;
        step->miss.status = BW_OK;
    }
    return step->field;
}

static bw_status follow(bw_path_walk *walk, bw_step *step, const bw_match *at) {
    if (!step)
        return deliver(walk, at);
    const bw_value owner = bw_resolve(at->shape, at->repeated ? NULL : at->items.data);
    if (!at->repeated && !owner.data)
        return deliver(walk, &(bw_match){.field = at->field,
                                         .shape = at->shape,
                                         .absent = true,
                                         .index = at->index,
                                         .path = at->path});
    const bw_field *field = find_field(walk, step, at, owner);
    if (!field)
        return BW_OK;

    const bw_path path = {at->path, field, BW_NONE, NULL};
    bw_match next = {.field = field, .shape = field->shape, .index = BW_NONE, .path = &path};
    if (step->pick != BW_PICK_FIELD && field->repeat == BW_SINGLE) {
        bw_error_set(&step->miss, BW_ERROR_TEXT, "this is not a list, so it takes no `[...]`");
        bw_path_blame(&path, BW_ERROR_TEXT, &step->miss);
        return BW_OK;
    }
    const bw_status status = bw_field_get(field, owner.data, &next.items, walk->arena, walk->error);
    if (status == BW_ABSENT) {
        next.absent = true;
        next.items = (bw_items){NULL, 0};
        next.owner = step->next || step->pick != BW_PICK_FIELD ? NULL : owner.data;
        return deliver(walk, &next);
    }
    BW_PASS(bw_path_blame(at->path, status, walk->error));
    next.owner = owner.data;
    next.repeated = field->repeat != BW_SINGLE;
    return step->pick == BW_PICK_FIELD ? follow(walk, step->next, &next)
                                       : pick_items(walk, step, &next);
}

/* Gives the error of the first step that led nowhere. */
static bw_status explain(const bw_step *step, bw_error *error) {
    for (; step; step = step->next) {
        if (step->miss.status != BW_OK && !step->picked) {
            if (error)
                *error = step->miss;
            return step->miss.status;
        }
        if (step->found && step->pick == BW_PICK_WHERE && !step->picked) {
            BW_PASS(explain(step->where.subject, error));
            return bw_error_set(error, BW_ERROR_TEXT, "no item of `%s` matches `%s`",
                                bw_excerpt_of(step->name).text, bw_excerpt_of(step->selector).text);
        }
    }
    return BW_OK;
}

bw_status bw_steps_walk(bw_path_walk *walk, bw_step *steps, const bw_type *type, void *root) {
    const bw_shape shape = bw_type_shape(type);
    const bw_match start = {.shape = &shape, .items = {root, 1}, .index = BW_NONE};
    walk->matches = 0;
    BW_PASS(follow(walk, steps, &start));
    return walk->matches > 0 ? BW_OK : explain(steps, walk->error);
}

bw_status bw_path_visit(bw_text *text, const bw_type *type, void *root, const char *path,
                        bw_match_visitor visit, void *user, bw_arena *arena, bw_error *error) {
    bw_arena scratch = {0};
    bw_path_walk walk = {text, visit, user, arena, &scratch, error, 0};
    bw_step *steps = NULL;
    bw_status status = bw_steps_parse(bw_str_from(path), &steps, &scratch, error);
    if (status == BW_OK)
        status = bw_steps_walk(&walk, steps, type, root);
    bw_arena_free(&scratch);
    return status;
}
