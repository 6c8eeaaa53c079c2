/* Makes members. Each choice goes both into the model and into the member's YAML. */
#include "invent.h"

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
        if (!self->luck->plain_names && one_in(self->luck, 5))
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
    const formula *argument = type->argument.formula;
    if (type->record)
        return quoted(memory,
                      argument ? pool_format(memory, "%s(%s)", type->record->id, argument->source)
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

void set_condition(member *field, const formula *test) {
    field->condition = test;
    add_formula(field, "if", test);
}

void set_switch(member *field, const char *selector, const char *const matches[CASE_COUNT],
                form unmatched) {
    pool *memory = field->keys.memory;
    buffer cases = {.memory = memory};
    bool complete = true;
    for (unsigned i = 0; i < CASE_COUNT; i++) {
        complete &= field->cases[i].is != unmatched;
        if (field->cases[i].is != unmatched)
            buffer_format(&cases, "%s: %s, ",
                          complete && i == CASE_COUNT - 1 ? "_" : quoted(memory, matches[i]),
                          spell_type(memory, &field->cases[i]));
    }
    field->cases[CASE_COUNT] =
        complete ? field->cases[CASE_COUNT - 1] : (item_type){.is = unmatched};
    add_key(field, "type", "{switch-on: %s, cases: {%s}}", quoted(memory, selector),
            buffer_text(&cases));
}

void set_amount(member *field, rule *amount, rule value) {
    *amount = value;
    amount->kind = RULE_FORMULA;
    if (amount == &field->count)
        add_key(field, "repeat", "expr");
    add_formula(field,
                amount == &field->size    ? "size"
                : amount == &field->count ? "repeat-expr"
                                          : "pos",
                value.formula);
}

member *add_unsigned(inventor *self, record *owner, unsigned bits, filling fill) {
    member *field = new_member(self, owner, PLACE_SEQ);
    field->fill = fill;
    set_type(field, (item_type){FORM_UNSIGNED, bits, .order = ""});
    return join(owner, field);
}
