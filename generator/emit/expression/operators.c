/* Compiles operators. An integer's range is tracked, so that C's own operator is used wherever it
 * cannot overflow, and the runtime's wrapping one elsewhere. */
#include "emit/expression/value.h"

#include <string.h>

static const char *const symbols[] = {
    [EXPR_ADD] = "+",           [EXPR_SUBTRACT] = "-",    [EXPR_MULTIPLY] = "*",
    [EXPR_DIVIDE] = "/",        [EXPR_MODULO] = "%",      [EXPR_SHIFT_LEFT] = "<<",
    [EXPR_SHIFT_RIGHT] = ">>",  [EXPR_BIT_AND] = "&",     [EXPR_BIT_OR] = "|",
    [EXPR_BIT_XOR] = "^",       [EXPR_EQUAL] = "==",      [EXPR_NOT_EQUAL] = "!=",
    [EXPR_LESS] = "<",          [EXPR_LESS_EQUAL] = "<=", [EXPR_GREATER] = ">",
    [EXPR_GREATER_EQUAL] = ">="};

static const value_type signed_type = {.kind = VALUE_INT};
static const value_type unsigned_type = {.kind = VALUE_INT, .is_unsigned = true};
static const value_type real_type = {.kind = VALUE_FLOAT};

static value infix(const scope *at, const char *a, expression_kind kind, const char *b,
                   value_type held) {
    value result = plain_value(TEXT(at->f, "%s %s %s", a, symbols[kind], b), held);
    result.compound = true;
    return result;
}

static value call(const scope *at, const char *name, const char *a, const char *b,
                  value_type held) {
    return plain_value(TEXT(at->f, "%s(%s, %s)", name, a, b), held);
}

static bool is_constant(value number) {
    return number.rank != RANK_UINT64 && number.min == number.max;
}

static bool is_natural(value number) {
    return number.rank == RANK_UINT64 || number.min >= 0;
}

static const char *widened(const scope *at, value number) {
    return number.rank == RANK_INT64 ? operand(at, number)
                                     : TEXT(at->f, "(int64_t)%s", operand(at, number));
}

static const char *unsigned_operand(const scope *at, value number) {
    const bool as_is =
        number.rank == RANK_UINT64 ||
        (is_constant(number) && number.min >= 0 && number.text[0] >= '0' && number.text[0] <= '9');
    return as_is ? operand(at, number) : TEXT(at->f, "(uint64_t)%s", operand(at, number));
}

/* C's operator, whose result is known to lie between the bounds. */
static value bounded(const scope *at, value a, expression_kind kind, value b, int64_t min,
                     int64_t max) {
    const bool small =
        a.rank == RANK_INT && b.rank == RANK_INT && min > INT32_MIN && max <= INT32_MAX;
    value result =
        infix(at, small ? operand(at, a) : widened(at, a), kind, operand(at, b), signed_type);
    result.rank = small ? RANK_INT : RANK_INT64;
    result.min = min;
    result.max = max;
    return result;
}

/* An operation on a `u8` whose other operand keeps the result small, so that it may be signed. */
static value narrowed(const scope *at, value a, expression_kind kind, value b, int64_t max) {
    return integer_value(TEXT(at->f, "(int64_t)(%s %s %s)", unsigned_operand(at, a), symbols[kind],
                              unsigned_operand(at, b)),
                         RANK_INT64, 0, max);
}

static bool is_small_natural(value number) {
    return number.rank != RANK_UINT64 && number.min >= 0;
}

