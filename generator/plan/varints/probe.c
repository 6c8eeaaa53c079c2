/* Reads sample bytes with a type that is a list of one-byte groups, and compares what an instance
 * gives for them with each form of variable-length integer. */
#include "plan/varints/recognise.h"

enum {
    LONGEST_SAMPLE = BW_LONGEST_VARINT + 2,
    SAMPLES_A_LENGTH = 24,
    MOST_LITERALS = 32,
    MOST_PARAMETERS = 4,
    STEPS_A_SAMPLE = 4000,
    WHOLE = LONGEST_SAMPLE /* as an object: the number, where others are indices of its groups */
};

typedef struct sample {
    uint8_t bytes[LONGEST_SAMPLE];
    size_t size;
    uint64_t value;
    bool has_value;
} sample;

typedef struct reading {
    const field *list;
    const sample *input;
    size_t count; /* of the groups read so far */
    uint64_t arguments[LONGEST_SAMPLE][MOST_PARAMETERS];
    uint64_t index, item;
    int steps; /* below 0 once anything has failed */
    uint64_t literals[MOST_LITERALS];
    size_t literal_count;
} reading;

static uint64_t give_up(reading *state) {
    state->steps = -1;
    return 0;
}

static int64_t as_signed(uint64_t bits) {
    return bits <= INT64_MAX ? (int64_t)bits : -(int64_t)~bits - 1;
}

static uint64_t value_of(reading *state, const expression *node, uint64_t self);

static uint64_t group_at(reading *state, const expression *list, uint64_t index) {
    if (list->kind != EXPR_FIELD || list->field != state->list || index >= state->count)
        return give_up(state);
    return only_case(state->list)->type ? index : state->input->bytes[index];
}

static uint64_t member_value(reading *state, const field *member, uint64_t object) {
    if (member->kind == FIELD_VALUE && !member->condition)
        return value_of(state, member->value, object);
    EACH(field, given, member->owner->parameters)
        if (given == member && object < WHOLE)
            return state->arguments[object][given_index];
    if (member->kind != FIELD_SEQ || object >= WHOLE)
        return give_up(state);
    const unsigned bits = only_case(member)->bits;
    return bits == 1 ? state->input->bytes[object] >> 7
                     : state->input->bytes[object] & ((1U << bits) - 1);
}

static uint64_t combine(reading *state, const expression *node, uint64_t a, uint64_t b) {
    const bool negative_a = !operand_at(node, 0)->type.is_unsigned && a > INT64_MAX;
    const bool negative_b = !operand_at(node, 1)->type.is_unsigned && b > INT64_MAX;
    const int order = negative_a != negative_b ? negative_b - negative_a : (a > b) - (a < b);
    const uint64_t sign = negative_a ? UINT64_MAX : 0;
    switch (node->kind) {
    case EXPR_ADD: return a + b;
    case EXPR_SUBTRACT: return a - b;
    case EXPR_MULTIPLY: return a * b;
    case EXPR_DIVIDE: return negative_a || as_signed(b) <= 0 ? give_up(state) : a / b;
    case EXPR_MODULO: return negative_a || as_signed(b) <= 0 ? give_up(state) : a % b;
    case EXPR_SHIFT_LEFT: return b < 64 ? a << b : 0;
    case EXPR_SHIFT_RIGHT: return (b < 64 ? (a ^ sign) >> b : 0) ^ sign;
    case EXPR_BIT_AND: return a & b;
    case EXPR_BIT_OR: return a | b;
    case EXPR_BIT_XOR: return a ^ b;
    case EXPR_EQUAL: return order == 0;
    case EXPR_NOT_EQUAL: return order != 0;
    case EXPR_LESS: return order < 0;
    case EXPR_LESS_EQUAL: return order <= 0;
    case EXPR_GREATER: return order > 0;
    case EXPR_GREATER_EQUAL: return order >= 0;
    default: return give_up(state);
    }
}

/* A type may treat a value that it spells out as special, so those become samples. */
static uint64_t note_literal(reading *state, uint64_t value) {
    size_t at = 0;
    while (at < state->literal_count && state->literals[at] != value)
        at++;
    if (at == state->literal_count && at < MOST_LITERALS)
        state->literals[state->literal_count++] = value;
    return value;
}

static uint64_t value_of(reading *state, const expression *node, uint64_t self) {
    const expression *a = operand_at(node, 0);
    const expression *b = operand_at(node, 1);
    const value_kind kind = node->type.kind;
    if (--state->steps < 0 || (kind != VALUE_INT && kind != VALUE_BOOL && kind != VALUE_OBJECT))
        return give_up(state);
    switch (node->kind) {
    case EXPR_BOOL:
    case EXPR_INT: return note_literal(state, node->integer);
    case EXPR_SELF: return self;
    case EXPR_PARENT: return value_of(state, a, self) < WHOLE ? WHOLE : give_up(state);
    case EXPR_ITEM: return state->item;
    case EXPR_INDEX: return state->index;
    case EXPR_FIELD: return member_value(state, node->field, value_of(state, a, self));
    case EXPR_SUBSCRIPT: return group_at(state, a, value_of(state, b, self));
    case EXPR_FIRST: return group_at(state, a, 0);
    case EXPR_LAST: return group_at(state, a, state->count - 1);
    case EXPR_LENGTH: return a->field == state->list ? state->count : give_up(state);
    case EXPR_CAST:
    case EXPR_TO_INT: return value_of(state, a, self);
    case EXPR_NEGATE: return 0 - value_of(state, a, self);
    case EXPR_INVERT: return ~value_of(state, a, self);
    case EXPR_NOT: return !value_of(state, a, self);
    case EXPR_AND: return value_of(state, a, self) && value_of(state, b, self);
    case EXPR_OR: return value_of(state, a, self) || value_of(state, b, self);
    case EXPR_CHOOSE:
        return value_of(state, value_of(state, a, self) ? b : operand_at(node, 2), self);
    default:
        if (node->operands.count != 2)
            return give_up(state);
        const uint64_t left = value_of(state, a, self);
        return combine(state, node, left, value_of(state, b, self));
    }
}

