/* Follows a path through a tree. */
#include "../common/lookup.h"
#include "steps.h"

#include <bytewright/show.h>

static bw_status follow(bw_path_walk *walk, bw_step *step, const bw_match *at);

static bw_status deliver(bw_path_walk *walk, const bw_match *match) {
    walk->matches++;
    return bw_path_blame(match->path, walk->visit(walk->user, match, walk->error), walk->error);
}

typedef struct trial {
    const bw_path_walk *walk;
    bw_comparison *comparison;
    bool holds;
} trial;

/* A condition whose own path reaches several values holds if any of them passes. */
static bw_status try_value(void *user, const bw_match *match, bw_error *error) {
    trial *test = user;
    if (match->absent || test->holds)
        return BW_OK;
    const bw_value value = bw_resolve(match->shape, match->repeated ? NULL : match->items.data);
    if (!value.data || !bw_is_scalar(value.shape))
        return BW_OK;
    return bw_comparison_test(test->walk->text, test->comparison, value, &test->holds,
                              test->walk->scratch, error);
}

bw_status bw_steps_follow(bw_path_walk *walk, bw_step *steps, const bw_shape *shape, void *item) {
    return follow(walk, steps, &(bw_match){.shape = shape, .items = {item, 1}, .index = BW_NONE});
}

bw_status bw_condition_holds(const bw_path_walk *walk, bw_condition *condition,
                             const bw_shape *shape, void *item, bool *holds) {
    *holds = true;
    for (bw_condition *term = condition; term; term = term->next) {
        if (*holds && term->group) {
            BW_PASS(bw_condition_holds(walk, term->group, shape, item, holds));
        } else if (*holds) {
            trial test = {walk, &term->test, false};
            bw_path_walk inner = *walk;
            inner.visit = try_value;
            inner.user = &test;
            BW_PASS(bw_steps_follow(&inner, term->test.subject, shape, item));
            *holds = test.holds;
        }
        if (term->or_next && *holds)
            break;
        *holds |= term->or_next;
    }
    return BW_OK;
}

/* The items to which an index or a rank narrows a step, and how many there were to choose from. */
typedef struct range {
    size_t first, end, among;
} range;

static bw_status narrow(const bw_path_walk *walk, bw_step *step, const bw_shape *shape,
                        bw_items items, range *result) {
    *result = (range){0, items.count, items.count};
    if (step->pick != BW_PICK_INDEX && step->rank == 0)
        return BW_OK;
    size_t index = step->from_end ? items.count - step->index : step->index;
    if (step->rank > 0) {
        result->among = 0;
        for (size_t i = 0; i < items.count; i++) {
            bool holds;
            BW_PASS(
                bw_condition_holds(walk, step->where, shape, bw_item_at(shape, items, i), &holds));
            if (holds && ++result->among == step->rank)
                index = i;
        }
    }
    const bool found = step->rank > 0 ? result->among == step->among : index < items.count;
    *result = (range){found ? index : 0, found ? index + 1 : 0, result->among};
    return BW_OK;
}

static void note_no_item(bw_step *step, const bw_match *list, size_t among) {
    if (step->rank > 0)
        bw_error_set(&step->miss, BW_ERROR_TEXT,
                     "the path counts %zu such items, and there are %zu", step->among, among);
    else
        bw_error_set(&step->miss, BW_ERROR_TEXT, "there is no item %s%zu; the list has %zu",
                     step->from_end ? "-" : "", step->index, among);
    bw_path_blame(list->path, BW_ERROR_TEXT, &step->miss);
}

static bw_status pick_items(bw_path_walk *walk, bw_step *step, const bw_match *list) {
    range chosen;
    BW_PASS(bw_path_blame(list->path, narrow(walk, step, list->shape, list->items, &chosen),
                          walk->error));
    if (step->pick != BW_PICK_INDEX && step->rank == 0)
        step->picked |= step->pick == BW_PICK_ALL;
    else if (chosen.end == 0 && step->miss.status == BW_OK)
        note_no_item(step, list, chosen.among);
    bw_path path = *list->path;
    bw_match item = *list;
    item.repeated = false;
    item.path = &path;
    for (size_t i = chosen.first; i < chosen.end; i++) {
        item.index = path.index = i;
        item.items = (bw_items){bw_item_at(list->shape, list->items, i), 1};
        bool holds;
        BW_PASS(bw_path_blame(
            &path, bw_condition_holds(walk, step->where, list->shape, item.items.data, &holds),
            walk->error));
        if (!holds)
            continue;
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
            return bw_error_set(error, BW_ERROR_TEXT, "no item of `%s` matches `%s`",
                                bw_excerpt_of(step->name).text, bw_excerpt_of(step->selector).text);
        }
    }
    return BW_OK;
}

bw_status bw_steps_walk(bw_path_walk *walk, bw_step *steps, const bw_type *type, void *root) {
    const bw_shape shape = bw_type_shape(type);
    walk->matches = 0;
    BW_PASS(bw_steps_check(walk->text, steps, type, walk->scratch, walk->error));
    BW_PASS(bw_steps_follow(walk, steps, &shape, root));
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
