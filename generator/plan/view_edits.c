/* Plans how the writer knows of two edits that a view's bytes do not show: one of its shape, and
 * one of the numbers that its extent follows from. */
#include "plan/passes.h"

enum { EXTENT_BUDGET = 200 };

bool plan_case_has_shape(const field *member, const storage *store) {
    const type *used = type_read(member, store);
    return used ? used->plan->has_shape : store->kind == STORE_BYTES || store->kind == STORE_STRING;
}

bool plan_items_have_shape(const field *member) {
    bool any = member->plan->is_union;
    EACH(storage, store, member->cases)
        any = any || plan_case_has_shape(member, store);
    return any && !member->plan->is_area;
}

bool plan_has_shape(const field *member) {
    return member->plan->held == HELD_LIST || plan_items_have_shape(member);
}

static bool note_shape(type *owner, field *member, storage *store) {
    return raise_flag(&owner->plan->has_shape,
                      member->kind == FIELD_SEQ && plan_case_has_shape(member, store));
}

/* Whether the object is there, with no check, while the type that names it is read. */
static bool is_at_hand(const expression *node, const schema *from) {
    const expression *object = operand_at(node, 0);
    if (node->type.kind != VALUE_OBJECT)
        return false;
    if (node->kind == EXPR_SELF || object == node)
        return true;
    if (!is_at_hand(object, from))
        return false;
    const type *holder = object->type.type;
    if (node->kind == EXPR_ROOT || node->kind == EXPR_PARENT)
        return holder->schema == from &&
               (node->kind == EXPR_ROOT || !holder->plan->parent_nullable);
    const field *member = node->kind == EXPR_FIELD ? node->field : NULL;
    return member && member->kind == FIELD_SEQ && !member->plan->condition && !member->selector &&
           !member->plan->cases->indirect;
}

static bool is_stored_number(const expression *node, const schema *from) {
    const field *member = node->field;
    const value_kind kind = node->type.kind;
    return (kind == VALUE_INT || kind == VALUE_BOOL || kind == VALUE_ENUM) &&
           (member->kind == FIELD_SEQ || member->kind == FIELD_PARAMETER) &&
           !member->plan->is_union && is_at_hand(operand_at(node, 0), from);
}

static void add_extent(pool *memory, const field *view, expression *node, int *budget) {
    field_plan *plan = view->plan;
    if (!node)
        return;
    if (--*budget >= 0 && node->kind != EXPR_FIELD) {
        EACH(expression, operand, node->operands)
            add_extent(memory, view, operand, budget);
    } else if (*budget >= 0 && node->field->kind == FIELD_VALUE) {
        add_extent(memory, view, expand_instance(memory, node), budget);
    } else if (*budget >= 0 && is_stored_number(node, view->owner->schema)) {
        PUSH(memory, plan->extent, node);
    } else {
        plan->extent_hidden = true;
    }
}

static void plan_extent(pool *memory, field *view) {
    field_plan *plan = view->plan;
    expression *count = view->repeat == REPEAT_COUNT ? view->repeat_by : NULL;
    int budget = EXTENT_BUDGET;
    add_extent(memory, view, view->size, &budget);
    add_extent(memory, view, count, &budget);
    EACH(storage, store, view->cases)
        EACH(expression, argument, store->arguments)
            add_extent(memory, view, view->item_bits < 0 && !view->size ? argument : NULL, &budget);
    const governor *rule = plan->extent.count == 1 && (view->size || count)
                               ? plan_invert(memory, view, view->size ? view->size : count)
                               : NULL;
    plan->extent_rises = rule && rule->times > 0;
}

void plan_view_edits(program *all) {
    EACH_TYPE(owner, all) {
        EACH(field, member, owner->seq)
            owner->plan->has_shape |= member->plan->optional || plan_has_shape(member);
        EACH(field, member, owner->instances)
            if (member->plan->sized_by_data)
                plan_extent(all->memory, member);
    }
    propagate(all, note_shape);
}
