/* Tells which bits of an integer expression may be set. */
#include "plan/inverse/inverse.h"

static uint64_t of_member(const field *member) {
    if (member->kind == FIELD_PARAMETER || member->plan->is_union)
        return UINT64_MAX;
    const storage held = plan_widest(member);
    return held.kind == STORE_UNSIGNED || held.kind == STORE_BITS ? UINT64_MAX >> (64 - held.bits)
                                                                  : UINT64_MAX;
}

static uint64_t bits_in(const expression *node, int *budget) {
    const expression *a = operand_at(node, 0);
    const expression *b = operand_at(node, 1);
    int64_t by = -1;
    if (--*budget < 0)
        return UINT64_MAX;
    switch (node->kind) {
    case EXPR_INT: return node->integer;
    case EXPR_INVERT: return a->kind == EXPR_INT ? ~a->integer : UINT64_MAX;
    case EXPR_FIELD:
        return node->field->kind == FIELD_VALUE ? bits_in(node->field->value, budget)
                                                : of_member(node->field);
    case EXPR_SUBSCRIPT: return a->kind == EXPR_FIELD ? bits_in(a, budget) : UINT64_MAX;
    case EXPR_CAST:
    case EXPR_TO_INT: return a->type.kind == VALUE_BOOL ? 1 : bits_in(a, budget);
    case EXPR_CHOOSE: return bits_in(b, budget) | bits_in(operand_at(node, 2), budget);
    case EXPR_BIT_AND: return bits_in(a, budget) & bits_in(b, budget);
    case EXPR_BIT_OR:
    case EXPR_BIT_XOR:
    case EXPR_ADD: {
        const uint64_t left = bits_in(a, budget);
        const uint64_t right = bits_in(b, budget);
        return node->kind == EXPR_ADD && (left & right) ? UINT64_MAX : left | right;
    }
    case EXPR_MULTIPLY:
        a = constant_of(b, &by) || !constant_of(a, &by) ? a : b;
        return by > 0 && (by & (by - 1)) == 0 ? bits_in(a, budget) * (uint64_t)by : UINT64_MAX;
    case EXPR_SHIFT_LEFT:
    case EXPR_SHIFT_RIGHT: {
        const uint64_t bits = bits_in(a, budget);
        if (!constant_of(b, &by) || by < 0 || by > 63)
            return UINT64_MAX;
        if (node->kind == EXPR_SHIFT_LEFT)
            return bits << by;
        return bits > INT64_MAX && !a->type.is_unsigned ? UINT64_MAX : bits >> by;
    }
    default: return UINT64_MAX;
    }
}

uint64_t possible_bits(const expression *node) {
    int budget = 400;
    return bits_in(node, &budget);
}
