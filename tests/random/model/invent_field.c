/* Invents fields of every kind. */
#include "invent.h"

#include <string.h>

static item_type invent_number(dice *luck, form is) {
    static const char *const orders[] = {"", "", "", "le", "be"};
    const unsigned bits = is == FORM_FLOAT ? 32U << below(luck, 2) : 8U << below(luck, 4);
    return (item_type){is, bits, .order = PICK(luck, orders)};
}

/* A constant, an expression, or a small field that may govern other things too. */
static void compute(inventor *self, const record *owner, member *field, rule *amount) {
    member *shared = owner->members.items[below(self->luck, owner->members.count)];
    const formula *value = NULL;
    /* The writer may choose another size for a string that has a terminator or padding. */
    if (!is_framed(field) && shared->fill == FILL_FREE && shared->place == PLACE_SEQ &&
        shared->limit && !shared->labelled && !is_repeated(shared)) {
        shared->governs = true;
        value = formula_naming(self->memory, shared);
    } else if (one_in(self->luck, 2)) {
        value = invent_unsolved(self->luck, owner);
    } else {
        value = formula_literal(self->memory, below(self->luck, amount == &field->size ? 9 : 4));
    }
    set_amount(field, amount, (rule){.formula = value});
}

static void size_by_index(inventor *self, const record *owner, member *field) {
    const formula *sum =
        formula_binary(self->memory, OP_ADD, &formula_index, invent_below(self->luck, owner, 4));
    set_amount(field, &field->size,
               (rule){.formula = formula_binary(self->memory, OP_MODULO, sum,
                                                formula_literal(self->memory, 4))});
}

static void add_count(inventor *self, record *owner, member *field) {
    if (one_in(self->luck, 2))
        measure(self, owner, field, &field->count, 1);
    else
        compute(self, owner, field, &field->count);
}

/* Returns whether the field now runs to the end of the stream. */
static bool maybe_repeat(inventor *self, record *owner, member *field, bool to_end) {
    if (to_end && one_in(self->luck, 2)) {
        field->count.kind = RULE_TO_END;
        add_key(field, "repeat", "eos");
    } else if (one_in(self->luck, 3)) {
        add_count(self, owner, field);
    }
    return field->count.kind == RULE_TO_END;
}

static void repeat_until(member *field, const char *subject, int64_t mark, bool sentinel) {
    field->count = (rule){RULE_UNTIL, .mark = mark};
    field->sentinel = sentinel;
    add_key(field, "repeat", "until");
    add_key(field, "repeat-until", "%s == %d", subject, (int)mark);
    if (sentinel)
        add_key(field, "-bw-sentinel", "true");
}

static void maybe_process(inventor *self, const record *owner, member *field, bool any_size) {
    static const char *const names[] = {"", "xor", "rol", "ror", "zlib", "deflate", "gzip"};
    if (!one_in(self->luck, 4))
        return;
    /* Packed offsets would change the size of the seq, on which they depend. */
    const bool packs =
        any_size && !field->size.shared && !field->gated && self->whole->area != AREA_REST;
    field->process = (process)(PROCESS_XOR + below(self->luck, packs ? 6 : 3));
    if (field->process >= PROCESS_ZLIB) {
        add_key(field, "process", "%s", names[field->process]);
        return;
    }
    field->key = invent_below(self->luck, owner, field->process == PROCESS_XOR ? 256 : 8);
    add_key(field, "process", "%s",
            quoted(self->memory,
                   pool_format(self->memory, "%s(%s)", names[field->process], field->key->source)));
}

/* Gives a size that follows the field's contents. */
static void enclose(inventor *self, record *owner, member *field, bool last, unsigned times) {
    if (last && one_in(self->luck, 2)) {
        field->size.kind = RULE_TO_END;
        add_key(field, "size-eos", "true");
    } else {
        measure(self, owner, field, &field->size, times);
    }
}

static void decorate_integer(inventor *self, const record *owner, member *field) {
    const unsigned choice = below(self->luck, 9);
    if (choice <= 2)
        field->limit = CASE_COUNT;
    if (choice == 0 && !owner->imported) {
        field->labelled = true;
        add_key(field, "enum", "\"%s\"", self->whole->enum_id);
    } else if (choice == 1) {
        field->checked = true;
        const char *test = pool_format(self->memory, "_ < %d and _.to_s != %s", CASE_COUNT,
                                       quoted(self->memory, "%n%s*/\""));
        add_key(field, "valid", "{expr: %s}", quoted(self->memory, test));
    } else if (choice == 3 && field->cases[0].is == FORM_UNSIGNED &&
               strcmp(field->id, self->whole->enum_id) != 0) {
        add_key(field, "-bw-flags", "{1: read, 2: int, 0x40: eof}");
    } else if (choice == 4) {
        field->warning = awkward_text(self->luck, false);
        add_key(field, "-bw-warn", "{max: 9, message: %s}", quoted(self->memory, field->warning));
    } else if (choice == 5 && !is_repeated(field)) {
        field->has_default = true;
        add_key(field, "-bw-default", "7");
    }
}

