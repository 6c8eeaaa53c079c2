/* Undoes one operator at a time, from the top of an expression down to the members in it. */
#include "plan/inverse/inverse.h"

enum { MAX_EXPANSIONS = 32, MAX_STEPS = 400, MAX_FACTOR = 1 << 30 };

static const inverses none = {0};

expression *literal(const inverter *state, uint64_t bits) {
    expression *node = new_expression(state->memory, EXPR_INT, (value_type){.kind = VALUE_INT},
                                      state->whole->where, NULL);
    node->integer = bits;
    return node;
}

expression *operation(const inverter *state, expression *a, expression_kind kind, expression *b) {
    const bool real = a->type.kind == VALUE_FLOAT || (b && b->type.kind == VALUE_FLOAT);
    const bool truth = kind == EXPR_NOT || (kind >= EXPR_EQUAL && kind <= EXPR_OR);
    const value_type result = {.kind = truth                         ? VALUE_BOOL
                                       : real && kind != EXPR_TO_INT ? VALUE_FLOAT
                                                                     : VALUE_INT};
    return b ? new_operation(state->memory, kind, result.kind, a, b)
             : new_expression(state->memory, kind, result, a->where, a);
}

static expression *choice(const inverter *state, expression *test, expression *a, expression *b) {
    expression *node = operation(state, test, EXPR_CHOOSE, a);
    PUSH(state->memory, node->operands, b);
    return node;
}

change *new_change(const inverter *state, change_kind kind, expression *target, expression *value) {
    change *made = POOL_NEW(state->memory, change);
    *made = (change){.kind = kind, .target = target, .value = value};
    if (target)
        made->member = (target->kind == EXPR_SUBSCRIPT ? operand_at(target, 0) : target)->field;
    return made;
}

static bool is_linear(const inverter *state) {
    return state->how <= INVERT_COUNT;
}

/* A view that looks ahead lies within what it measures, and is written by that. */
static bool passes_lookahead(const expression *node) {
    for (; node->operands.count > 0; node = node->operands.items[0])
        if (node->kind == EXPR_FIELD && is_view(node->field) &&
            (!node->field->position || is_volatile(node->field->position)))
            return true;
    return false;
}

/* Whether the node names a member that could be changed. */
static bool is_target(const inverter *state, const expression *node) {
    const bool item = node->kind == EXPR_SUBSCRIPT;
    const expression *named = item ? node->operands.items[0] : node;
    if (named->kind != EXPR_FIELD)
        return false;
    const field *member = named->field;
    if (member->kind == FIELD_PARAMETER)
        return !item && named->operands.items[0]->kind == EXPR_SELF &&
               node->type.kind == VALUE_INT && state->how != INVERT_INSTANCE;
    return member->kind != FIELD_VALUE && !passes_lookahead(node) && !member->write &&
           !member->plan->constant && !member->plan->is_union && !member->sentinel &&
           !(member->flags && is_linear(state)) && item == (member->repeat != REPEAT_NONE);
}

static inverses only_change(const inverter *state, change *store, uint64_t bits) {
    way *only = POOL_NEW(state->memory, way);
    governor *rule = POOL_NEW(state->memory, governor);
    inverses found = none;
    PUSH(state->memory, only->changes, store);
    *rule = (governor){.target = store->target, .member = store->member, .times = 1, .per = 1};
    store->bits = bits;
    PUSH(state->memory, rule->ways, only);
    PUSH(state->memory, found.all, rule);
    return found;
}

/* `text.to_i`, where the text may be decoded from bytes, or a constant part of a field. */
static inverses invert_digits(const inverter *state, expression *node, goal wanted) {
    int64_t radix = 10;
    int64_t from = 0;
    int64_t to = INT32_MAX;
    expression *text = operand_at(node, 0);
    if (node->operands.count > 1 && !constant_of(operand_at(node, 1), &radix))
        return none;
    if (text->kind == EXPR_SUBSTRING && constant_of(operand_at(text, 1), &from) &&
        constant_of(operand_at(text, 2), &to))
        text = operand_at(text, 0);
    if (text->kind == EXPR_TO_STRING && operand_at(text, 0)->type.kind == VALUE_BYTES)
        text = operand_at(text, 0);
    if (!is_target(state, text) || radix < 2 || radix > 36 || from < 0 || to <= from ||
        to > INT32_MAX)
        return none;
    change *store = new_change(state, CHANGE_DIGITS, text, wanted.value);
    store->radix = (unsigned)radix;
    store->from = (uint32_t)from;
    store->to = (uint32_t)to;
    return only_change(state, store, wanted.bits);
}

