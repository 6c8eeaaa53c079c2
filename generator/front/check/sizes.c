/* Works out which fields and types have a constant size, and answers `_sizeof`. */
#include "front/front.h"

/* A size past this is treated as one that varies, so that sums and products cannot overflow. */
#define MOST_BITS ((int64_t)1 << 40)

enum { VARIES = -1 };

static void measure_field(front *self, field *member);
static void measure_type(front *self, type *owner);

static int64_t add_sizes(int64_t a, int64_t b) {
    return a == VARIES || b == VARIES || a + b > MOST_BITS ? VARIES : a + b;
}

static int64_t multiply_sizes(int64_t a, int64_t b) {
    return a == VARIES || b == VARIES || (a && b > MOST_BITS / a) ? VARIES : a * b;
}

static uint64_t saturate(int64_t size) {
    return (uint64_t)(size == VARIES ? MOST_BITS : size);
}

static int64_t whole_bytes(int64_t bits) {
    return bits == VARIES ? VARIES : (bits + 7) / 8 * 8;
}

static void become_literal(expression *subject, int64_t value) {
    subject->kind = EXPR_INT;
    subject->integer = (uint64_t)value;
    subject->operands.count = 0;
    subject->field = NULL;
}

static void answer_query(front *self, expression *query) {
    if (query->syntax != SYNTAX_SIZE)
        return;
    query->syntax = SYNTAX_INVALID;
    field *member = query->field;
    if (member)
        measure_field(self, member);
    else
        measure_type(self, query->measured);
    const bool written = query->kind == EXPR_SIZEOF;
    const int64_t bits = !member                                ? query->measured->nominal_bits
                         : written && query->operands.count > 1 ? member->item_bits
                         : written                              ? member->total_bits
                                                                : member->nominal_bits;
    const int64_t unit = (int64_t)query->integer;
    if (bits != VARIES)
        become_literal(query, (bits + unit - 1) / unit);
    else if (!written && !(member && member->broken))
        report_error(self->report, query->where, "the size of `%s` is not constant",
                     member ? member->name.id : query->measured->name.id);
}

static int64_t apply(expression_kind kind, int64_t a, int64_t b) {
    switch (kind) {
    case EXPR_ADD: return add_sizes(a, b);
    case EXPR_SUBTRACT: return a >= b ? a - b : VARIES;
    case EXPR_MULTIPLY: return multiply_sizes(a, b);
    case EXPR_DIVIDE: return b ? a / b : VARIES;
    case EXPR_MODULO: return b ? a % b : VARIES;
    case EXPR_SHIFT_LEFT: return b <= 40 ? multiply_sizes(a, (int64_t)1 << b) : VARIES;
    case EXPR_SHIFT_RIGHT: return b <= 40 ? a >> b : VARIES;
    case EXPR_BIT_AND: return a & b;
    case EXPR_BIT_OR: return a | b;
    default: return a ^ b;
    }
}

/* The value of a size or count that is made of literals alone, which then becomes one literal. */
static int64_t fold(front *self, expression *subject) {
    if (subject->type.kind != VALUE_INT || !front_enter(self, subject->where))
        return VARIES;
    answer_query(self, subject);
    if (subject->kind >= EXPR_ADD && subject->kind <= EXPR_BIT_XOR) {
        const int64_t a = fold(self, subject->operands.items[0]);
        const int64_t b = fold(self, subject->operands.items[1]);
        const int64_t value = a == VARIES || b == VARIES ? VARIES : apply(subject->kind, a, b);
        if (value != VARIES)
            become_literal(subject, value);
    }
    front_leave(self);
    return subject->kind == EXPR_INT && subject->integer <= MOST_BITS ? (int64_t)subject->integer
                                                                      : VARIES;
}

typedef struct extent {
    int64_t bits, nominal_bits;
    uint64_t min_bits;
} extent;

static extent exactly(int64_t bits) {
    return (extent){bits, bits, bits == VARIES ? 0 : (uint64_t)bits};
}

