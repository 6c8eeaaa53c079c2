/* Checks the value instances that have `-bw-stands-in`, and marks the fields that they name. */
#include "plan/passes.h"

#include <string.h>

static bool is_own_scalar(const expression *node) {
    const field *member = node->kind == EXPR_FIELD ? node->field : NULL;
    return member && operand_at(node, 0)->kind == EXPR_SELF && member->kind == FIELD_SEQ &&
           member->plan->role == ROLE_DATA && !member->plan->condition && !member->selector &&
           member->repeat == REPEAT_NONE && only_case(member)->kind < STORE_USER &&
           !member->plan->padding && !member->plan->is_area;
}

static bool is_held_alike(const field *a, const field *b) {
    const storage *one = only_case(a), *other = only_case(b);
    int64_t sizes[2] = {0, 0};
    (void)constant_of(a->size, &sizes[0]);
    (void)constant_of(b->size, &sizes[1]);
    return one->kind == other->kind && one->bits == other->bits && one->varint == other->varint &&
           a->enumeration == b->enumeration && a->flags == b->flags && sizes[0] == sizes[1] &&
           (!one->encoding || strcmp(one->encoding, other->encoding) == 0);
}

static bool mark_fields(field *instance, const expression *node) {
    if (node->kind == EXPR_CHOOSE)
        return plan_selectors(operand_at(node, 0), instance->owner) &&
               mark_fields(instance, operand_at(node, 1)) &&
               mark_fields(instance, operand_at(node, 2));
    if (!is_own_scalar(node))
        return false;
    node->field->plan->stood_for = true;
    if (!instance->plan->stands_for)
        instance->plan->stands_for = node->field;
    return is_held_alike(node->field, instance->plan->stands_for);
}

static void plan_stand_in(reporter *report, field *instance) {
    const expression *test = instance->plan->condition;
    if (!mark_fields(instance, instance->value) || (test && !plan_selectors(test, instance->owner)))
        report_error(report, instance->name.where,
                     "`-bw-stands-in` needs a value that is one plain field of this type, or a "
                     "choice between such fields of one type, and conditions that use only this "
                     "type's own plain fields");
}

void plan_stand_ins(program *all) {
    EACH_TYPE(owner, all) {
        EACH(field, instance, owner->instances)
            if (instance->stands_in)
                plan_stand_in(all->report, instance);
        EACH(field, member, owner->seq)
            if (member->plan->stood_for && member->plan->selector)
                report_error(all->report, member->name.where,
                             "`%s` chooses a type or a name, so no instance can stand in for it",
                             member->name.id);
    }
}
