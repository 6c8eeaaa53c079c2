/* Works with values: constants are worked out, and the rest becomes schema text. */
#include "from_c/struct_builder.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_TEXT = 2000 };

c_value c_constant(const c_unit *unit, int64_t number) {
    return (c_value){
        .constant = true, .number = number, .text = C_TEXT_OF(unit, "%" PRId64, number)};
}

c_value c_unknown(const c_problem *problem) {
    return (c_value){.text = "0", .problem = problem};
}

static const char *enclosed(const c_unit *unit, c_value value) {
    return value.compound ? C_TEXT_OF(unit, "(%s)", value.text) : value.text;
}

static c_value truth(const c_unit *unit, bool holds) {
    c_value value = c_constant(unit, holds);
    value.kind = C_TRUTH;
    value.text = holds ? "true" : "false";
    return value;
}

c_value c_as_whole(const c_unit *unit, c_value value) {
    if (value.kind == C_TEXT && !value.problem)
        return c_unknown(
            c_new_problem(unit, unit->reading, "this is text, and a number is needed"));
    if (value.kind != C_TRUTH || value.problem)
        return value;
    return value.constant ? c_constant(unit, value.number)
                          : (c_value){.text = C_TEXT_OF(unit, "%s.to_i", enclosed(unit, value))};
}

c_value c_as_truth(const c_unit *unit, c_value value) {
    return value.kind == C_TRUTH ? value : c_combine(unit, value, "!=", c_constant(unit, 0));
}

c_value c_not(const c_unit *unit, c_value value) {
    if (value.kind == C_WHOLE)
        return c_combine(unit, value, "==", c_constant(unit, 0));
    if (value.constant || value.problem)
        return value.problem ? value : truth(unit, !value.number);
    return (c_value){C_TRUTH, .compound = true,
                     .text = C_TEXT_OF(unit, "not %s", enclosed(unit, value))};
}

static c_value out_of_range(const c_unit *unit, const char *sign) {
    return c_unknown(
        c_new_problem(unit, unit->reading, "the right side of `%s` is out of range", sign));
}

static c_value fold(const c_unit *unit, int64_t left, const char *sign, int64_t right) {
    const uint64_t a = (uint64_t)left, b = (uint64_t)right;
    const bool shifts = sign[1] == sign[0] && sign[0] != '=';
    if (shifts && b > 63)
        return out_of_range(unit, sign);
    if (!shifts && strchr("<>=!", *sign))
        return truth(unit, left == right ? *sign != '!' && sign[1] == '='
                                         : *sign == '!' || *sign == (left < right ? '<' : '>'));
    switch (*sign) {
    case '|': return c_constant(unit, (int64_t)(a | b));
    case '^': return c_constant(unit, (int64_t)(a ^ b));
    case '&': return c_constant(unit, (int64_t)(a & b));
    case '<': return c_constant(unit, (int64_t)(a << b));
    case '>': return c_constant(unit, (int64_t)(left < 0 ? ~(~a >> b) : a >> b));
    case '+': return c_constant(unit, (int64_t)(a + b));
    case '-': return c_constant(unit, (int64_t)(a - b));
    case '*': return c_constant(unit, (int64_t)(a * b));
    default: break;
    }
    return right > 0 ? c_constant(unit, *sign == '/' ? left / right : left % right)
                     : out_of_range(unit, sign);
}

static c_value join(const c_unit *unit, c_value left, const char *sign, c_value right) {
    if (strlen(left.text) + strlen(right.text) > LONGEST_TEXT)
        return c_unknown(c_new_problem(unit, unit->reading, "the expression grows too long here"));
    return (c_value){
        .compound = true,
        .text = C_TEXT_OF(unit, "%s %s %s", enclosed(unit, left), sign, enclosed(unit, right))};
}

static c_value connect(const c_unit *unit, c_value left, bool both, c_value right) {
    left = c_as_truth(unit, left);
    right = c_as_truth(unit, right);
    if (left.constant || right.constant) {
        const c_value known = left.constant ? left : right;
        return known.number != both ? known : left.constant ? right : left;
    }
    c_value value = left.problem    ? left
                    : right.problem ? right
                                    : join(unit, left, both ? "and" : "or", right);
    value.kind = C_TRUTH;
    return value;
}

/* `kind == kind::sword` says more than `kind.to_i == 3`. */
static void use_label(const c_unit *unit, c_value *held, c_value *number) {
    if (!held->labels || !number->constant)
        return;
    EACH(const c_name, label, held->labels->labels) {
        if (label->value == number->number && label->value >= 0) {
            *number = (c_value){.text = C_TEXT_OF(unit, "%s::%s", held->labels->id, label->id)};
            *held = (c_value){.text = held->labelled};
            return;
        }
    }
}

c_value c_combine(const c_unit *unit, c_value left, const char *sign, c_value right) {
    if (strcmp(sign, "&&") == 0 || strcmp(sign, "||") == 0)
        return connect(unit, left, *sign == '&', right);
    const bool equates = strchr("=!", *sign),
               compares = equates || (strchr("<>", *sign) && sign[1] != *sign);
    if (!equates || left.kind != C_TEXT || right.kind != C_TEXT) {
        left = c_as_whole(unit, left);
        right = c_as_whole(unit, right);
    }
    if (left.problem || right.problem)
        return left.problem ? left : right;
    if (left.constant && right.constant)
        return fold(unit, left.number, sign, right.number);
    if ((*sign == '*' || *sign == '+') && (left.constant || right.constant) &&
        (left.constant ? left : right).number == (*sign == '*'))
        return left.constant ? right : left;
    if (equates)
        use_label(unit, &left, &right);
    c_value value = join(unit, left, sign, right);
    value.kind = compares ? C_TRUTH : C_WHOLE;
    return value;
}

c_value c_choose(const c_unit *unit, c_value test, c_value yes, c_value no) {
    test = c_as_truth(unit, test);
    if (test.constant)
        return test.number ? yes : no;
    if (yes.kind != no.kind) {
        yes = c_as_whole(unit, yes);
        no = c_as_whole(unit, no);
    }
    if (yes.problem || no.problem || strcmp(yes.text, no.text) == 0)
        return yes.problem ? yes : no;
    if (test.problem)
        return test;
    c_value value = join(unit, test, "?", yes);
    value.compound = false;
    value = value.problem ? value : join(unit, value, ":", no);
    value.kind = yes.kind;
    return value;
}
