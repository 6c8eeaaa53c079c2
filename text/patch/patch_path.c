/* Follows the path of a change through a draft. A selector means the items of the original file, so
 * that one patch does not shift what another names. Only where the original has no such item does
 * it look among what the changes so far have made. */
#include "../scalar/scalar.h"
#include "../shared/lookup.h"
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

static bw_path_walk walk_in(bw_patching *self, bw_arena *scratch) {
    return (bw_path_walk){self->text,         NULL, NULL, self->draft.arena, scratch,
                          &self->fault.error, 0};
}

/* The finder of a list, brought up to date with what has been added. */
static bw_status finder_of(bw_patching *self, bw_node *list, bw_str subject, bw_finder **finder) {
    const bw_path_walk walk = walk_in(self, &self->draft.scratch);
    const bw_shape *shape = list->path.field->shape;
    bw_roster *roster = list->roster;
    BW_PASS(bw_finder_for(&walk, &roster->finders, subject, shape, roster->original, finder));
    while ((*finder)->count < roster->slots.count) {
        const bw_node *added = bw_link_at(roster, (*finder)->count)->node;
        BW_PASS(bw_finder_add(&walk, *finder, shape, added ? added->data : NULL));
    }
    return BW_OK;
}

bw_status bw_patch_alike(bw_patching *self, bw_node *list, void *item, bw_identity identity,
                         bw_found *found) {
    *found = (bw_found){NULL, list->roster->slots.count};
    if (identity.by == BW_BY_PLACE)
        return BW_OK;
    bw_sink_clear(&self->subject);
    bw_write_subject(&self->subject, list->path.field, item, identity);
    const bw_str subject = bw_sink_contents(&self->subject);
    BW_PASS(bw_sink_status(&self->subject, &self->fault.error));
    bw_finder *finder;
    BW_PASS(finder_of(self, list, subject, &finder));
    const bw_path_walk walk = walk_in(self, &self->brief);
    return bw_finder_find(&walk, finder, identity.value, found);
}

/* The path of plain names that a lone `=` compares, or NULL data. */
static bw_str plain_subject(const bw_condition *where) {
    if (!where || where->next || where->group || where->test.accepts != BW_EQUAL ||
        !where->test.subject)
        return (bw_str){NULL, 0};
    bw_str subject = where->test.subject->name;
    for (const bw_step *step = where->test.subject; step; step = step->next) {
        if (step->pick != BW_PICK_FIELD)
            return (bw_str){NULL, 0};
        subject.size = (size_t)(step->name.data - subject.data) + step->name.size;
    }
    return subject;
}

/* Sets `*known` if a finder can tell which slots a selector's condition held for at first. */
static bw_status look_up(bw_patching *self, bw_node *list, bw_step *step, bw_found *found,
                         bool *known) {
    const bw_str subject = plain_subject(step->where);
    bw_finder *finder;
    *known = false;
    if (!subject.data)
        return BW_OK;
    BW_PASS(finder_of(self, list, subject, &finder));
    bw_comparison *test = &step->where->test;
    *found = bw_finder_find_text(finder, test->literal);
    *known = found->count > 0 || !finder->shape;
    if (*known || finder->mixed || finder->shape->kind == BW_KIND_FLOAT)
        return BW_OK;
    bw_scalar_room room = {0};
    const bw_value value = {finder->shape, &room};
    const bw_path_walk walk = walk_in(self, &self->brief);
    *known = bw_scalar_parse(self->text, value, test->literal, &self->brief, NULL) == BW_OK;
    return *known ? bw_finder_find(&walk, finder, value, found) : BW_OK;
}

static bw_status keep_if_holds(bw_patching *self, const bw_node *list, bw_step *step, size_t slot,
                               void *item, bw_list *slots) {
    const bw_path_walk walk = walk_in(self, &self->brief);
    bool holds;
    BW_PASS(bw_condition_holds(&walk, step->where, list->path.field->shape, item, &holds));
    size_t *entry = holds ? bw_list_insert(slots, slots->count, sizeof slot, &self->brief) : &slot;
    if (!entry)
        return bw_out_of_memory(walk.error);
    *entry = slot;
    return BW_OK;
}

/* The slots that a selector picks. With NULL numbers, they run on from `first`. */
typedef struct picked {
    bw_found found;
    size_t first;
} picked;

static size_t picked_at(picked slots, size_t index) {
    return slots.found.numbers ? slots.found.numbers[slots.first + index] : slots.first + index;
}

static picked narrow(const bw_step *step, bw_found found) {
    if (step->pick != BW_PICK_INDEX && step->rank == 0)
        return (picked){found, 0};
    const size_t index = step->rank > 0   ? step->rank - 1
                         : step->from_end ? found.count - step->index
                                          : step->index;
    const bool fits = step->rank > 0 ? found.count == step->among : index < found.count;
    return (picked){{found.numbers, fits}, index};
}

static bw_status pick_originals(bw_patching *self, bw_node *list, bw_step *step, picked *slots) {
    const bw_roster *roster = list->roster;
    bw_found found = {NULL, roster->ends};
    bool known;
    BW_PASS(look_up(self, list, step, &found, &known));
    if (known) {
        found.count = bw_found_below(found, roster->ends);
    } else if (step->where) {
        bw_list holding = {0};
        for (size_t i = 0; i < roster->ends; i++)
            BW_PASS(keep_if_holds(self, list, step, i,
                                  bw_item_at(list->path.field->shape, roster->original, i),
                                  &holding));
        found = (bw_found){holding.items, holding.count};
    }
    *slots = narrow(step, found);
    return BW_OK;
}

