/* Finds the members that an expression of a seq may reach before a reader has them: a later field
 * of an ancestor, or the list that is being read. The reader sees zero, or the items so far, and so
 * the writer has to hide the rest. */
#include "plan/passes.h"

/* Notes, in every type that `inner` may lie within, the first field that may hold it. */
static void note_holders(const type *inner, const type *held) {
    EACH(use, site, inner->plan->uses) {
        const field *member = site->member;
        type_plan *plan = member->owner->plan;
        const bool known = plan->holds == held;
        if (member->kind != FIELD_SEQ)
            continue;
        if (!known || member->index < plan->holds_from)
            plan->holds_from = member->index;
        plan->holds = held;
        if (!known)
            note_holders(member->owner, held);
    }
}

typedef struct watcher {
    const visit *at;
    int budget;
} watcher;

static bool may_be_ancestor(const expression *object) {
    while (object->kind != EXPR_PARENT && object->kind != EXPR_ROOT && object->operands.count > 0) {
        if (object->kind == EXPR_FIELD && object->field->kind >= FIELD_VALUE)
            return true;
        object = object->operands.items[0];
    }
    return object->kind == EXPR_PARENT || object->kind == EXPR_ROOT;
}

static bool is_unfinished(const visit *at, const field *member, bool outside, bool direct) {
    const type_plan *holder = member->owner->plan;
    if (!outside)
        return !direct && member == at->member && member->repeat != REPEAT_NONE;
    return holder->holds == at->owner && holder->holds_from <= member->index;
}

/* `outside` says that the node's own object may be an ancestor of the one that is being read. */
static void watch_node(watcher *w, const expression *node, bool outside, bool direct) {
    if (!node || --w->budget < 0)
        return;
    EACH(expression, operand, node->operands)
        watch_node(w, operand, outside, direct);
    if (node->kind != EXPR_FIELD || node->field->owner->schema != w->at->owner->schema)
        return;
    field *member = node->field;
    outside = outside || may_be_ancestor(node->operands.items[0]);
    if (member->kind == FIELD_VALUE) {
        watch_node(w, member->plan->condition, outside, false);
        watch_node(w, member->value, outside, false);
    } else if (member->kind == FIELD_SEQ && is_unfinished(w->at, member, outside, direct) &&
               (member->repeat != REPEAT_NONE || member->value_type.kind < VALUE_OBJECT)) {
        member->plan->watched = member->owner->schema->plan->watches = true;
    }
}

static bool note_watched(const visit *at, expression *node) {
    enum { BUDGET = 2000 };
    if (at->when == WHILE_READING)
        watch_node(&(watcher){at, BUDGET}, node, false, true);
    return false;
}

void plan_watches(program *all) {
    EACH_TYPE(owner, all) {
        note_holders(owner, owner);
        visit_type(all, owner, note_watched);
        EACH(field, member, owner->instances)
            owner->schema->plan->watches |= member->plan->captures;
    }
}