static void make_number(inventor *self, record *owner, member *field, bool last) {
    static const form forms[] = {FORM_UNSIGNED, FORM_UNSIGNED, FORM_SIGNED, FORM_FLOAT};
    const form is = PICK(self->luck, forms);
    set_type(field, invent_number(self->luck, is));
    if (is != FORM_FLOAT && one_in(self->luck, 8)) {
        repeat_until(field, "_", is == FORM_SIGNED ? -1 : 0, one_in(self->luck, 2));
        return;
    }
    (void)maybe_repeat(self, owner, field, last);
    if (is != FORM_FLOAT)
        decorate_integer(self, owner, field);
}

/* The ways in which a string can end. */
typedef enum ending {
    END_TERMINATED,
    END_TERMINATED_IN_ROOM,
    END_PADDED_IN_ROOM,
    END_TERMINATED_AND_MEASURED,
    END_OF_ROOM,
    END_MEASURED,
    END_MEASURED_IN_STEPS,
    END_MEASURED_EACH
} ending;

static void choose_encoding(inventor *self, member *field) {
    static const char *const encodings[] = {"ASCII", "UTF-8", "Shift_JIS", "ISO-8859-1"};
    const char *encoding = PICK(self->luck, encodings);
    field->ascii = encoding == encodings[0] || one_in(self->luck, 4);
    field->ascii &= encoding != encodings[2];
    if (!is_framed(field) && !field->ascii && one_in(self->luck, 3))
        encoding = "UTF-16LE";
    add_key(field, "type", "str");
    add_key(field, "encoding", "%s", encoding);
}

static void choose_framing(inventor *self, member *field, ending end) {
    static const int marks[] = {0, 0, ' ', '|'};
    dice *luck = self->luck;
    if (end < END_OF_ROOM && end != END_PADDED_IN_ROOM)
        add_key(field, "terminator", "%d", field->terminator = PICK(luck, marks));
    if (end == END_PADDED_IN_ROOM || (end == END_TERMINATED_IN_ROOM && one_in(luck, 3)))
        add_key(field, "pad-right", "%d", field->padding = PICK(luck, marks));
    field->includes = end == END_TERMINATED && field->terminator != 0 && one_in(luck, 3);
    if (field->includes)
        add_key(field, "include", "true");
}

static void make_string(inventor *self, record *owner, member *field, bool last) {
    dice *luck = self->luck;
    const ending end = field->place == PLACE_VIEW && one_in(luck, 3)
                           ? END_TERMINATED_AND_MEASURED
                           : (ending)below(luck, END_MEASURED_EACH + 1);
    field->cases[0].is = one_in(luck, 2) ? FORM_TEXT : FORM_BYTES;
    choose_framing(self, field, end);
    if (field->cases[0].is == FORM_TEXT)
        choose_encoding(self, field);
    if (field->place == PLACE_SEQ && end != END_TERMINATED_AND_MEASURED && end != END_MEASURED_EACH)
        (void)maybe_repeat(self, owner, field, last && end == END_TERMINATED);
    if (end == END_MEASURED_EACH)
        measure_each(self, owner, field);
    else if (end >= END_MEASURED || end == END_TERMINATED_AND_MEASURED)
        enclose(self, owner, field, last && !is_repeated(field) && !is_framed(field),
                end == END_MEASURED_IN_STEPS ? 2 : 1);
    else if (end != END_TERMINATED && is_repeated(field) && one_in(luck, 2))
        size_by_index(self, owner, field);
    else if (end != END_TERMINATED)
        compute(self, owner, field, &field->size);
    if (!is_framed(field) && field->cases[0].is == FORM_BYTES)
        maybe_process(self, owner, field, end == END_MEASURED);
    field->leaves_terminator = end == END_TERMINATED && field->place == PLACE_SEQ &&
                               !is_repeated(field) && !field->includes && !field->condition &&
                               one_in(luck, 3);
    if (field->leaves_terminator)
        add_key(field, "consume", "false");
}

