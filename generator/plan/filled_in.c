/* Where an instance `CONDITION ? FIELD : OTHER` has `-bw-fills-in`, the field holds the instance's
 * value, and so is no longer optional to later passes. Its `if` still says whether it is read. */
#include "plan/passes.h"

static field *own_field(const expression *node) {
    return node->kind == EXPR_FIELD && operand_at(node, 0)->kind == EXPR_SELF ? node->field : NULL;
}

static bool is_plain_number(const field *member) {
    return member->kind == FIELD_SEQ && member->value_type.kind == VALUE_INT && !member->selector &&
           only_case(member)->kind == STORE_UNSIGNED && !member->write;
}

static bool is_known_before(const expression *node, const field *member) {
    const field *other = own_field(node);
    return node->type.kind == VALUE_INT &&
           (node->kind == EXPR_INT ||
            (other && (other->kind == FIELD_PARAMETER ||
                       (other->kind == FIELD_SEQ && other->index < member->index))));
}

/* A condition on the stream itself may give the instance another answer than it gave the field. */
static field *field_to_fill(const field *instance) {
    const expression *choice = instance->value;
    field *member = choice->kind == EXPR_CHOOSE ? own_field(operand_at(choice, 1)) : NULL;
    return member && is_plain_number(member) && member->plan->condition && !instance->condition &&
                   is_spelt_alike(member->condition, operand_at(choice, 0)) &&
                   !mentions(member->condition, EXPR_IO) &&
                   is_known_before(operand_at(choice, 2), member)
               ? member
               : NULL;
}

static void fill_in(program *all, field *instance) {
    field *member = field_to_fill(instance);
    if (!member) {
        report_error(all->report, instance->value->start,
                     "`-bw-fills-in` needs a value `CONDITION ? FIELD : OTHER`, where FIELD is an "
                     "unsigned integer with `if: CONDITION`, CONDITION has no `_io`, and OTHER is "
                     "a number, a parameter or an earlier field");
        return;
    }
    expression *held = operand_at(instance->value, 1);
    member->plan->condition = NULL;
    member->plan->filled_by = instance;
    member->plan->filling = operand_at(instance->value, 2);
    held->source = instance->value->source;
    instance->value = held;
}

/* Any other use would see a value where Kaitai has none, and so could change what is read. */
static bool refuse_direct_use(const visit *at, expression *node) {
    const field *instance = node->kind == EXPR_FIELD ? node->field->plan->filled_by : NULL;
    if (instance && at->member != instance)
        report_error(at->all->report, node->where, "`%s` may be left out of the file; use `%s`",
                     node->field->name.id, instance->name.id);
    return true;
}

void plan_filled_in(program *all) {
    bool any = false;
    EACH_TYPE(owner, all)
        EACH(field, instance, owner->instances)
            if (instance->fills_in) {
                fill_in(all, instance);
                any = true;
            }
    if (any)
        visit_expressions(all, refuse_direct_use);
}