static value wrapping(const scope *at, value a, expression_kind kind, value b) {
    static const char *const names[] = {"bw_add", "bw_subtract", "bw_multiply"};
    /* Bounds within 2^62 are exact enough in double to rule overflow out. */
    const double corners[2][2] = {{(double)a.min, (double)a.max}, {(double)b.min, (double)b.max}};
    bool safe = a.rank != RANK_UINT64 && b.rank != RANK_UINT64;
    int64_t min = INT64_MAX;
    int64_t max = INT64_MIN;
    for (int i = 0; i < 4 && safe; i++) {
        const double x = corners[0][i / 2];
        const double y = corners[1][i % 2];
        const double estimate = kind == EXPR_ADD ? x + y : kind == EXPR_SUBTRACT ? x - y : x * y;
        safe = estimate > -0x1p62 && estimate < 0x1p62;
        const int64_t left = i / 2 ? a.max : a.min;
        const int64_t right = i % 2 ? b.max : b.min;
        const int64_t exact = !safe                   ? 0
                              : kind == EXPR_ADD      ? left + right
                              : kind == EXPR_SUBTRACT ? left - right
                                                      : left * right;
        min = exact < min ? exact : min;
        max = exact > max ? exact : max;
    }
    if (safe)
        return bounded(at, a, kind, b, min, max);
    if (kind != EXPR_SUBTRACT && (a.rank == RANK_UINT64 || b.rank == RANK_UINT64))
        return infix(at, unsigned_operand(at, a), kind, unsigned_operand(at, b), unsigned_type);
    return call(at, names[kind - EXPR_ADD], as_int64(at, a), as_int64(at, b), signed_type);
}

/* One operand is a `u8`, and the other may be negative. */
static value divide_mixed(scope *at, value a, expression_kind kind, value b) {
    a = stable(at, a);
    b = stable(at, b);
    const value quotient =
        call(at, a.rank == RANK_UINT64 ? "bw_divide_unsigned" : "bw_divide_by_unsigned", a.text,
             b.text, signed_type);
    if (kind == EXPR_DIVIDE)
        return quotient;
    const value rest = wrapping(at, a, EXPR_SUBTRACT, wrapping(at, quotient, EXPR_MULTIPLY, b));
    return b.rank == RANK_UINT64 ? plain_value(as_uint64(at, rest), unsigned_type) : rest;
}

static value divide(scope *at, value a, expression_kind kind, value b, bool has_negative) {
    if (b.rank == RANK_UINT64 || (b.min <= 0 && b.max >= 0)) {
        const bool is_unsigned = b.rank == RANK_UINT64;
        const char *name = function_local(at->f, "t");
        put(at->out, "%sint64_t %s = %s;", is_unsigned ? "u" : "", name, b.text);
        fail_if(at, TEXT(at->f, "%s == 0", name), "bw_division_by_zero(c)");
        b = integer_value(name, is_unsigned ? RANK_UINT64 : RANK_INT64, b.min, b.max);
    }
    if (a.rank == RANK_UINT64 && kind == EXPR_MODULO && is_small_natural(b))
        return narrowed(at, a, kind, b, b.max);
    if ((a.rank == RANK_UINT64) != (b.rank == RANK_UINT64) && has_negative)
        return divide_mixed(at, a, kind, b);
    if (a.rank == RANK_UINT64 || b.rank == RANK_UINT64)
        return infix(at, unsigned_operand(at, a), kind, unsigned_operand(at, b), unsigned_type);
    if (is_natural(a) && is_natural(b))
        return bounded(at, a, kind, b, 0,
                       kind == EXPR_MODULO && b.max < a.max ? b.max
                       : kind == EXPR_DIVIDE && b.min > 0   ? a.max / b.min
                                                            : a.max);
    value result =
        call(at, kind == EXPR_DIVIDE ? "bw_divide" : "bw_modulo", a.text, b.text, signed_type);
    if (kind == EXPR_MODULO && is_natural(b)) {
        result.min = 0;
        result.max = b.max;
    }
    return result;
}

static value shift(const scope *at, value a, expression_kind kind, value b) {
    const bool left = kind == EXPR_SHIFT_LEFT;
    const bool in_range = b.rank != RANK_UINT64 && b.min >= 0 && b.max < 63;
    if (in_range && a.rank == RANK_UINT64)
        return infix(at, operand(at, a), kind, operand(at, b), unsigned_type);
    if (in_range && a.min >= 0 && (!left || a.max <= INT64_MAX >> b.max)) {
        b.rank = b.max < 31 ? b.rank : RANK_INT64;
        return bounded(at, a, kind, b, 0, left ? a.max << b.max : a.max >> b.min);
    }
    const char *count = as_int64(at, b);
    if (a.rank == RANK_UINT64)
        return call(at, left ? "bw_shift_left" : "bw_shift_right_unsigned", a.text, count,
                    unsigned_type);
    if (!left)
        return call(at, "bw_shift_right", a.text, count, signed_type);
    return plain_value(TEXT(at->f, "bw_signed(bw_shift_left(%s, %s))", as_uint64(at, a), count),
                       signed_type);
}