/* A record that fills a room of its own, or leaves the end of it unread. */
static void size_record(inventor *self, record *owner, member *field, bool last) {
    const unsigned choice = field->inlined ? 0 : below(self->luck, 6);
    if (choice == 1)
        add_count(self, owner, field);
    if (choice == 2)
        measure_each(self, owner, field);
    else
        enclose(self, owner, field, last && !is_repeated(field), 1);
    maybe_process(self, owner, field, true);
}

static void make_boxed(inventor *self, record *owner, member *field, bool last) {
    static const char *const packings[] = {"zlib", "deflate", "gzip"};
    (void)last;
    set_type(field, invent_record(self, owner, TYPE_SMALL));
    if (field->place == PLACE_SEQ && self->whole->area == AREA_NONE && one_in(self->luck, 3)) {
        field->size.kind = RULE_PACKED;
        field->process = (process)(PROCESS_ZLIB + below(self->luck, 3));
        add_key(field, "process", "%s", packings[field->process - PROCESS_ZLIB]);
        return;
    }
    set_amount(field, &field->size, (rule){.formula = formula_literal(self->memory, 96)});
    maybe_process(self, owner, field, false);
}

static void make_user(inventor *self, record *owner, member *field, bool last) {
    const unsigned choice = below(self->luck, 8);
    field->inlined = choice == 0 || (choice == 1 && one_in(self->luck, 2));
    if (field->inlined)
        add_key(field, "-bw-inline", "true");
    const bool sized = choice >= 1 && choice <= 3;
    const bool listed = choice == 4 && one_in(self->luck, 2);
    set_type(field, invent_record(self, owner,
                                  (sized ? TYPE_SIZED : 0U) | (field->inlined ? TYPE_INLINED : 0U) |
                                      (listed ? TYPE_ENTRY : 0U)));
    const char *first = first_field(field->cases[0].record)->id;
    if (sized) {
        size_record(self, owner, field, last);
    } else if (choice == 4) {
        repeat_until(field, pool_format(self->memory, "_.%s", first), 0, listed);
    } else if (!field->inlined) {
        (void)maybe_repeat(self, owner, field, last);
    }
    if (is_repeated(field) && one_in(self->luck, 3))
        add_key(field, "-bw-key", "\"%s\"", first);
}

/* Chooses what to switch on, and spells the value of each case. */
static const char *invent_selector(inventor *self, record *owner, member *field,
                                   const char *matches[CASE_COUNT]) {
    const unsigned style = below(self->luck, owner->imported ? 2 : 3);
    const design *whole = self->whole;
    for (unsigned i = 0; i < CASE_COUNT; i++)
        matches[i] = style == 2
                         ? pool_format(self->memory, "%s::%s", whole->enum_id, whole->labels[i])
                         : pool_format(self->memory, style ? "\"%u\"" : "%u", i);
    if (style < 2) {
        field->selector = invent_below(self->luck, owner, CASE_COUNT);
        return pool_format(self->memory, style ? "(%s).to_s" : "%s", field->selector->source);
    }
    member *tag = add_unsigned(self, owner, 8, FILL_FREE);
    tag->limit = CASE_COUNT;
    tag->labelled = true;
    add_key(tag, "enum", "\"%s\"", whole->enum_id);
    field->selector = formula_naming(self->memory, tag);
    return tag->id;
}

static void make_switch(inventor *self, record *owner, member *field, bool last) {
    dice *luck = self->luck;
    const char *matches[CASE_COUNT];
    const char *selector = invent_selector(self, owner, field, matches);
    const unsigned style = below(luck, 3);
    const bool sized = style == 0;
    for (unsigned i = 0; i < CASE_COUNT; i++) {
        item_type *type = &field->cases[i];
        if (i > 0 && one_in(luck, 3)) {
            type->is = sized ? FORM_BYTES : FORM_NOTHING;
            continue;
        }
        if (sized || (style == 1 && one_in(luck, 2)))
            *type = invent_record(self, owner, sized ? TYPE_SIZED : 0);
        else
            *type = invent_number(luck, one_in(luck, 3) ? FORM_SIGNED : FORM_UNSIGNED);
        /* Descriptors do not tell apart cases that differ in arguments or byte order alone. */
        for (unsigned earlier = 0; earlier < i; earlier++)
            if (type->argument.kind && type->record == field->cases[earlier].record)
                *type = invent_record(self, owner, TYPE_FRESH);
        type->order = field->cases[0].order ? field->cases[0].order : "";
    }
    set_switch(field, selector, matches, sized ? FORM_BYTES : FORM_NOTHING);
    if (sized)
        enclose(self, owner, field, last, 1);
    else
        (void)maybe_repeat(self, owner, field, false);
}

