/* Compares a value with the literal of a condition such as `level>50`. */
#include "../scalar/parse_number.h"
#include "../scalar/scalar.h"
#include "steps.h"

bw_status bw_comparison_read(bw_text *text, bw_comparison *test, const bw_shape *shape,
                             bw_arena *scratch, bw_error *error) {
    const bw_str literal = test->literal;
    bw_whole *whole = &test->whole;
    test->shape = shape;
    test->fits = test->is_whole = test->is_real = false;
    if (bw_is_integer(shape)) {
        const bw_parsed parsed = bw_parse_integer(literal, &whole->negative, &whole->magnitude);
        whole->negative = whole->negative && whole->magnitude > 0;
        test->is_whole = parsed == BW_PARSED;
        test->is_real = (parsed == BW_PARSED_FRACTION || parsed == BW_PARSED_RANGE) &&
                        bw_parse_float(literal, &test->value.real, sizeof(double)) == BW_PARSED;
    }
    if (!test->is_whole && !test->is_real) {
        bw_shape any_length = *shape;
        any_length.fixed_size = 0;
        const bw_value target = {&any_length, &test->value};
        BW_PASS(bw_scalar_parse(text, target, literal, scratch, error));
    }
    test->fits = true;
    return BW_OK;
}

static unsigned order_counts(uint64_t left, uint64_t right) {
    return left == right ? BW_EQUAL : left < right ? BW_LESS : BW_GREATER;
}

static unsigned order_wholes(bw_whole left, bw_whole right) {
    if (left.negative != right.negative)
        return left.negative ? BW_LESS : BW_GREATER;
    return left.negative ? order_counts(right.magnitude, left.magnitude)
                         : order_counts(left.magnitude, right.magnitude);
}

static unsigned order_reals(double left, double right) {
    return left == right  ? BW_EQUAL
           : left < right ? BW_LESS
           : left > right ? BW_GREATER
                          : BW_UNORDERED;
}

static unsigned order_bytes(bw_str left, bw_str right) {
    const size_t shared = left.size < right.size ? left.size : right.size;
    const int order = shared && left.data && right.data ? memcmp(left.data, right.data, shared) : 0;
    return order == 0 ? order_counts(left.size, right.size) : order < 0 ? BW_LESS : BW_GREATER;
}

static unsigned order_of(bw_comparison *test, bw_value value) {
    const bw_value literal = {value.shape, &test->value};
    if (test->is_whole)
        return order_wholes(bw_whole_of(value), test->whole);
    if (test->is_real)
        return order_reals(bw_real_of(value), test->value.real);
    if (bw_same_bytes(bw_scalar_bytes(value), bw_scalar_bytes(literal)))
        return BW_EQUAL;
    if (bw_is_sized(value.shape))
        return order_bytes(bw_scalar_bytes(value), bw_scalar_bytes(literal));
    if (value.shape->kind == BW_KIND_FLOAT)
        return order_reals(bw_real_of(value), bw_real_of(literal));
    return order_wholes(bw_whole_of(value), bw_whole_of(literal));
}

bw_status bw_comparison_test(bw_text *text, bw_comparison *test, bw_value value, bool *holds,
                             bw_arena *scratch, bw_error *error) {
    const bw_status status = test->shape == value.shape
                                 ? BW_OK
                                 : bw_comparison_read(text, test, value.shape, scratch, error);
    *holds = test->fits && (order_of(test, value) & test->accepts) != 0;
    return status == BW_ERROR_TEXT ? BW_OK : status;
}