static value bitwise(const scope *at, value a, expression_kind kind, value b) {
    const bool wide = a.rank == RANK_UINT64 || b.rank == RANK_UINT64;
    if (wide && kind == EXPR_BIT_AND && (is_small_natural(a) || is_small_natural(b)))
        return narrowed(at, a, kind, b, is_small_natural(a) ? a.max : b.max);
    if (wide)
        return infix(at, unsigned_operand(at, a), kind, unsigned_operand(at, b), unsigned_type);
    if (kind == EXPR_BIT_AND && (a.min >= 0 || b.min >= 0))
        return bounded(at, a, kind, b, 0,
                       b.min < 0 || (a.min >= 0 && a.max < b.max) ? a.max : b.max);
    if (a.min < 0 || b.min < 0)
        return bounded(at, a, kind, b, INT64_MIN, INT64_MAX);
    int64_t ones = 0;
    while (ones < a.max || ones < b.max)
        ones = ones * 2 + 1;
    /* Compilers take `2 ^ 8` for a mistaken power. */
    if (kind == EXPR_BIT_XOR && is_constant(a))
        a.rank = RANK_UINT32;
    return bounded(at, a, kind, b, 0, ones);
}

static value real_arithmetic(scope *at, value a, expression_kind kind, value b) {
    const char *x = a.type.kind == VALUE_FLOAT ? operand(at, a) : convert(at, a, real_type);
    const char *y = b.type.kind == VALUE_FLOAT ? operand(at, b) : convert(at, b, real_type);
    /* C would round the result of two `f4` members to a float. */
    if (kind <= EXPR_MULTIPLY && a.type.kind == b.type.kind)
        x = TEXT(at->f, "(double)%s", x);
    if (kind != EXPR_DIVIDE && kind != EXPR_MODULO)
        return infix(at, x, kind, y, real_type);
    const value result = new_variable(at, real_type);
    attempt(at, TEXT(at->f, "bw_real_%s(c, %s, %s, &%s)", kind == EXPR_DIVIDE ? "divide" : "modulo",
                     x, y, result.text));
    return result;
}

static value compare_integers(const scope *at, value a, expression_kind relation, value b,
                              value_type held) {
    const bool wide = a.rank == RANK_UINT64 || b.rank == RANK_UINT64;
    if (wide && is_natural(a) && is_natural(b))
        return infix(at, unsigned_operand(at, a), relation, unsigned_operand(at, b), held);
    if (a.rank == RANK_UINT64)
        return infix(at, call(at, "bw_compare_mixed", a.text, b.text, held).text, relation, "0",
                     held);
    if (b.rank == RANK_UINT64)
        return infix(at, "0", relation, call(at, "bw_compare_mixed", b.text, a.text, held).text,
                     held);
    const value other = a.rank == RANK_UINT32 ? b : a;
    const bool mixed = (a.rank == RANK_UINT32 || b.rank == RANK_UINT32) && other.rank == RANK_INT &&
                       !(is_constant(other) && other.min >= 0);
    return infix(at, mixed ? widened(at, a) : operand(at, a), relation,
                 mixed ? widened(at, b) : operand(at, b), held);
}

static bool extends_ascii(const char *encoding) {
    static const char *const families[] = {"Big5",   "CP9",       "EUC-",      "GB",
                                           "IBM437", "IBM8",      "ISO-8859-", "KOI8",
                                           "SJIS",   "Shift_JIS", "windows-"};
    for (size_t i = 0; encoding && i < sizeof families / sizeof *families; i++)
        if (strncmp(encoding, families[i], strlen(families[i])) == 0)
            return true;
    return false;
}