/* Without a rank, only an item that was changed or added can pass now and not before. */
static bw_status pick_present(bw_patching *self, bw_node *list, bw_step *step, picked *slots) {
    const bw_roster *roster = list->roster;
    const bool in_order = step->pick == BW_PICK_INDEX || step->rank > 0;
    bw_list holding = {0};
    bw_found found = {NULL, 0};
    bool known = false;
    BW_PASS(in_order ? BW_OK : look_up(self, list, step, &found, &known));
    for (size_t i = bw_found_below(found, roster->ends); i < found.count; i++) {
        const bw_node *node = bw_link_at(roster, found.numbers[i])->node;
        BW_PASS(node->held ? keep_if_holds(self, list, step, node->slot, node->data, &holding)
                           : BW_OK);
    }
    for (const bw_node *node = in_order || holding.count > 0 ? NULL : list->children; node;
         node = node->sibling)
        if (node->held && (node->author != BW_NOBODY || (!known && node->adder != BW_NOBODY)))
            BW_PASS(keep_if_holds(self, list, step, node->slot, node->data, &holding));
    for (size_t slot = bw_link_at(roster, roster->ends)->next; in_order && slot != roster->ends;
         slot = bw_link_at(roster, slot)->next) {
        const bw_node *node = bw_link_at(roster, slot)->node;
        void *item =
            node ? node->data : bw_item_at(list->path.field->shape, roster->original, slot);
        BW_PASS(node && !node->held ? BW_OK
                                    : keep_if_holds(self, list, step, slot, item, &holding));
    }
    *slots = narrow(step, (bw_found){holding.items, holding.count});
    return BW_OK;
}

/* Whether another patch has made a single item stop being what the selector says. */
static bw_status is_outdated(bw_patching *self, const bw_node *node, bw_step *step,
                             bool *outdated) {
    *outdated = node && !node->held;
    if (!node || !node->held || bw_draft_rival(&self->draft, node) == BW_NOBODY)
        return BW_OK;
    const bw_path_walk walk = walk_in(self, &self->brief);
    bool holds;
    BW_PASS(bw_condition_holds(&walk, step->where, node->path.field->shape, node->data, &holds));
    *outdated = !holds;
    return BW_OK;
}

/* Gives BW_ABSENT after a conflict. */
static bw_status pick(const search *way, bw_node *list, bw_step *step, picked *slots) {
    bw_patching *self = way->self;
    const char *name = self->draft.names[BW_FIRST_AUTHOR], *id = list->path.field->id;
    BW_PASS(bw_draft_roster(&self->draft, list, NULL));
    BW_PASS(pick_originals(self, list, step, slots));
    const bw_node *first =
        slots->found.count == 1 ? bw_link_at(list->roster, picked_at(*slots, 0))->node : NULL;
    bool outdated;
    BW_PASS(is_outdated(self, way->many ? NULL : first, step, &outdated));
    picked present = {{NULL, 0}, 0};
    if (list->author != BW_NOBODY && (slots->found.count == 0 || outdated))
        BW_PASS(pick_present(self, list, step, &present));
    if (outdated && first && first->held && present.found.count > 0 && step->rank == 0)
        return bw_patch_misfit(self, "names `%s[%s]`, which another patch has made another record",
                               id, bw_excerpt_of(step->selector).text);
    /* A record may have been put in the place of a removed one, but a patch names its own by
     * `after`. */
    if (present.found.count > 0 && (!outdated || (step->where && step->rank == 0 && way->visit)))
        *slots = present;
    if (way->many || slots->found.count == 1)
        return BW_OK;
    if (slots->found.count > 1)
        return bw_patch_misfit(self, "needs one `%s[%s]`, and %s has %zu", id,
                               bw_excerpt_of(step->selector).text, name, slots->found.count);
    if (step->rank > 0 && step->where)
        return bw_patch_misfit(self, "needs %zu of `%s[%s]`, and %s has another number",
                               step->among, id, bw_excerpt_of(step->selector).text, name);
    return bw_patch_misfit(self, "needs `%s[%s]`, which %s does not have", id,
                           bw_excerpt_of(step->selector).text, name);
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
    picked slots;
    BW_PASS(pick(way, list, step, &slots));
    for (size_t i = 0; i < slots.found.count; i++) {
        bw_node *item;
        BW_PASS(bw_draft_item(&self->draft, list, picked_at(slots, i), &item));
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
    if (!field) {
        way->visited++;
        return bw_patch_drop(self, self->order.value, step->name);
    }
    if (step->pick != BW_PICK_FIELD && (field->repeat == BW_SINGLE || field->role != BW_ROLE_DATA))
        return bw_patch_refuse(self, path, "`%s` takes no `[...]`", field->id);
    BW_PASS(bw_draft_field(&self->draft, node, field, &node));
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
    picked slots;
    BW_PASS(pick(&(search){.self = self}, list, step, &slots));
    return bw_draft_item(&self->draft, list, picked_at(slots, 0), leader);
}
