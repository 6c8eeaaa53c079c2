/* Follows the path of a change through a draft. */
#include "../common/lookup.h"
#include "patching.h"

#include <bytewright/show.h>

#include <stdarg.h>

typedef struct search {
    bw_patching *self;
    bw_node_visitor visit;
    bool many; /* it may name several items, and passes over those that lack the rest of it */
    size_t visited;
} search;

bw_status bw_patch_misfit(bw_patching *self, const char *format, ...) {
    char words[sizeof(bw_error)];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    bw_draft *draft = &self->draft;
    bw_sink *out = &draft->conflicts.out;
    draft->conflicts.count++;
    draft->unsettled += draft->favour != BW_FAVOUR_OURS;
    bw_show_text(out, self->order.path->text);
    bw_sink_text(out, ": conflict: ");
    bw_show_text(out, bw_str_from(draft->names[draft->author]));
    bw_sink_char(out, ' ');
    bw_show_text(out, bw_str_from(words));
    BW_PASS(bw_line_end(&draft->conflicts, ""));
    return BW_ABSENT;
}

/* A change inside a record that another patch removes. With their favour, the record stays. */
static bw_status enter_removed(bw_patching *self, bw_node *item) {
    bw_draft *draft = &self->draft;
    if (item->remover == draft->author)
        return bw_patch_refuse(self, self->order.path, "this patch has removed that record");
    BW_PASS(bw_conflict_in_words(draft, &item->path, item->remover, draft->author,
                                 "disagree: the first removes this, and the second changes it"));
    item->held = draft->favour == BW_FAVOUR_THEIRS;
    item->remover = item->held ? BW_NOBODY : item->remover;
    return item->held ? BW_OK : BW_ABSENT;
}

static bw_status follow(search *way, bw_node *node, bw_step *step);

static bw_status follow_items(search *way, bw_node *list, bw_step *step) {
    bw_patching *self = way->self;
    const bw_order *order = &self->order;
    const bw_field *field = list->path.field;
    if (self->foreign && order->verb == BW_VERB_SET && field->repeat == BW_ARRAY &&
        step->pick == BW_PICK_INDEX && !step->from_end && step->index >= field->count) {
        way->visited++;
        return bw_patch_drop(self, order->value, order->path->text);
    }
    bw_picked slots;
    BW_PASS(bw_patch_pick(self, list, step, way->many, &slots));
    for (size_t i = 0; i < slots.found.count; i++) {
        bw_node *item;
        BW_PASS(bw_draft_item(&self->draft, list, bw_picked_at(slots, i), &item));
        const bool is_entered = step->next || order->verb == BW_VERB_SET;
        if (!item->held && is_entered && way->many)
            continue;
        BW_PASS(item->held || !is_entered ? BW_OK : enter_removed(self, item));
        BW_PASS(follow(way, item, step->next));
    }
    return BW_OK;
}

static bool some_case_has(bw_text *text, const bw_shape *shape, bw_str name) {
    for (size_t i = 0; i < shape->case_count; i++)
        if (shape->cases[i].shape->type && bw_field_find(text, shape->cases[i].shape->type, name))
            return true;
    return false;
}

static bw_status lacks(const search *way, const bw_node *node, bw_str part) {
    bw_draft *draft = &way->self->draft;
    const size_t rival = node->stored ? bw_draft_rival(draft, node) : BW_NOBODY;
    return way->many ? BW_OK
                     : bw_patch_misfit(way->self, "needs `%s` in `%s`, which %s does not have",
                                       bw_excerpt_of(part).text, node->path.field->id,
                                       draft->names[rival ? rival : BW_FIRST_AUTHOR]);
}