/* Inverts an operand, and marks what cannot change without changing `other` too. */
static inverses invert_beside(inverter *state, expression *node, goal wanted,
                              const expression *other, int64_t times) {
    const inverses found = invert(state, node, wanted);
    inverses kept = none;
    EACH(governor, rule, found.all) {
        EACH(way, each, rule->ways)
            EACH(change, store, each->changes)
                rule->tied |= other && store->member && names_member(other, store->member);
        /* A divided size is only undone where nothing has scaled it since. */
        const bool fits = (rule->per == 1 || times == 1) && rule->times * times > -MAX_FACTOR &&
                          rule->times * times < MAX_FACTOR;
        rule->times *= times;
        if (fits)
            PUSH(state->memory, kept.all, rule);
    }
    return kept;
}

static inverses joined(const inverter *state, inverses first, inverses second) {
    EACH(governor, rule, second.all)
        PUSH(state->memory, first.all, rule);
    return first;
}

static uint64_t up_to_highest(uint64_t bits) {
    for (unsigned shift = 1; shift < 64; shift *= 2)
        bits |= bits >> shift;
    return bits;
}

static goal masked(const inverter *state, goal wanted, uint64_t mask) {
    return (goal){operation(state, wanted.value, EXPR_BIT_AND, literal(state, mask)),
                  wanted.bits & mask};
}

/* `hi << 8 | lo`, `hi * 256 + lo`, `(n & 0x7f) - (n & 0x80)`, and zigzag's `n >> 1 ^ -(n & 1)`. */
static inverses invert_split(inverter *state, expression *node, goal wanted) {
    expression *a = operand_at(node, 0);
    expression *b = operand_at(node, 1);
    if (is_linear(state) || node->type.kind != VALUE_INT)
        return none;
    if (node->kind == EXPR_BIT_XOR && b->kind == EXPR_NEGATE &&
        possible_bits(operand_at(b, 0)) == 1) {
        expression *sign = operation(state, wanted.value, EXPR_SHIFT_RIGHT, literal(state, 63));
        return invert_parts(state, a,
                            (goal){operation(state, wanted.value, EXPR_BIT_XOR, sign), UINT64_MAX},
                            operand_at(b, 0), masked(state, (goal){sign, 1}, 1));
    }
    uint64_t of_a = possible_bits(a);
    uint64_t of_b = possible_bits(b);
    /* Bytes that give seven bits each overlap, and the higher one takes what they share. */
    if (node->kind == EXPR_BIT_OR && (of_a & -of_a) != (of_b & -of_b))
        *((of_a & -of_a) < (of_b & -of_b) ? &of_a : &of_b) &= ~(of_a & of_b);
    if ((of_a & of_b) != 0 || (node->kind == EXPR_SUBTRACT && (of_b < of_a || (of_b & (of_b - 1)))))
        return none;
    return invert_parts(state, a, masked(state, wanted, of_a), b, masked(state, wanted, of_b));
}

static inverses rounding_up(inverses found) {
    EACH(governor, rule, found.all)
        rule->rounds_up = true;
    return found;
}

static inverses invert_sum(inverter *state, expression *node, goal wanted) {
    expression *a = operand_at(node, 0);
    expression *b = operand_at(node, 1);
    const bool adds = node->kind == EXPR_ADD;
    const uint64_t bits = up_to_highest(wanted.bits);
    const goal of_a = {operation(state, wanted.value, adds ? EXPR_SUBTRACT : EXPR_ADD, b), bits};
    const goal of_b = {
        operation(state, adds ? wanted.value : a, EXPR_SUBTRACT, adds ? a : wanted.value), bits};
    const inverses first = invert_beside(state, a, of_a, b, 1);
    return joined(state, adds ? rounding_up(first) : first,
                  rounding_up(invert_beside(state, b, of_b, a, adds ? 1 : -1)));
}

