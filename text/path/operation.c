/* The operators `+=`, `-=`, `*=` and `/=`. */
#include "operation.h"

#include "../scalar/parse_number.h"
#include "../scalar/scalar.h"

#include <bytewright/show.h>

#include <float.h>
#include <math.h>

bw_operation bw_operation_of(char sign, bw_str operand) {
    bw_operation operation = {.sign = sign, .operand = operand};
    bw_whole *whole = &operation.whole;
    operation.is_whole =
        bw_parse_integer(operand, &whole->negative, &whole->magnitude) == BW_PARSED;
    if (operation.is_whole)
        operation.real = whole->negative ? -(double)whole->magnitude : (double)whole->magnitude;
    operation.is_real = operation.is_whole ||
                        (bw_parse_float(operand, &operation.real, sizeof(double)) == BW_PARSED &&
                         isfinite(operation.real));
    return operation;
}

static double compute_real(double value, const bw_operation *operation) {
    switch (operation->sign) {
    case '+': return value + operation->real;
    case '-': return value - operation->real;
    case '*': return value * operation->real;
    default: return value / operation->real;
    }
}

/* False when the result needs more than 64 bits. */
static bool compute_whole(bw_whole *value, char sign, bw_whole operand) {
    const uint64_t left = value->magnitude, right = operand.magnitude;
    if (sign == '*' || sign == '/') {
        value->negative = value->negative != operand.negative;
        if (sign == '*') {
            value->magnitude = left * right;
            return right == 0 || left <= UINT64_MAX / right;
        }
        value->magnitude = left / right + (left % right >= right - left % right);
        return true;
    }
    const bool negative = operand.negative != (sign == '-');
    if (negative == value->negative) {
        value->magnitude = left + right;
        return left <= UINT64_MAX - right;
    }
    *value = left >= right ? (bw_whole){value->negative, left - right}
                           : (bw_whole){negative, right - left};
    return true;
}

/* False when a double cannot count that far. */
static bool scale_whole(bw_whole *value, double exact, const bw_operation *operation) {
    /* The nudge makes 10 * 1.15 the half that it is in decimal. */
    const double result = round(compute_real(exact, operation) * (1 + DBL_EPSILON));
    if (fabs(exact) > 0x1p50 || fabs(result) > 0x1p50)
        return false;
    *value = (bw_whole){result < 0, (uint64_t)fabs(result)};
    return true;
}

static bw_status too_large(bw_error *error) {
    return bw_error_set(error, BW_ERROR_TEXT, "the result is too large to work out or to store");
}

static bw_status apply_to_integer(const bw_operation *operation, bw_value target, bw_error *error) {
    if (!operation->is_whole && (operation->sign == '+' || operation->sign == '-'))
        return bw_error_set(error, BW_ERROR_TEXT, "`%s` is not a whole number, as this field is",
                            bw_excerpt_of(operation->operand).text);
    bw_whole value = bw_whole_of(target);
    if (operation->is_whole ? !compute_whole(&value, operation->sign, operation->whole)
                            : !scale_whole(&value, bw_real_of(target), operation))
        return too_large(error);
    return bw_scalar_set_integer(target, value.negative && value.magnitude > 0, value.magnitude,
                                 error);
}

static bw_status apply_to_flags(bw_text *text, const bw_operation *operation, bw_value target,
                                bw_arena *scratch, bw_error *error) {
    if (operation->sign != '+' && operation->sign != '-')
        return bw_error_set(error, BW_ERROR_TEXT, "flags take `=`, `+=` and `-=` only");
    bw_scalar_room named = {0};
    BW_PASS(bw_scalar_parse(text, (bw_value){target.shape, &named}, operation->operand, scratch,
                            error));
    const uint64_t bits = bw_integer_get(target.shape, target.data);
    const uint64_t mask = bw_integer_get(target.shape, &named);
    bw_integer_set(target.shape, target.data, operation->sign == '+' ? bits | mask : bits & ~mask);
    return BW_OK;
}

bw_status bw_operation_apply(bw_text *text, const bw_operation *operation, bw_value target,
                             bw_arena *scratch, bw_error *error) {
    const bool is_integer = bw_is_integer(target.shape);
    if (is_integer && target.shape->flags)
        return apply_to_flags(text, operation, target, scratch, error);
    if (!is_integer && target.shape->kind != BW_KIND_FLOAT)
        return bw_error_set(error, BW_ERROR_TEXT, "`%c=` needs a field that is a number",
                            operation->sign);
    if (!operation->is_real)
        return bw_error_set(error, BW_ERROR_TEXT, "`%s` is not a number",
                            bw_excerpt_of(operation->operand).text);
    if (operation->sign == '/' && operation->real == 0)
        return bw_error_set(error, BW_ERROR_TEXT, "division by zero");
    if (is_integer)
        return apply_to_integer(operation, target, error);
    const double value = bw_real_of(target), result = compute_real(value, operation);
    if (!isfinite(value))
        return BW_OK;
    return isfinite(result) && bw_real_store(target, result) ? BW_OK : too_large(error);
}
