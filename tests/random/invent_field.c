/* Invents fields. Each choice goes both into the model and into the field's YAML. */
#include "invent.h"

#include <string.h>

void add_key(member *field, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_format(&field->keys, "%s: %s, ", key,
                  pool_vformat(field->keys.memory, format, arguments));
    va_end(arguments);
}

void add_formula(member *field, const char *key, const formula *value) {
    add_key(field, key, "%s", quoted(field->keys.memory, value->source));
}

void add_notes(inventor *self, buffer *keys) {
    static const char *const names[] = {"doc", "doc-ref", "-orig-id"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (one_in(self->luck, 5))
            buffer_format(keys, "%s: %s, ", names[i],
                          quoted(self->memory, awkward_text(self->luck, false)));
}

member *new_member(inventor *self, record *owner, placing place) {
    member *field = POOL_NEW(self->memory, member);
    *field = (member){.id = awkward_name(self->luck, owner->names),
                      .place = place,
                      .terminator = NO_BYTE,
                      .padding = NO_BYTE,
                      .keys = {.memory = self->memory}};
    add_notes(self, &field->keys);
    if (one_in(self->luck, 12))
        add_key(field, "-bw-was", "[\"%s\"]", awkward_name(self->luck, owner->names));
    return field;
}

member *join(record *owner, member *field) {
    field->index = owner->members.count;
    PUSH(field->keys.memory, owner->members, field);
    return field;
}

static const char *spell_type(pool *memory, const item_type *type) {
    if (type->record)
        return quoted(memory, type->argument ? pool_format(memory, "%s(%s)", type->record->id,
                                                           type->argument->source)
                                             : type->record->id);
    if (type->is == FORM_BITS)
        return pool_format(memory, "b%u", type->bits);
    return pool_format(memory, "%c%u%s", "usf"[type->is - FORM_UNSIGNED], type -> bits / 8,
                       type -> bits > 8 ? type -> order : "");
}

void set_type(member *field, item_type type) {
    field->cases[0] = type;
    add_key(field, "type", "%s", spell_type(field->keys.memory, &type));
}

static item_type invent_number(dice *luck, form is) {
    static const char *const orders[] = {"", "", "", "le", "be"};
    const unsigned bits = is == FORM_FLOAT ? 32U << below(luck, 2) : 8U << below(luck, 4);
    return (item_type){is, bits, .order = PICK(luck, orders)};
}

member *add_unsigned(inventor *self, record *owner, unsigned bits, filling fill) {
    member *field = new_member(self, owner, PLACE_SEQ);
    field->fill = fill;
    set_type(field, (item_type){FORM_UNSIGNED, bits, .order = ""});
    return join(owner, field);
}

static const char *key_of(const member *field, const rule *amount) {
    return amount == &field->size ? "size" : "repeat-expr";
}

void measure(inventor *self, record *owner, member *field, rule *amount, unsigned times) {
    const bool small = amount == &field->count ||
                       (field->cases[0].is != FORM_RECORD && !field->selector && !field->fill);
    *amount = (rule){RULE_MEASURED, .times = times, .bias = one_in(self->luck, 3) ? 2 : 0};
    amount->measure = add_unsigned(self, owner, small ? 8 : 32, FILL_MEASURE);
    const formula *source = formula_naming(self->memory, amount->measure);
    if (amount->bias)
        source = formula_binary(self->memory, OP_SUBTRACT, source,
                                formula_literal(self->memory, amount->bias));
    if (times > 1)
        source =
            formula_binary(self->memory, OP_MULTIPLY, source, formula_literal(self->memory, times));
    add_formula(field, key_of(field, amount), source);
}

/* A constant, an expression, or a small field that may govern other things too. */
static void compute(inventor *self, const record *owner, member *field, rule *amount) {
    const member *shared = owner->members.items[below(self->luck, owner->members.count)];
    amount->kind = RULE_FORMULA;
    /* The writer may choose another size for a string that has a terminator or padding. */
    const bool framed = field->terminator != NO_BYTE || field->padding != NO_BYTE;
    if (!framed && shared->limit && !shared->labelled && !shared->condition && !is_repeated(shared))
        amount->formula = formula_naming(self->memory, shared);
    else if (one_in(self->luck, 2))
        amount->formula = invent_below(self->luck, owner, 4);
    else
        amount->formula =
            formula_literal(self->memory, below(self->luck, amount == &field->size ? 9 : 4));
    add_formula(field, key_of(field, amount), amount->formula);
}

static void size_by_index(inventor *self, const record *owner, member *field) {
    field->size = (rule){RULE_BY_INDEX, .formula = invent_below(self->luck, owner, 4)};
    add_key(field, "size", "%s",
            quoted(self->memory,
                   pool_format(self->memory, "(_index + %s) %% 4", field->size.formula->source)));
}

static void add_count(inventor *self, record *owner, member *field) {
    add_key(field, "repeat", "expr");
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

static void maybe_process(inventor *self, const record *owner, member *field) {
    static const char *const names[] = {"", "xor", "rol", "ror"};
    if (!one_in(self->luck, 4))
        return;
    /* Packed offsets would change the size of the seq, on which they depend. */
    const bool packs = field->size.kind != RULE_FORMULA && field->size.times <= 1 &&
                       !is_repeated(field) && self->whole->area != AREA_REST;
    field->process = (process)(PROCESS_XOR + below(self->luck, packs ? 4 : 3));
    if (field->process == PROCESS_ZLIB) {
        add_key(field, "process", "zlib");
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

static void make_string(inventor *self, record *owner, member *field, bool last) {
    static const char *const encodings[] = {"ASCII", "UTF-8", "Shift_JIS", "ISO-8859-1"};
    static const int marks[] = {0, 0, ' ', '|'};
    dice *luck = self->luck;
    const unsigned choice = below(luck, 6);
    field->cases[0].is = one_in(luck, 2) ? FORM_TEXT : FORM_BYTES;
    if (field->cases[0].is == FORM_TEXT) {
        const char *encoding = PICK(luck, encodings);
        field->ascii = encoding == encodings[0] || one_in(luck, 4);
        field->ascii &= encoding != encodings[2];
        if (choice >= 3 && !field->ascii && one_in(luck, 3))
            encoding = "UTF-16LE";
        add_key(field, "type", "str");
        add_key(field, "encoding", "%s", encoding);
    }
    if (choice <= 1)
        add_key(field, "terminator", "%d", field->terminator = PICK(luck, marks));
    if (choice == 2 || (choice == 1 && one_in(luck, 3)))
        add_key(field, "pad-right", "%d", field->padding = PICK(luck, marks));
    field->includes = choice == 0 && field->terminator != 0 && one_in(luck, 3);
    if (field->includes)
        add_key(field, "include", "true");
    if (field->place == PLACE_SEQ)
        (void)maybe_repeat(self, owner, field, last && choice == 0);
    if (choice >= 4)
        enclose(self, owner, field, last && !is_repeated(field), 1 + one_in(luck, 4));
    else if (choice > 0 && is_repeated(field) && one_in(luck, 2))
        size_by_index(self, owner, field);
    else if (choice > 0)
        compute(self, owner, field, &field->size);
    if (choice >= 3 && field->cases[0].is == FORM_BYTES)
        maybe_process(self, owner, field);
    field->leaves_terminator = choice == 0 && field->place == PLACE_SEQ && !is_repeated(field) &&
                               !field->includes && !field->condition && one_in(luck, 3);
    if (field->leaves_terminator)
        add_key(field, "consume", "false");
}

static const member *first_field(const record *type) {
    return type->members.items[type->members.items[0]->place == PLACE_PARAMETER];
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
        enclose(self, owner, field, last, 1);
        maybe_process(self, owner, field);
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
    buffer cases = {.memory = self->memory};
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
            if (type->argument && type->record == field->cases[earlier].record)
                *type = invent_record(self, owner, TYPE_FRESH);
        type->order = field->cases[0].order ? field->cases[0].order : "";
        bool is_default = i == CASE_COUNT - 1;
        for (unsigned earlier = 0; earlier < i; earlier++)
            is_default &= field->cases[earlier].is != (sized ? FORM_BYTES : FORM_NOTHING);
        buffer_format(&cases, "%s: %s, ", is_default ? "_" : quoted(self->memory, matches[i]),
                      spell_type(self->memory, type));
    }
    add_key(field, "type", "{switch-on: %s, cases: {%s}}", quoted(self->memory, selector),
            buffer_text(&cases));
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

/* A whole byte follows, since implementations differ over bits that run on into another type. */
static void add_bits(inventor *self, record *owner) {
    for (unsigned left = 1 + below(self->luck, 4); left > 0; left--) {
        member *field = new_member(self, owner, PLACE_SEQ);
        const unsigned bits = 1 + below(self->luck, one_in(self->luck, 5) ? 64 : 7);
        set_type(field, (item_type){FORM_BITS, bits, .order = ""});
        if (one_in(self->luck, 6))
            add_formula(field, "if",
                        field->condition = invent_formula(self->luck, owner, SORT_BOOL, 1));
        if (one_in(self->luck, 6)) {
            add_key(field, "repeat", "expr");
            compute(self, owner, field, &field->count);
        }
        join(owner, field);
    }
    add_unsigned(self, owner, 8, FILL_FREE);
}

static void add_summary(inventor *self, record *owner, const member *about) {
    const bool checksum = one_in(self->luck, 2);
    member *field = add_unsigned(self, owner, 32, checksum ? FILL_CHECKSUM : FILL_SIZEOF);
    field->other = about;
    add_key(field, "-bw-write", checksum ? "crc32(%s)" : "%s._sizeof", about->id);
}

void add_field(inventor *self, record *owner, bool last) {
    static void (*const makers[])(inventor *, record *, member *, bool) = {
        make_number, make_number, make_number, make_string, make_string,
        make_string, make_user,   make_user,   make_switch};
    dice *luck = self->luck;
    if (one_in(luck, 8))
        add_bits(self, owner);
    if (one_in(luck, 12)) {
        const char *text = awkward_text(luck, false);
        add_constant(self, owner, text, strlen(text));
    }
    member *field = new_member(self, owner, PLACE_SEQ);
    if (one_in(luck, 4))
        add_formula(field, "if", field->condition = invent_formula(luck, owner, SORT_BOOL, 2));
    PICK(luck, makers)(self, owner, field, last);
    join(owner, field);
    if (field->leaves_terminator)
        add_constant(self, owner, &(char){(char)field->terminator}, 1);
    if (!last && !field->condition && one_in(luck, 10))
        add_summary(self, owner, field);
}

void add_movable(inventor *self, record *owner) {
    member *field = new_member(self, owner, PLACE_MOVABLE);
    field->other = add_unsigned(self, owner, 32, FILL_MEASURE);
    add_key(field, "-bw-movable", "true");
    add_key(field, "pos", "\"%s\"", field->other->id);
    if (self->whole->area == AREA_POOL)
        add_key(field, "io", "_root.%s._io", self->whole->pool->id);
    else if (owner->parent)
        add_key(field, "io", "_root._io");
    const unsigned choice = below(self->luck, 3);
    if (choice == 0)
        make_string(self, owner, field, false);
    else if (choice == 1)
        set_type(field, invent_number(self->luck, FORM_UNSIGNED));
    else
        set_type(field, invent_record(self, owner, 0));
    if (choice > 0 && one_in(self->luck, 2))
        add_count(self, owner, field);
    join(owner, field);
}