value compare(scope *at, expression_kind relation, value a, value b) {
    const value_type held = {.kind = VALUE_BOOL};
    /* A tag or a name is matched without iconv, and a bad byte in it is then no error. */
    const bool as_stored =
        (relation == EXPR_EQUAL || relation == EXPR_NOT_EQUAL) &&
        ((a.ascii && extends_ascii(b.encoding)) || (b.ascii && extends_ascii(a.encoding)));
    if (!as_stored) {
        a = readable(at, a);
        b = readable(at, b);
    }
    if (a.type.kind == VALUE_ANY || (a.type.kind == VALUE_ARRAY && b.type.kind == VALUE_BYTES))
        a = plain_value(convert(at, a, b.type), b.type);
    else if (b.type.kind == VALUE_ANY || b.type.kind == VALUE_ARRAY)
        b = plain_value(convert(at, b, a.type), a.type);
    const char *order = NULL;
    if (a.type.kind == VALUE_STRING)
        order = TEXT(at->f, "bw_compare(bw_as_bytes(%s), bw_as_bytes(%s))", a.text, b.text);
    else if (a.type.kind == VALUE_BYTES)
        order = TEXT(at->f, "bw_compare(%s, %s)", a.text, b.text);
    if (order)
        return infix(at, order, relation, "0", held);
    if (a.type.kind == VALUE_FLOAT || b.type.kind == VALUE_FLOAT) {
        value result = real_arithmetic(at, a, relation, b);
        result.type = held;
        return result;
    }
    if (a.type.kind == VALUE_INT || a.type.kind == VALUE_ENUM)
        return compare_integers(at, a, relation, b, held);
    return infix(at, operand(at, a), relation, operand(at, b), held);
}

static value unary(scope *at, const expression *node, value a) {
    if (node->kind == EXPR_NOT || a.type.kind == VALUE_FLOAT) {
        value result = plain_value(
            TEXT(at->f, "%s%s", node->kind == EXPR_NOT ? "!" : "-", operand(at, a)), node->type);
        result.compound = true;
        return result;
    }
    if (node->kind == EXPR_NEGATE)
        return wrapping(at, integer_value("0", RANK_INT, 0, 0), EXPR_SUBTRACT, a);
    if (a.rank == RANK_UINT64)
        return plain_value(TEXT(at->f, "~%s", operand(at, a)), unsigned_type);
    return integer_value(TEXT(at->f, "bw_invert(%s)", a.text), RANK_INT64, ~a.max, ~a.min);
}

static value operate(scope *at, const expression *node) {
    const expression_kind kind = node->kind;
    value (*const operand_of)(scope *, const expression *) =
        kind >= EXPR_EQUAL ? compile_stored : compile;
    const value a = operand_of(at, node->operands.items[0]);
    if (kind <= EXPR_NOT)
        return unary(at, node, a);
    const value b = operand_of(at, node->operands.items[1]);
    if (kind >= EXPR_EQUAL)
        return compare(at, kind, a, b);
    if (node->type.kind == VALUE_STRING) {
        const value result = new_variable(at, node->type);
        attempt(at, TEXT(at->f, "bw_join(c, %s, %s, &%s)", a.text, b.text, result.text));
        return result;
    }
    if (node->type.kind == VALUE_FLOAT)
        return real_arithmetic(at, a, kind, b);
    if (kind <= EXPR_MULTIPLY)
        return wrapping(at, a, kind, b);
    if (kind <= EXPR_MODULO)
        return divide(at, a, kind, b,
                      node->operands.items[0]->type.may_be_negative ||
                          node->operands.items[1]->type.may_be_negative);
    return kind <= EXPR_SHIFT_RIGHT ? shift(at, a, kind, b) : bitwise(at, a, kind, b);
}

value compile_arithmetic(scope *at, const expression *node) {
    const value result = operate(at, node);
    return result.rank == RANK_UINT64 && node->type.may_be_negative
               ? plain_value(as_int64(at, result), node->type)
               : result;
}