static bool factor_of(const expression *node, int64_t *factor) {
    return constant_of(node, factor) && *factor != 0 && *factor > -MAX_FACTOR &&
           *factor < MAX_FACTOR;
}

/* Whether a number from the file is part of the value, and does not just choose it. */
static bool has_number(inverter *state, const expression *node, bool own) {
    if (node->kind == EXPR_FIELD && node->field->kind == FIELD_VALUE)
        return state->expansions++ >= MAX_EXPANSIONS ||
               has_number(state, expand_instance(state->memory, node), own);
    if (node->kind == EXPR_FIELD)
        return !own || is_within(node);
    for (size_t i = node->kind == EXPR_CHOOSE; i < node->operands.count; i++)
        if (has_number(state, node->operands.items[i], own))
            return true;
    return false;
}

static inverses scaled(const inverter *state, inverses found, expression *factor) {
    EACH(governor, rule, found.all)
        rule->scale = rule->scale ? operation(state, rule->scale, EXPR_MULTIPLY, factor) : factor;
    return found;
}

/* Of `sectors * _root.sector_size`, the record's own field follows; of `width * height`, none. */
static inverses invert_factor(inverter *state, expression *node, expression *other, goal wanted) {
    int64_t factor = 1;
    const bool known = factor_of(other, &factor);
    if (!known && state->how != INVERT_POSITION && is_linear(state))
        return none;
    factor = known ? factor : 1;
    const bool shifts = factor > 0 && (factor & (factor - 1)) == 0;
    const goal part = {operation(state, wanted.value, EXPR_DIVIDE, other),
                       shifts ? wanted.bits / (uint64_t)factor : UINT64_MAX};
    const inverses found = invert_beside(state, node, part, other, factor);
    inverses kept = none;
    EACH(governor, rule, found.all)
        if (is_linear(state) || !has_number(state, other, is_within(rule->target)))
            PUSH(state->memory, kept.all, rule);
    return known ? kept : scaled(state, kept, other);
}

static inverses invert_shift_left(inverter *state, expression *node, goal wanted) {
    expression *a = operand_at(node, 0);
    int64_t count = 0;
    const bool known = constant_of(operand_at(node, 1), &count) && count >= 0 && count < 64;
    const bool small = known && count < 30;
    if (!small && state->how != INVERT_POSITION && is_linear(state))
        return none;
    goal part = {operation(state, wanted.value, EXPR_SHIFT_RIGHT, operand_at(node, 1)),
                 known ? wanted.bits >> count : UINT64_MAX};
    if (known && possible_bits(a) != UINT64_MAX && possible_bits(node) > INT64_MAX)
        part = masked(state, part, possible_bits(a)); /* the sign was shifted in */
    expression *b = operand_at(node, 1);
    const inverses found = invert_beside(state, a, part, b, small ? (int64_t)1 << count : 1);
    return small ? found
                 : scaled(state, found, operation(state, literal(state, 1), EXPR_SHIFT_LEFT, b));
}

/* For operators that drop part of `a`, which keeps that part. A sum under one rounds something up,
 * as in `(len + 3) & ~3`, and the result does not tell what that was. */
static inverses invert_lossy(inverter *state, expression *a, expression *b, goal part) {
    const inverses found = invert_beside(state, a, part, b, 1);
    inverses kept = none;
    EACH(governor, rule, found.all)
        if (!rule->rounds_up) {
            rule->times = rule->times < 0 ? -1 : 1;
            rule->scale = NULL;
            PUSH(state->memory, kept.all, rule);
        }
    return kept;
}

