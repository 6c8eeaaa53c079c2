/* Finds the value that ends each `-bw-sentinel` list. Where the terminator is that value alone, the
 * reader looks for it before each item, and the items' other fields stop being optional. */
#include "plan/passes.h"

static bool is_literal(const expression *node) {
    return node->kind == EXPR_INT || node->kind == EXPR_LABEL;
}

static uint64_t value_of(const expression *literal) {
    return literal->kind == EXPR_LABEL ? literal->label->value : literal->integer;
}

static bool is_whole_integer(const field *member) {
    return !member->selector && only_case(member)->kind <= STORE_SIGNED;
}

static bool is_field_of(const expression *node, expression_kind object) {
    return node->kind == EXPR_FIELD && node->field->kind == FIELD_SEQ &&
           node->operands.items[0]->kind == object;
}

static bool fits(const expression *literal, const storage *store) {
    const uint64_t bias = store->kind == STORE_SIGNED ? (uint64_t)1 << (store->bits - 1) : 0;
    return !store->varint && (store->bits == 64 || (value_of(literal) + bias) >> store->bits == 0);
}

/* Whether the condition holds for every item but the terminator. */
static bool excludes_ending(const expression *condition, const field_plan *list) {
    if (!condition || (condition->kind != EXPR_NOT_EQUAL && condition->kind != EXPR_GREATER))
        return false;
    const expression *left = condition->operands.items[0];
    const expression *right = condition->operands.items[1];
    return is_field_of(left, EXPR_SELF) && left->field == list->ending_field && is_literal(right) &&
           value_of(right) == value_of(list->ending) &&
           (condition->kind == EXPR_NOT_EQUAL ||
            (value_of(right) == 0 && only_case(list->ending_field)->kind == STORE_UNSIGNED));
}

static bool holds_only_ending(const field *list) {
    const type *item = only_case(list)->type;
    if (item->schema != list->owner->schema || !only_use(item) ||
        is_delimited(list, only_case(list)) || item->seq.items[0] != list->plan->ending_field ||
        list->plan->ending_field->checks.count > 0 || list->plan->ending_field->plan->condition ||
        item->order_selector)
        return false;
    EACH(field, member, item->plan->fields)
        if (member != list->plan->ending_field && (member->kind == FIELD_SEQ || member->movable) &&
            !excludes_ending(member->plan->condition, list->plan))
            return false;
    return true;
}

static void plan_sentinel(field *list) {
    const expression *until = list->repeat_by;
    field_plan *plan = list->plan;
    if (until->kind != EXPR_EQUAL || list->selector)
        return;
    const size_t side = is_literal(until->operands.items[0]);
    const expression *subject = until->operands.items[side];
    expression *ending = until->operands.items[!side];
    const field *holder = is_field_of(subject, EXPR_ITEM) ? subject->field
                          : subject->kind == EXPR_ITEM    ? list
                                                          : NULL;
    if (!holder || !is_literal(ending) || !is_whole_integer(holder) ||
        !fits(ending, only_case(holder)))
        return;
    plan->ending = ending;
    plan->ending_field = holder == list ? NULL : subject->field;
    plan->bare_terminator = list->checks.count == 0 && !plan->shows_terminator &&
                            only_case(holder)->order != ORDER_COMPUTED &&
                            (holder == list || holds_only_ending(list));
    if (plan->bare_terminator && plan->ending_field)
        EACH(field, member, plan->ending_field->owner->plan->fields)
            if (member->kind == FIELD_SEQ || member->movable)
                member->plan->condition = NULL;
}

static bool note_reach(const visit *at, expression *node) {
    const bool skips = node->kind == EXPR_LENGTH || binds_item(node) || node->kind >= EXPR_SIZEOF;
    for (size_t i = 0; i <= node->operands.count && at->when != WHEN_CHECKING; i++) {
        /* Only the top of an expression has a source, and no node above it to be the reader. */
        const expression *read = i < node->operands.count ? node->operands.items[i] : node;
        const bool counts = read == node ? node->source != NULL : !skips || i > 0;
        if (counts && read->kind == EXPR_FIELD && read->field->owner->schema == at->owner->schema)
            read->field->plan->shows_terminator = true;
    }
    return true;
}

void plan_sentinels(program *all) {
    visit_expressions(all, note_reach);
    EACH_TYPE(owner, all)
        EACH(field, member, owner->plan->fields)
            if (member->sentinel)
                plan_sentinel(member);
}
