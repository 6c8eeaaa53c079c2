/* Invents sizes and counts that are not linear in a plain number, and padding that fills a room. */
#include "invent.h"

const char *const varint_types =
    "\"seven_bits\": {seq: [{id: b, type: u1, repeat: until, repeat-until: \"_ < 128\"}], "
    "instances: {n: {value: \"b[0] & 127 | (b.size > 1 ? (b[1] & 127) << 7 : 0) | "
    "(b.size > 2 ? (b[2] & 127) << 14 : 0)\"}}}, "
    "\"high_first\": {seq: [{id: b, type: u1, repeat: until, repeat-until: \"_ < 128\"}], "
    "instances: {n: {value: \"b.last | (b.size > 1 ? (b[b.size - 2] & 127) << 7 : 0) | "
    "(b.size > 2 ? (b[b.size - 3] & 127) << 14 : 0)\"}}},";

static member *add_small(inventor *self, record *owner, unsigned bits) {
    member *governor = add_unsigned(self, owner, bits, FILL_GOVERNOR);
    governor->limit = 4;
    return governor;
}

static const formula *with(pool *memory, const formula *a, operation op, int64_t number) {
    return formula_binary(memory, op, a, formula_literal(memory, number));
}

/* The other bits of the word are the user's. */
static rule under_mask(inventor *self, record *owner) {
    member *word = add_unsigned(self, owner, 16U << below(self->luck, 2), FILL_GOVERNOR);
    word->shift = below(self->luck, 6);
    word->width = 3 + below(self->luck, 8);
    const formula *path = formula_naming(self->memory, word);
    const formula *shifted = with(self->memory, path, OP_RIGHT, word->shift);
    return (rule){.formula = one_in(self->luck, 2)
                                 ? with(self->memory, shifted, OP_MODULO, 1 << word->width)
                                 : with(self->memory, shifted, OP_BIT_AND, (1 << word->width) - 1),
                  .governor = path};
}

static rule in_two_fields(inventor *self, record *owner) {
    const formula *low = formula_naming(self->memory, add_small(self, owner, 8));
    const formula *high = formula_naming(self->memory, add_small(self, owner, 16));
    return (rule){.formula = formula_binary(self->memory, OP_BIT_OR,
                                            with(self->memory, high, OP_LEFT, LOW_PART_BITS), low),
                  .governor = high,
                  .low = low};
}

static rule at_most(inventor *self, record *owner) {
    pool *memory = self->memory;
    const formula *path = formula_naming(memory, add_small(self, owner, 16));
    return (rule){.formula = formula_choice(memory, with(memory, path, OP_LESS, 200), path,
                                            formula_literal(memory, 200)),
                  .governor = path};
}

static rule as_number_of(inventor *self, record *owner, member *governor, const char *method) {
    governor->fill = FILL_GOVERNOR;
    governor->limit = 4;
    const formula *path = formula_naming(self->memory, join(owner, governor));
    formula *number = POOL_NEW(self->memory, formula);
    *number = *path;
    number->yields = SORT_INTEGER;
    number->source = pool_format(self->memory, "%s.%s", path->source, method);
    return (rule){.formula = number, .governor = path};
}

static rule as_digits(inventor *self, record *owner) {
    member *text = new_member(self, owner, PLACE_SEQ);
    text->cases[0].is = FORM_TEXT;
    text->radix = one_in(self->luck, 2) ? 8 : 16;
    add_key(text, "type", "str, encoding: ASCII");
    set_amount(text, &text->size, (rule){.formula = formula_literal(self->memory, DIGITS)});
    return as_number_of(self, owner, text, text->radix == 8 ? "to_i(8)" : "to_i(16)");
}

static rule as_varint(inventor *self, record *owner) {
    member *number = new_member(self, owner, PLACE_SEQ);
    const bool big = one_in(self->luck, 2);
    number->cases[0] = (item_type){FORM_UNSIGNED, 64, .order = big ? "be" : "le"};
    number->varint = true;
    add_key(number, "type", big ? "high_first" : "seven_bits");
    if (one_in(self->luck, 4))
        add_key(number, "-bw-number", "n");
    return as_number_of(self, owner, number, "n");
}

bool as_solved(inventor *self, record *owner, member *field, rule *amount) {
    static rule (*const forms[])(inventor *, record *) = {under_mask, under_mask, in_two_fields,
                                                          at_most,    as_varint,  as_digits};
    /* Text that governs nothing would be left without a number. */
    const size_t choices = sizeof forms / sizeof *forms - (field->condition != NULL);
    set_amount(field, amount, forms[below(self->luck, choices)](self, owner));
    return true;
}

void add_slack(inventor *self, record *owner) {
    const formula *length = formula_naming(self->memory, add_small(self, owner, 8));
    member *name = new_member(self, owner, PLACE_SEQ);
    name->cases[0].is = FORM_BYTES;
    set_amount(name, &name->size, (rule){.formula = length, .governor = length});
    join(owner, name);
    member *slack = new_member(self, owner, PLACE_SEQ);
    slack->cases[0].is = FORM_BYTES;
    slack->fill = FILL_ALIGNMENT;
    set_amount(slack, &slack->size,
               (rule){.formula = formula_binary(self->memory, OP_SUBTRACT,
                                                formula_literal(self->memory, 5), length)});
    join(owner, slack);
}