static inverses invert_count(inverter *state, expression *node, goal wanted) {
    int64_t size = 0;
    inverses kept = none;
    if (state->how != INVERT_COUNT || operand_at(node, 0)->kind == EXPR_ADD ||
        !factor_of(operand_at(node, 1), &size) || size < 0)
        return none;
    const inverses found = invert(state, operand_at(node, 0), wanted);
    EACH(governor, rule, found.all)
        if ((rule->per *= size) < MAX_FACTOR)
            PUSH(state->memory, kept.all, rule);
    return kept;
}

static inverses invert_division(inverter *state, expression *node, goal wanted) {
    expression *a = operand_at(node, 0);
    expression *b = operand_at(node, 1);
    int64_t by = 0;
    const bool known = factor_of(b, &by) && by > 0;
    if (node->kind == EXPR_SHIFT_RIGHT) {
        expression *high = operation(state, node, EXPR_BIT_XOR, wanted.value);
        return invert_lossy(
            state, a, b,
            (goal){operation(state, a, EXPR_BIT_XOR, operation(state, high, EXPR_SHIFT_LEFT, b)),
                   known && by < 64 ? wanted.bits << by : UINT64_MAX});
    }
    const uint64_t low = known ? up_to_highest((uint64_t)by - 1) : 0;
    expression *more = operation(state, wanted.value, EXPR_SUBTRACT, node);
    if (node->kind == EXPR_MODULO)
        return invert_lossy(state, a, b,
                            (goal){operation(state, a, EXPR_ADD, more), known ? low : UINT64_MAX});
    if (node->type.kind == VALUE_FLOAT)
        return invert_beside(
            state, a, (goal){operation(state, wanted.value, EXPR_MULTIPLY, b), UINT64_MAX}, b, 1);
    return invert_lossy(
        state, a, b,
        (goal){operation(state, a, EXPR_ADD, operation(state, more, EXPR_MULTIPLY, b)), ~low});
}

/* Flips the bits of `a` in which the result is wrong. */
static inverses invert_bits(inverter *state, expression *node, size_t side, goal wanted) {
    expression *a = operand_at(node, side);
    expression *b = operand_at(node, 1 - side);
    if (node->kind == EXPR_BIT_XOR)
        return invert_beside(
            state, a, (goal){operation(state, wanted.value, EXPR_BIT_XOR, b), wanted.bits}, b, 1);
    expression *wrong = operation(state, node, EXPR_BIT_XOR, wanted.value);
    const uint64_t bits = node->kind == EXPR_BIT_AND ? possible_bits(b) : UINT64_MAX;
    return invert_lossy(state, a, b,
                        (goal){operation(state, a, EXPR_BIT_XOR, wrong), wanted.bits & bits});
}

/* `a == b` can be made true. It can also be made false where `a` is a single bit. */
static inverses invert_test(inverter *state, expression *node, goal wanted) {
    expression *a = operand_at(node, 0);
    expression *b = operand_at(node, 1);
    const uint64_t bits = possible_bits(a);
    if (a->type.kind != VALUE_INT || (bits & (bits - 1)) != 0)
        return none;
    expression *other = operation(state, b, EXPR_BIT_XOR, literal(state, bits));
    const bool equal = node->kind == EXPR_EQUAL;
    return invert_beside(
        state, a, (goal){choice(state, wanted.value, equal ? b : other, equal ? other : b), bits},
        b, 1);
}

static inverses invert_conversion(inverter *state, expression *node, goal wanted) {
    expression *a = operand_at(node, 0);
    if (a->type.kind == VALUE_STRING)
        return invert_digits(state, node, wanted);
    if (a->type.kind == VALUE_BOOL)
        wanted.value = operation(state, wanted.value, EXPR_NOT_EQUAL, literal(state, 0));
    return a->type.kind == VALUE_FLOAT ? none : invert(state, a, wanted);
}

