/* Finds the value instances whose results are worth remembering, and safe to. */
#include "plan/inverse/inverse.h"

enum { MOST_INSTANCES = 32 };

typedef struct survey {
    pool *memory;
    const field *instance;
    VECTOR(const field) seen;
    bool recurs, unsteady;
} survey;

static bool is_finished_item(const expression *node) {
    const expression *list = operand_at(node, 0);
    return node->kind == EXPR_SUBSCRIPT && list->kind == EXPR_FIELD &&
           list->field->kind == FIELD_SEQ && list->field->plan->held == HELD_LIST;
}

static void survey_node(survey *found, const expression *node);

static void survey_instance(survey *found, const field *instance) {
    found->recurs |= instance == found->instance && found->seen.count > 0;
    EACH(const field, earlier, found->seen)
        if (earlier == instance)
            return;
    PUSH(found->memory, found->seen, instance);
    found->unsteady |= found->seen.count > MOST_INSTANCES;
    survey_node(found, instance->plan->condition);
    survey_node(found, instance->value);
}

/* What a stream gives changes as it is read, and so does a member that is watched. An item that a
 * list has is complete. */
static void survey_node(survey *found, const expression *node) {
    if (!node || found->unsteady)
        return;
    if (is_finished_item(node)) {
        survey_node(found, operand_at(operand_at(node, 0), 0));
        survey_node(found, operand_at(node, 1));
        return;
    }
    const field *member = node->kind == EXPR_FIELD ? node->field : NULL;
    if (member && member->kind == FIELD_VALUE)
        survey_instance(found, member);
    found->unsteady |=
        node->kind == EXPR_IO ||
        (member && (member->kind == FIELD_POSITIONED ||
                    (member->plan->watched && !is_finished_item(operand_at(node, 0)))));
    EACH(expression, operand, node->operands)
        survey_node(found, operand);
}

/* A writer has to see at once what its own corrections do to an expression. */
static bool may_be_solved(pool *memory, const field *instance) {
    for (inverting how = INVERT_LINEAR; how <= INVERT_INSTANCE; how++) {
        const inverses found = inverses_of(memory, instance->value, how);
        EACH(governor, rule, found.all)
            if (!rule->tied)
                return true;
    }
    return false;
}

static bool is_worth_remembering(pool *memory, const field *instance) {
    const value_kind kind = instance->value_type.kind;
    survey found = {.memory = memory, .instance = instance};
    if (kind != VALUE_INT && kind != VALUE_FLOAT && kind != VALUE_BOOL && kind != VALUE_ENUM)
        return false;
    survey_instance(&found, instance);
    const bool goes_through_list =
        mentions(instance->value, EXPR_MIN) || mentions(instance->value, EXPR_MAX);
    return (found.recurs || goes_through_list) && !found.unsteady &&
           !may_be_solved(memory, instance);
}

void plan_memos(program *all) {
    EACH_TYPE(owner, all)
        EACH(field, instance, owner->instances)
            instance->plan->remembered =
                instance->kind == FIELD_VALUE && is_worth_remembering(all->memory, instance);
}