static void add_constant(inventor *self, record *owner, const char *bytes, size_t size) {
    member *field = new_member(self, owner, PLACE_SEQ);
    buffer list = {.memory = self->memory};
    for (size_t i = 0; i < size; i++)
        buffer_format(&list, "%d, ", (uint8_t)bytes[i]);
    add_key(field, "contents", "[%s]", buffer_text(&list));
    field->fill = FILL_CONSTANT;
    field->constant = pool_copy(self->memory, bytes, size);
    field->size = (rule){RULE_FORMULA, .formula = formula_literal(self->memory, (int64_t)size)};
    field->cases[0].is = FORM_BYTES;
    join(owner, field);
}

static void make_constant_number(inventor *self, member *field) {
    const unsigned bits = field->cases[0].bits;
    field->fill = FILL_CONSTANT;
    field->formula =
        formula_literal(self->memory, roll_integer(self->luck, bits < 31 ? bits : 31, false));
    add_key(field, "valid", "%s",
            bits > 1                 ? field->formula->source
            : field->formula->number ? "true"
                                     : "false");
}

/* A whole byte follows, since implementations differ over bits that run on into another type. */
static void add_bits(inventor *self, record *owner) {
    for (unsigned left = 1 + below(self->luck, 4); left > 0; left--) {
        member *field = new_member(self, owner, PLACE_SEQ);
        const unsigned bits = 1 + below(self->luck, one_in(self->luck, 5) ? 64 : 7);
        set_type(field, (item_type){FORM_BITS, bits, .order = ""});
        if (one_in(self->luck, 6))
            set_condition(field, invent_formula(self->luck, owner, SORT_BOOL, 1));
        if (one_in(self->luck, 6))
            compute(self, owner, field, &field->count);
        else if (one_in(self->luck, 8))
            make_constant_number(self, field);
        join(owner, field);
    }
    member *whole = add_unsigned(self, owner, 8, FILL_FREE);
    if (one_in(self->luck, 8))
        make_constant_number(self, whole);
}

void add_field(inventor *self, record *owner, bool last) {
    static void (*const makers[])(inventor *, record *, member *, bool) = {
        make_number, make_number, make_number, make_string, make_string, make_string, make_string,
        make_user,   make_user,   make_user,   make_switch, make_switch, make_boxed};
    dice *luck = self->luck;
    if (one_in(luck, 8))
        add_bits(self, owner);
    if (one_in(luck, 12)) {
        const char *text = awkward_text(luck, false);
        add_constant(self, owner, text, strlen(text));
    }
    if (one_in(luck, 5))
        (void)add_written(self, owner);
    member *field = new_member(self, owner, PLACE_SEQ);
    if (one_in(luck, 4))
        set_condition(field, invent_formula(luck, owner, SORT_BOOL, 2));
    PICK(luck, makers)(self, owner, field, last);
    join(owner, field);
    if (field->leaves_terminator)
        add_constant(self, owner, &(char){(char)field->terminator}, 1);
}

void add_positioned(inventor *self, record *owner) {
    const design *whole = self->whole;
    member *field = new_member(self, owner, whole->in_place ? PLACE_VIEW : PLACE_MOVABLE);
    if (!whole->in_place)
        add_key(field, "-bw-movable", "true");
    if (one_in(self->luck, 6))
        set_condition(field, invent_formula(self->luck, owner, SORT_BOOL, 1));
    measure(self, owner, field, &field->position, one_in(self->luck, 5) ? 4 : 1);
    if (!whole->in_place && field->position.formula == field->position.governor &&
        one_in(self->luck, 3))
        add_key(field, "-bw-align", "%u", field->alignment = 2 + below(self->luck, 7));
    if (!whole->in_place && one_in(self->luck, 6)) {
        /* `true` itself would take the position away from the writer. */
        field->pinned =
            formula_binary(self->memory, OP_AT_LEAST, invent_below(self->luck, owner, 4),
                           formula_literal(self->memory, 1));
        add_formula(field, "-bw-pinned", field->pinned);
        self->whole->has_pins = true;
    }
    if (whole->area == AREA_POOL)
        add_key(field, "io", "_root.%s._io", whole->pool->id);
    else if (owner->parent)
        add_key(field, "io", "_root._io");
    const unsigned choice = below(self->luck, 4);
    if (choice <= 1)
        make_string(self, owner, field, false);
    else if (choice == 2)
        set_type(field, invent_number(self->luck, FORM_UNSIGNED));
    else
        set_type(field, invent_record(self, owner, TYPE_POSITIONED));
    if (choice == 3 && one_in(self->luck, 3))
        measure(self, owner, field, &field->size, 1);
    else if (choice > 1 && one_in(self->luck, 2))
        add_count(self, owner, field);
    join(owner, field);
}