static inverses invert_beyond_linear(inverter *state, expression *node, goal wanted) {
    expression *a = operand_at(node, 0);
    switch (node->kind) {
    case EXPR_NEGATE:
    case EXPR_INVERT:
    case EXPR_NOT:
        wanted.value = operation(state, wanted.value, node->kind, NULL);
        return rounding_up(invert_beside(state, a, wanted, NULL, -1));
    case EXPR_DIVIDE:
    case EXPR_MODULO:
    case EXPR_SHIFT_RIGHT: return invert_division(state, node, wanted);
    case EXPR_BIT_AND:
    case EXPR_BIT_OR:
    case EXPR_BIT_XOR: {
        const inverses first = invert_bits(state, node, 0, wanted);
        return joined(state, first, invert_bits(state, node, 1, wanted));
    }
    case EXPR_EQUAL:
    case EXPR_NOT_EQUAL:
    case EXPR_GREATER: return invert_test(state, node, wanted);
    case EXPR_CHOOSE: return invert_choice(state, node, wanted);
    case EXPR_TO_INT: return invert_conversion(state, node, wanted);
    default: return none;
    }
}

static expression *nearest_integer(const inverter *state, expression *real) {
    expression *half[2];
    for (int i = 0; i < 2; i++) {
        half[i] = new_expression(state->memory, EXPR_FLOAT, real->type, real->where, NULL);
        half[i]->real = i - 0.5;
    }
    expression *negative = operation(state, real, EXPR_LESS, literal(state, 0));
    return operation(state,
                     operation(state, real, EXPR_ADD, choice(state, negative, half[0], half[1])),
                     EXPR_TO_INT, NULL);
}

static inverses invert_operator(inverter *state, expression *node, goal wanted) {
    expression *a = operand_at(node, 0);
    expression *b = operand_at(node, 1);
    if (node->kind == EXPR_ADD || node->kind == EXPR_SUBTRACT || node->kind == EXPR_BIT_OR ||
        node->kind == EXPR_BIT_XOR) {
        const inverses together = invert_split(state, node, wanted);
        if (together.all.count > 0)
            return together;
    }
    switch (node->kind) {
    case EXPR_ADD:
    case EXPR_SUBTRACT: return invert_sum(state, node, wanted);
    case EXPR_MULTIPLY: {
        const inverses first = invert_factor(state, a, b, wanted);
        return joined(state, first, invert_factor(state, b, a, wanted));
    }
    case EXPR_SHIFT_LEFT: return invert_shift_left(state, node, wanted);
    case EXPR_CAST: return invert(state, a, wanted);
    default:
        return !is_linear(state)           ? invert_beyond_linear(state, node, wanted)
               : node->kind == EXPR_DIVIDE ? invert_count(state, node, wanted)
                                           : none;
    }
}

inverses invert(inverter *state, expression *node, goal wanted) {
    const value_kind kind = node->type.kind;
    const bool is_number_like = kind == VALUE_BOOL || kind == VALUE_ENUM || kind == VALUE_FLOAT;
    if ((kind != VALUE_INT && !(is_number_like && state->how == INVERT_INSTANCE)) ||
        state->steps++ > MAX_STEPS)
        return none;
    if (kind != VALUE_FLOAT && wanted.value->type.kind == VALUE_FLOAT)
        wanted.value = nearest_integer(state, wanted.value);
    if (is_target(state, node))
        return only_change(state, new_change(state, CHANGE_NUMBER, node, wanted.value),
                           wanted.bits & possible_bits(node));
    if (node->kind != EXPR_FIELD)
        return invert_operator(state, node, wanted);
    const field *instance = node->field;
    if (instance->kind != FIELD_VALUE || (instance->plan->condition && is_linear(state)) ||
        state->expansions++ >= MAX_EXPANSIONS)
        return none;
    return invert(state, expand_instance(state->memory, node), wanted);
}

inverses inverses_of(pool *memory, expression *whole, inverting how) {
    inverter state = {.memory = memory, .how = how, .whole = whole};
    const value_kind kind = whole->type.kind;
    expression *wanted = new_expression(memory, EXPR_ITEM,
                                        (value_type){.kind = kind == VALUE_ENUM ? VALUE_INT : kind},
                                        whole->where, NULL);
    const inverses found = invert(&state, whole, (goal){wanted, UINT64_MAX});
    EACH(governor, rule, found.all) {
        rule->source = whole;
        if (is_linear(&state) && !rule->scale)
            rule->ways.count = 0;
    }
    return found;
}