static bw_status follow(search *way, bw_node *node, bw_step *step) {
    bw_patching *self = way->self;
    const bw_piece *path = self->order.path;
    if (!step) {
        way->visited++;
        return way->visit(self, node);
    }
    const bw_value owner = bw_node_value(&self->draft, node);
    const bool is_struct = node->held && bw_holds_struct(owner);
    const bw_field *field =
        is_struct ? bw_field_find(self->text, owner.shape->type, step->name) : NULL;
    if (!field && node->parent &&
        (!node->held || some_case_has(self->text, node->path.field->shape, step->name)))
        return lacks(way, node, step->name);
    if (!is_struct)
        return bw_patch_refuse(self, path, "`%s` is a %s, with no field `%s`", node->path.field->id,
                               owner.data ? "single value" : "list",
                               bw_excerpt_of(step->name).text);
    BW_PASS(bw_patch_field(self, owner.shape->type, step->name, path, &field));
    if (!field && (!node->parent || self->order.verb != BW_VERB_SET))
        return bw_field_unknown(owner.shape->type, step->name, &self->fault.error);
    if (!field || field->role == BW_ROLE_COMPUTED) {
        way->visited++;
        return field ? BW_OK : bw_patch_drop(self, self->order.value, step->name);
    }
    if (step->pick != BW_PICK_FIELD &&
        (field->repeat == BW_SINGLE || !(bw_is_data(field) || (field->flags & BW_FIELD_HOLED))))
        return bw_patch_refuse(self, path, "`%s` takes no `[...]`", field->id);
    if (bw_is_stand_in(field)) {
        const bw_field *stand_in = field;
        bw_error misfit;
        field = bw_stands_for(owner.shape->type, stand_in, owner.data);
        if (!field && way->many)
            return BW_OK;
        if (!field) {
            (void)bw_stand_in_misfit(owner.shape->type, stand_in, owner.data, &misfit);
            return bw_patch_misfit(self, "does not fit: %s", misfit.message);
        }
    }
    BW_PASS(bw_draft_field(&self->draft, node, field, &node));
    bw_items seen;
    if (field->role == BW_ROLE_VIEW && !node->held &&
        bw_field_get(field, owner.data, &seen, self->draft.arena, NULL) == BW_OK)
        return bw_patch_refuse(
            self, path,
            "`%s` is a view of other bytes; change it with `set`, and make a patch of the result",
            field->id);
    if (step->pick == BW_PICK_FIELD)
        return follow(way, node, step->next);
    return node->held ? follow_items(way, node, step) : lacks(way, node, bw_str_from("items"));
}

/* One format may be another inside a container. Then paths have a first step more, or less. */
static bw_status fit_start(bw_patching *self, bw_step **steps) {
    const bw_type *root = self->draft.root_shape.type;
    bw_step *first = *steps;
    if (!self->foreign || bw_field_find(self->text, root, first->name))
        return BW_OK;
    if (first->pick == BW_PICK_FIELD && first->next &&
        bw_field_find(self->text, root, first->next->name)) {
        *steps = first->next;
        return BW_OK;
    }
    const bw_field *holder = bw_field_holder(root, first->name);
    if (!holder || holder->repeat != BW_SINGLE)
        return BW_OK;
    *steps = bw_arena_alloc(&self->brief, sizeof **steps);
    if (!*steps)
        return bw_out_of_memory(&self->fault.error);
    **steps = (bw_step){.next = first, .name = bw_str_from(holder->id)};
    return BW_OK;
}

bw_status bw_patch_visit(bw_patching *self, bw_node_visitor visit) {
    const bw_order *order = &self->order;
    bw_error *error = &self->fault.error;
    bw_step *steps;
    BW_PASS(bw_steps_parse(order->path->text, &steps, &self->brief, error));
    if (!steps)
        return bw_patch_refuse(self, order->path, "this path names no field");
    BW_PASS(fit_start(self, &steps));
    BW_PASS(bw_steps_check(self->text, steps, self->draft.root_shape.type, &self->brief, error));
    search way = {self, visit, bw_steps_pick_many(steps), 0};
    if (way.many && order->verb == BW_VERB_MOVE)
        return bw_patch_refuse(self, order->path, "`move` takes the path of one record");
    BW_PASS(follow(&way, &self->draft.root, steps));
    return way.visited > 0
               ? BW_OK
               : bw_patch_misfit(self, "matches nothing in %s", self->draft.names[BW_FIRST_AUTHOR]);
}

bw_status bw_patch_leader(bw_patching *self, bw_node *list, bw_node **leader) {
    const bw_piece *after = self->order.after;
    bw_error *error = &self->fault.error;
    *leader = NULL;
    BW_PASS(bw_draft_roster(&self->draft, list, NULL));
    if (!after || bw_name_is(after->text, "end"))
        return BW_OK;
    if (bw_name_is(after->text, "start"))
        return bw_draft_item(&self->draft, list, list->roster->ends, leader);
    bw_step *step;
    BW_PASS(bw_patch_blame(self, after, bw_steps_parse(after->text, &step, &self->brief, error)));
    if (!step || step->next || step->pick == BW_PICK_FIELD ||
        bw_field_find(self->text, list->type, step->name) != list->path.field)
        return bw_patch_refuse(self, after,
                               "`after` takes `start`, `end` or an item, as in `%s[0]`",
                               list->path.field->id);
    BW_PASS(bw_patch_blame(self, after,
                           bw_steps_check(self->text, step, list->type, &self->brief, error)));
    bw_picked slots;
    BW_PASS(bw_patch_pick(self, list, step, false, &slots));
    return bw_draft_item(&self->draft, list, bw_picked_at(slots, 0), leader);
}
