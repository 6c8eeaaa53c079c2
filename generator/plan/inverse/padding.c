/* Finds the bytes that are only there to round something up, or to fill a room. */
#include "plan/inverse/inverse.h"

enum { LARGEST_ROUNDING = 1 << 16 };

/* Whether the writer may change the node when other data changes size. */
static bool follows_data(const expression *node) {
    return node->kind == EXPR_IO_POSITION || node->kind == EXPR_LENGTH ||
           (node->kind == EXPR_FIELD &&
            (node->field->plan->governed || (node->field->plan->solved_bits & 1) ||
             node->field->write));
}

static bool is_from_file(const expression *node) {
    return node->kind == EXPR_FIELD && node->field->kind != FIELD_VALUE;
}

static bool is_stream_size(const expression *node) {
    return node->kind == EXPR_IO_SIZE;
}

static bool rounds(const expression *node) {
    return node->kind == EXPR_DIVIDE || node->kind == EXPR_MODULO || node->kind == EXPR_BIT_AND ||
           node->kind == EXPR_SHIFT_RIGHT;
}

/* Whether the value is a remainder of something that `varies`, or what that leaves of a room. */
static bool is_slack(const expression *node, bool (*varies)(const expression *), int depth) {
    const expression *a = operand_at(node, 0);
    const expression *b = operand_at(node, 1);
    if (depth > 16)
        return false;
    switch (node->kind) {
    case EXPR_FIELD:
        return node->field->kind == FIELD_VALUE && is_slack(node->field->value, varies, depth + 1);
    case EXPR_CAST: return is_slack(a, varies, depth + 1);
    case EXPR_CHOOSE:
        return is_slack(b, varies, depth + 1) || is_slack(operand_at(node, 2), varies, depth + 1) ||
               (b->kind == EXPR_INT && operand_at(node, 2)->kind == EXPR_INT &&
                depends_on(a, rounds) && depends_on(a, varies));
    case EXPR_MODULO: return depends_on(a, varies);
    case EXPR_BIT_AND:
        return (possible_bits(b) < LARGEST_ROUNDING || b->kind == EXPR_SUBTRACT) &&
               depends_on(a, varies);
    case EXPR_ADD:
    case EXPR_MULTIPLY:
        return (is_slack(a, varies, depth + 1) && !depends_on(b, varies)) ||
               (is_slack(b, varies, depth + 1) && !depends_on(a, varies));
    case EXPR_SUBTRACT:
        if (!depends_on(b, varies))
            return is_slack(a, varies, depth + 1);
        return !depends_on(a, is_stream_size) &&
               (!depends_on(a, varies) || depends_on(a, rounds) || is_slack(a, varies, depth + 1));
    default: return false;
    }
}

static bool is_bare_bytes(const field *member) {
    return member->kind == FIELD_SEQ && member->repeat == REPEAT_NONE && member->size &&
           is_plain_bytes(member) && only_case(member)->kind == STORE_BYTES &&
           !member->plan->constant;
}

bool may_be_padding(const field *member) {
    return is_bare_bytes(member) && is_slack(member->size, is_from_file, 0);
}

static bool is_remainder(const expression *node) {
    return (node->kind == EXPR_MODULO || (node->kind == EXPR_BIT_AND && possible_bits(node) % 2)) &&
           depends_on(node, follows_data);
}

static bool may_measure(const expression *node, void *padding) {
    const field *measured = operand_at(node, 0)->field;
    if (node->kind == EXPR_SIZEOF)
        return measured == padding || measured->owner != ((const field *)padding)->owner;
    return node->kind == EXPR_OFFSET || node->kind == EXPR_IO_SIZE ||
           (node->kind == EXPR_FIELD && node->field->write);
}

/* Whether the node may count the padding's own bytes. */
static bool may_include(const expression *node, void *padding) {
    return node->kind == EXPR_IO_SIZE || node->kind == EXPR_IO_EOF ||
           (node->kind == EXPR_FIELD && follows_data(node) &&
            (!is_within(node) || search_expression(node->field->write, may_measure, padding)));
}

/* The tree of a C program may not be told of padding's new size, so no expression may look at it.
 */
void plan_padding(field *member) {
    field_plan *plan = member->plan;
    plan->padding =
        is_bare_bytes(member) && plan->references == 0 && !plan->size &&
        (is_slack(member->size, follows_data, 0) ||
         (!depends_on(member->size, is_from_file) && depends_on(plan->condition, is_remainder)));
    plan->implied = plan->padding && (!member->fallback || member->fallback->kind == EXPR_INT) &&
                    !search_expression(member->size, may_include, member) &&
                    !search_expression(plan->condition, may_include, member);
}