static void test_rules(reading *state, const field *member, uint64_t self) {
    EACH(check, test, member->checks)
        if (!value_of(state, test->condition, self))
            (void)give_up(state);
}

static void read_group(reading *state, size_t index) {
    const storage *group = only_case(state->list);
    state->index = index;
    EACH(expression, argument, group->arguments)
        state->arguments[index][argument_index] = value_of(state, argument, WHOLE);
    for (size_t i = 0; group->type && i < group->type->seq.count; i++) {
        state->item = member_value(state, group->type->seq.items[i], index);
        test_rules(state, group->type->seq.items[i], index);
    }
    state->count++;
    state->item = group->type ? index : state->input->bytes[index];
    test_rules(state, state->list, WHOLE);
    if (value_of(state, state->list->repeat_by, WHOLE) != (state->count == state->input->size))
        (void)give_up(state);
}

static void read_sample(reading *state, const field *instance, sample *input) {
    state->input = input;
    state->count = 0;
    state->steps = STEPS_A_SAMPLE;
    for (size_t i = 0; i < input->size; i++)
        read_group(state, i);
    input->value = member_value(state, instance, WHOLE);
    input->has_value = state->steps >= 0;
}

static bool is_bare(const field *member) {
    return !member->condition && !member->selector && !member->size && !member->size_eos &&
           !member->process && !member->enumeration && !member->write && !member->sentinel &&
           !member->parent && member->warnings.count == 0 && !is_framed(only_case(member));
}

static bool is_byte(const storage *store) {
    return (store->kind == STORE_UNSIGNED || store->kind == STORE_BITS) && store->bits == 8;
}

/* A byte, or its top bit and the other seven. */
static bool is_group(const type *group) {
    if (group->parameters.count > MOST_PARAMETERS || group->warnings.count > 0)
        return false;
    EACH(field, part, group->seq) {
        const storage *store = only_case(part);
        const bool is_top = (store->order == ORDER_LITTLE) == (part_index == 1);
        const bool fits = group->seq.count == 1
                              ? is_byte(store)
                              : group->seq.count == 2 && store->kind == STORE_BITS &&
                                    store->bits == (is_top ? 1U : 7U);
        if (!fits || !is_bare(part) || part->repeat != REPEAT_NONE)
            return false;
    }
    return group->bits == 8;
}

static const field *list_of_groups(const type *owner) {
    const field *list = owner->seq.count == 1 ? owner->seq.items[0] : NULL;
    if (!list || list->repeat != REPEAT_UNTIL || !is_bare(list) || owner->parameters.count > 0 ||
        owner->warnings.count > 0)
        return NULL;
    EACH(field, instance, owner->instances)
        if (instance->kind != FIELD_VALUE || instance->warnings.count > 0)
            return NULL;
    const storage *store = only_case(list);
    return (store->kind == STORE_USER ? is_group(store->type) : is_byte(store)) ? list : NULL;
}

/* Zeros, ones and noise, each also with a small group at either end, where a form may stop. */
static sample nth_sample(size_t number) {
    sample made = {.size = 1 + number / SAMPLES_A_LENGTH};
    const size_t style = number % SAMPLES_A_LENGTH;
    uint64_t noise = number;
    for (size_t i = 0; i < made.size; i++) {
        noise = noise * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        uint64_t group = style == 0 ? 0 : style == 1 ? 0x7f : noise >> 57;
        if (style >= 8 && i == (style % 2 ? 0 : made.size - 1))
            group = (uint64_t)1 << (style - 8) / 2 >> 1;
        made.bytes[i] = (uint8_t)(group | (i + 1 < made.size ? BW_MORE_GROUPS : 0));
    }
    return made;
}

static bool explains(const bw_varint *form, const sample *all, size_t count) {
    for (const sample *each = all; each < all + count; each++) {
        uint64_t value = 0;
        if (bw_varint_value(form, each->bytes, each->size, &value) != each->has_value ||
            (each->has_value && value != each->value))
            return false;
    }
    return true;
}

const bw_varint *varint_form_of(pool *memory, const field *instance) {
    static const uint8_t widths[] = {64, 63, 56, 49, 42, 35, 32, 28, 21, 14};
    reading state = {.list = list_of_groups(instance->owner)};
    if (!state.list || instance->value_type.kind != VALUE_INT)
        return NULL;
    size_t count = (size_t)LONGEST_SAMPLE * SAMPLES_A_LENGTH;
    sample *all = pool_alloc(memory, (count + 2 * (size_t)MOST_LITERALS) * sizeof *all);
    for (size_t i = 0; i < count; i++) {
        all[i] = nth_sample(i);
        read_sample(&state, instance, &all[i]);
    }
    for (size_t i = 0; i < 2 * state.literal_count; i++, count++) {
        all[count].size = bw_varint_bytes(&(bw_varint){.bits = 64, .big = i % 2},
                                          state.literals[i / 2], 0, all[count].bytes);
        read_sample(&state, instance, &all[count]);
    }
    bw_varint *form = POOL_NEW(memory, bw_varint);
    for (size_t i = 0; i < 8 * sizeof widths; i++) {
        *form = (bw_varint){widths[i / 8], i & 1, i & 2, i & 4};
        if (explains(form, all, count))
            return form;
    }
    return NULL;
}
