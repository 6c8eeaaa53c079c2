/* Invents `-bw-write` fields. One names another only when that is complete, so none needs itself.
 */
#include "invent.h"

/* Gives a term about a field, or NULL if this kind does not suit it. */
typedef const formula *term_maker(inventor *self, const record *owner, const member *about);

static member *add_digits(inventor *self, record *owner) {
    member *text = new_member(self, owner, PLACE_SEQ);
    text->cases[0].is = FORM_TEXT;
    text->fill = FILL_WRITTEN;
    text->radix = one_in(self->luck, 2) ? 8 : 16;
    add_key(text, "type", "str, encoding: ASCII");
    add_key(text, "-bw-radix", "%u", text->radix);
    set_amount(text, &text->size, (rule){.formula = formula_literal(self->memory, DIGITS)});
    return join(owner, text);
}

member *add_written(inventor *self, record *owner) {
    if (one_in(self->luck, 5))
        return add_digits(self, owner);
    member *field = add_unsigned(self, owner, one_in(self->luck, 4) ? 16 : 32, FILL_WRITTEN);
    if (one_in(self->luck, 5))
        set_amount(field, &field->count, (rule){.formula = formula_literal(self->memory, 2)});
    return field;
}

void set_written(member *field, const formula *value) {
    pool *memory = field->keys.memory;
    const unsigned bits = field->radix ? 3 * DIGITS : field->cases[0].bits;
    if (value->bits > bits)
        value = formula_binary(memory, OP_BIT_AND, value,
                               formula_literal(memory, ((int64_t)1 << bits) - 1));
    field->formula = value;
    add_formula(field, "-bw-write", value);
}

static bool is_open(const member *field) {
    return field->fill == FILL_WRITTEN && !field->formula;
}

static bool is_bits(const member *field) {
    return field->cases[0].is == FORM_BITS;
}

static const formula *size_of(inventor *self, const record *owner, const member *about) {
    (void)owner;
    return is_bits(about) ? NULL : formula_span(self->memory, OP_SIZEOF, about);
}

static const formula *offset_of(inventor *self, const record *owner, const member *about) {
    return is_bits(about) || !owner->anchored ? NULL : formula_span(self->memory, OP_OFFSET, about);
}

/* A list's count, or the value of another `-bw-write` here or in a child. */
static const formula *value_of(inventor *self, const record *owner, const member *about) {
    const formula *named = formula_naming(self->memory, about);
    const record *inner = about->selector || about->condition ? NULL : about->cases[0].record;
    if (is_repeated(about))
        return formula_count(self->memory, named);
    if (inner && inner != owner)
        EACH(const member, field, inner->members)
            if (field->fill == FILL_WRITTEN && !field->radix && !is_repeated(field))
                return formula_member(self->memory, named, field);
    return about->fill == FILL_WRITTEN && about->formula && !about->radix ? named : NULL;
}

/* Few fields are lists of integers, so it takes the first from `about` on. */
static const formula *total_of(inventor *self, const record *owner, const member *about) {
    EACH(const member, list, owner->members) {
        const item_type *items = &list->cases[0];
        if (list->index >= about->index && list->place == PLACE_SEQ && is_repeated(list) &&
            !is_open(list) && (items->is == FORM_UNSIGNED || items->is == FORM_SIGNED) &&
            items->bits < 64 && !list->selector && !list->labelled &&
            list->count.kind != RULE_UNTIL)
            return formula_total(self->memory, (summary)below(self->luck, TOTAL_KINDS),
                                 formula_naming(self->memory, list));
    }
    return NULL;
}

/* Takes fields from `about` on, and leaves some out. Neighbouring bit fields go together. The
 * field that is being closed may be among them. */
static const formula *checksum_of(inventor *self, const record *owner, const member *about) {
    VECTOR(member) fields = {0};
    size_t left = 1 + below(self->luck, 4);
    bool in_bits = false, taking = false;
    EACH(member, field, owner->members) {
        if (field->place != PLACE_SEQ)
            continue;
        if (!in_bits || !is_bits(field)) {
            taking = left > 0 && (!is_open(field) || field == self->closing) &&
                     (field == about || (field->index > about->index && !one_in(self->luck, 4)));
            left -= taking;
        }
        in_bits = is_bits(field);
        if (taking)
            PUSH(self->memory, fields, field);
    }
    return fields.count ? formula_checksum(self->memory, (algorithm)below(self->luck, SUM_KINDS),
                                           fields.items, fields.count, self->closing)
                        : NULL;
}