static extent measure_storage(front *self, const field *member, const storage *choice,
                              int64_t size) {
    if (choice->kind <= STORE_BITS)
        return exactly(choice->bits);
    if (member->size)
        return size == VARIES ? exactly(VARIES)
                              : (extent){multiply_sizes(size, 8), multiply_sizes(size, 8),
                                         saturate(multiply_sizes(size, 8))};
    if (member->size_eos || member->ends_itself || choice->kind == STORE_OPAQUE)
        return exactly(VARIES);
    if (choice->frame.terminator_size || !choice->type) {
        const bool takes_terminator = choice->frame.consume && choice->frame.eos_error;
        return (extent){VARIES, VARIES, takes_terminator ? 8 * choice->frame.terminator_size : 0};
    }
    measure_type(self, choice->type);
    return (extent){choice->type->bits, choice->type->nominal_bits, choice->type->min_bits};
}

static extent measure_item(front *self, const field *member) {
    const int64_t size = member->size ? fold(self, member->size) : VARIES;
    extent item = measure_storage(self, member, member->cases.items[0], size);
    EACH(const storage, choice, member->cases) {
        const extent other = measure_storage(self, member, choice, size);
        /* Bits and bytes start in different places, so a mix of them has no one size. */
        const bool alike =
            (choice->kind == STORE_BITS) == (member->cases.items[0]->kind == STORE_BITS);
        item.bits = alike && other.bits == item.bits ? item.bits : VARIES;
        item.nominal_bits = other.nominal_bits == item.nominal_bits ? item.nominal_bits : VARIES;
        item.min_bits = other.min_bits < item.min_bits ? other.min_bits : item.min_bits;
    }
    const bool may_match_none = member->cases.items[member->cases.count - 1]->match != NULL;
    return may_match_none ? exactly(VARIES) : item;
}

static bool holds_bits(const field *member) {
    return member->cases.count && member->cases.items[0]->kind == STORE_BITS;
}

/* While something is being measured its size reads as VARIES, which is true of what recurses. */
static void measure_field(front *self, field *member) {
    if (member->measuring != PROGRESS_NONE)
        return;
    member->measuring = PROGRESS_DONE;
    member->item_bits = member->total_bits = member->nominal_bits = VARIES;
    if (member->broken || !member->cases.count || !front_enter(self, member->name.where))
        return;
    const extent item = measure_item(self, member);
    const int64_t count = member->repeat == REPEAT_NONE    ? 1
                          : member->repeat == REPEAT_COUNT ? fold(self, member->repeat_by)
                                                           : VARIES;
    const int64_t least_count = count != VARIES ? count : member->repeat == REPEAT_UNTIL;
    front_leave(self);

    member->item_bits = item.bits;
    member->nominal_bits = multiply_sizes(item.nominal_bits, count);
    /* Where a type ends inside a byte, what the next item skips depends on how that starts. */
    const bool packs = count == 1 || holds_bits(member) || item.bits % 8 == 0;
    if (!member->condition) {
        member->total_bits = packs ? multiply_sizes(item.bits, count) : VARIES;
        member->min_bits = saturate(multiply_sizes((int64_t)item.min_bits, least_count));
    }
    if (member->repeat == REPEAT_EOS && item.bits == 0)
        report_error(self->report, key_place(member, "repeat"),
                     "these items take no bytes, so repeating them never reaches the end");
}

static void measure_type(front *self, type *owner) {
    if (owner->measuring != PROGRESS_NONE)
        return;
    owner->measuring = PROGRESS_DONE;
    owner->bits = owner->nominal_bits = VARIES;
    extent sum = exactly(0);
    EACH(field, member, owner->seq) {
        measure_field(self, member);
        if (!holds_bits(member)) {
            const bool loose_type =
                member->cases.count && member->cases.items[0]->type && !member->size;
            const bool splits_byte = sum.bits % 8 != 0 || member->total_bits % 8 != 0;
            sum.bits = loose_type && splits_byte ? VARIES : whole_bytes(sum.bits);
            sum.nominal_bits = whole_bytes(sum.nominal_bits);
        }
        sum.bits = add_sizes(sum.bits, member->total_bits);
        sum.nominal_bits = add_sizes(sum.nominal_bits, member->nominal_bits);
        sum.min_bits = saturate(add_sizes((int64_t)sum.min_bits, (int64_t)member->min_bits));
    }
    owner->bits = sum.bits;
    owner->nominal_bits = sum.nominal_bits;
    owner->min_bits = sum.min_bits;
}

void measure_sizes(front *self, schema *unit) {
    EACH(type, owner, unit->types) {
        measure_type(self, owner);
        each_field(self, owner, measure_field);
    }
    EACH(expression, query, self->size_queries)
        answer_query(self, query);
    self->size_queries.count = 0;
}