static const formula *invent_term(inventor *self, const record *owner) {
    static term_maker *const makers[] = {size_of,  offset_of,   value_of,   value_of,
                                         total_of, checksum_of, checksum_of};
    for (;;) {
        const member *about = owner->members.items[below(self->luck, owner->members.count)];
        const formula *term =
            about->place == PLACE_SEQ ? PICK(self->luck, makers)(self, owner, about) : NULL;
        if (term)
            return term;
    }
}

/* Where an item of some list lies or how large it is, and 0 if there is no such item. */
static const formula *item_term(inventor *self, const record *owner, const formula *index) {
    pool *memory = self->memory;
    EACH(const member, list, owner->members) {
        if (list->place != PLACE_SEQ || !is_repeated(list) || is_bits(list) || list->condition ||
            list->sentinel || one_in(self->luck, 3))
            continue;
        const operation op = owner->anchored && one_in(self->luck, 2) ? OP_OFFSET : OP_SIZEOF;
        const formula *count = formula_count(memory, formula_naming(memory, list));
        return formula_choice(memory, formula_binary(memory, OP_LESS, index, count),
                              formula_item_span(memory, op, list, index),
                              formula_literal(memory, 0));
    }
    return NULL;
}

void close_written(inventor *self, record *owner) {
    const size_t count = owner->members.count;
    const size_t first = below(self->luck, count);
    for (size_t i = 0; i < count; i++) {
        member *field = owner->members.items[(first + count - i) % count];
        if (!is_open(field))
            continue;
        self->closing = field;
        const formula *value = invent_term(self, owner);
        if (one_in(self->luck, 3))
            value = formula_binary(self->memory, OP_ADD, value, invent_term(self, owner));
        const formula *index =
            is_repeated(field) ? &formula_index : formula_literal(self->memory, 1);
        const formula *item = one_in(self->luck, 2) ? item_term(self, owner, index) : NULL;
        set_written(field, item ? formula_binary(self->memory, OP_ADD, value, item) : value);
        if (!is_repeated(field) && one_in(self->luck, 4))
            add_key(field, "-bw-verify", "%s", one_in(self->luck, 2) ? "true" : "false");
    }
}

void add_chain(inventor *self, record *owner) {
    pool *memory = self->memory;
    member *count = add_unsigned(self, owner, 8, FILL_GOVERNOR);
    count->limit = owner->depth == 0 ? 40 : 5;
    member *list = new_member(self, owner, PLACE_SEQ);
    record *link = begin_record(self, owner, TYPE_FRESH);
    member *index = join(link, new_member(self, link, PLACE_PARAMETER));
    set_type(index, (item_type){FORM_UNSIGNED, 32, .order = ""});
    add_unsigned(self, link, 8, FILL_FREE);
    member *total = add_unsigned(self, link, 32, FILL_WRITTEN);
    member *name = join(link, new_member(self, link, PLACE_SEQ));
    name->cases[0].is = FORM_BYTES;
    add_key(name, "terminator", "%d", name->terminator = 0);

    const formula *path = formula_naming(memory, count);
    set_type(list, (item_type){FORM_RECORD, .record = link,
                               .argument = {RULE_FORMULA, .formula = &formula_index}});
    set_amount(list, &list->count, (rule){.formula = path, .governor = path});
    const formula *links = formula_member(memory, &formula_parent, join(owner, list));
    const formula *next =
        formula_binary(memory, OP_ADD, formula_naming(memory, index), formula_literal(memory, 1));
    const formula *rest =
        formula_choice(memory, formula_binary(memory, OP_LESS, next, formula_count(memory, links)),
                       formula_member(memory, formula_item(memory, links, next), total),
                       formula_literal(memory, 0));
    set_written(total, formula_binary(memory, OP_ADD, formula_span(memory, OP_SIZEOF, name), rest));
}
