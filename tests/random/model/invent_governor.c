/* Invents governors: the members that sizes, counts, positions and arguments come from. */
#include "invent.h"

/* What is asked of a governor, and what became of it. */
typedef struct request {
    const member *site; /* the field that it governs, if it is no argument */
    bool wide;          /* a byte would often be too small */
    bool scaled;        /* it is multiplied, and an export does not keep a factor that wraps */
    bool may_share;     /* values can be invented to fit it, whatever it holds */
    member *made;
    bool shared, may_lack;
} request;

/* Gives the path to a new governor, or NULL if this kind does not suit. */
typedef const formula *maker(inventor *self, record *owner, request *asked);

static member *add_enabler(inventor *self, record *owner) {
    member *flag = add_unsigned(self, owner, 8, FILL_FREE);
    flag->limit = CASE_COUNT;
    flag->enables = true;
    return flag;
}

/* The condition of the governor or of what holds it, or NULL. */
static const formula *maybe_condition(inventor *self, record *owner, request *asked) {
    const bool as_site =
        asked->site && asked->site->condition && !asked->site->gated && !asked->shared;
    if (!one_in(self->luck, as_site ? 2 : 5))
        return NULL;
    asked->may_lack = true;
    if (as_site && !one_in(self->luck, 3))
        return asked->site->condition;
    return formula_binary(self->memory, OP_AT_LEAST,
                          formula_naming(self->memory, add_enabler(self, owner)),
                          formula_literal(self->memory, 2));
}

static const formula *plain(inventor *self, record *owner, request *asked) {
    const formula *test = maybe_condition(self, owner, asked);
    const unsigned bits =
        asked->wide ? 16U << below(self->luck, asked->scaled ? 2 : 3) : 8U << one_in(self->luck, 4);
    asked->made = add_unsigned(self, owner, bits, FILL_GOVERNOR);
    if (test)
        set_condition(asked->made, test);
    return formula_naming(self->memory, asked->made);
}

static member *add_bit_field(inventor *self, record *owner, unsigned bits) {
    member *field = new_member(self, owner, PLACE_SEQ);
    set_type(field, (item_type){FORM_BITS, bits, .order = ""});
    return join(owner, field);
}

static const formula *in_bits(inventor *self, record *owner, request *asked) {
    const formula *test = maybe_condition(self, owner, asked);
    if (one_in(self->luck, 2))
        (void)add_bit_field(self, owner, 1 + below(self->luck, 7));
    asked->made = add_bit_field(self, owner, (asked->wide ? 15 : 4) + below(self->luck, 6));
    asked->made->fill = FILL_GOVERNOR;
    if (test)
        set_condition(asked->made, test);
    add_unsigned(self, owner, 8, FILL_FREE);
    return formula_naming(self->memory, asked->made);
}

static const formula *behind_switch(inventor *self, record *owner, request *asked) {
    static const char *const matches[] = {"0", "1", "2", "3"};
    const member *tag = add_enabler(self, owner);
    member *field = asked->made = new_member(self, owner, PLACE_SEQ);
    field->fill = FILL_GOVERNOR;
    field->selector = formula_naming(self->memory, tag);
    for (unsigned i = 0; i < CASE_COUNT; i++)
        field->cases[i] =
            (item_type){FORM_UNSIGNED, (asked->wide && i > 0 ? 16U : 8U) << i % 2, .order = ""};
    if (one_in(self->luck, 2)) {
        field->cases[1].is = FORM_NOTHING;
        asked->may_lack = true;
    }
    set_switch(field, tag->id, matches, FORM_NOTHING);
    return formula_naming(self->memory, join(owner, field));
}

/* The header may have a stream of its own, and that may be scrambled. */
static const formula *in_header(inventor *self, record *owner, request *asked) {
    pool *memory = self->memory;
    const formula *test = maybe_condition(self, owner, asked);
    record *type = begin_record(self, owner, TYPE_FRESH);
    add_unsigned(self, type, 8, FILL_FREE);
    asked->made = add_unsigned(self, type, asked->wide ? 32 : 8, FILL_GOVERNOR);
    member *header = new_member(self, owner, PLACE_SEQ);
    set_type(header, (item_type){FORM_RECORD, .record = type});
    if (test)
        set_condition(header, test);
    if (one_in(self->luck, 2))
        set_amount(header, &header->size, (rule){.formula = formula_literal(memory, 6)});
    if (header->size.kind && one_in(self->luck, 2)) {
        header->process = PROCESS_XOR;
        header->key = formula_literal(memory, 0x5a);
        add_key(header, "process", "xor(0x5a)");
    }
    return formula_member(memory, formula_naming(memory, join(owner, header)), asked->made);
}

/* The ancestor is still being invented, so the new field comes before the one that leads here. */
static const formula *in_ancestor(inventor *self, record *owner, request *asked) {
    record *top = owner;
    while (top->parent)
        top = top->parent;
    const bool in_root = top->depth == 0 && one_in(self->luck, 3);
    record *ancestor = in_root ? top : owner->parent;
    if (!asked->may_share || !owner->parent || ancestor->closed)
        return NULL;
    asked->shared = true;
    (void)plain(self, ancestor, asked);
    return formula_member(self->memory, in_root ? &formula_root : &formula_parent, asked->made);
}

static const formula *in_parameter(inventor *self, record *owner, request *asked) {
    const member *parameter = owner->members.items[0];
    if (!asked->may_share || parameter->fill != FILL_GOVERNOR)
        return NULL;
    asked->shared = asked->may_lack = true;
    return formula_naming(self->memory, parameter);
}

static const formula *invent_governor(inventor *self, record *owner, request *asked) {
    static maker *const makers[] = {plain,        plain,        plain,       plain,
                                    in_bits,      in_header,    in_ancestor, in_ancestor,
                                    in_parameter, behind_switch};
    const formula *path = NULL;
    while (!path)
        path = PICK(self->luck, makers)(self, owner, asked);
    if (asked->made)
        asked->made->limit = 4;
    return path;
}

static const formula *through_instance(inventor *self, record *owner, const formula *value) {
    member *instance = new_member(self, owner, PLACE_VALUE);
    instance->fill = FILL_GOVERNOR;
    instance->formula = value;
    add_formula(instance, "value", value);
    return formula_naming(self->memory, join(owner, instance));
}

/* Gives a size or a count in a less usual way, or returns false if this one does not suit. */
typedef bool idiom(inventor *self, record *owner, member *field, rule *amount);

/* The schema spells out what the writer would otherwise work out. */
static bool as_written(inventor *self, record *owner, member *field, rule *amount) {
    pool *memory = self->memory;
    if (amount == &field->size && is_framed(field))
        return false;
    member *governor = add_unsigned(self, owner, 16, FILL_GOVERNOR);
    governor->limit = 4;
    add_formula(governor, "-bw-write",
                amount == &field->size ? formula_span(memory, OP_SIZEOF, field)
                                       : formula_count(memory, formula_naming(memory, field)));
    const formula *path = formula_naming(memory, governor);
    set_amount(field, amount, (rule){.formula = path, .governor = path});
    return true;
}

static bool as_end_offset(inventor *self, record *owner, member *field, rule *amount) {
    pool *memory = self->memory;
    if (amount != &field->size || !owner->anchored)
        return false;
    member *governor = add_unsigned(self, owner, 32, FILL_GOVERNOR);
    governor->limit = 9;
    const formula *path = formula_naming(memory, governor);
    const formula *size =
        formula_binary(memory, OP_SUBTRACT, path, formula_position(memory, field));
    set_amount(field, amount, (rule){.formula = size, .governor = path});
    return true;
}

static bool as_quotient(inventor *self, record *owner, member *field, rule *amount) {
    pool *memory = self->memory;
    if (amount != &field->count)
        return false;
    member *governor = add_unsigned(self, owner, 8, FILL_GOVERNOR);
    governor->limit = 16;
    const formula *path = formula_naming(memory, governor);
    const formula *count = formula_binary(memory, OP_DIVIDE, path, formula_literal(memory, 4));
    set_amount(field, amount, (rule){.formula = count, .governor = path});
    return true;
}

static bool as_gate(inventor *self, record *owner, member *field, rule *amount) {
    pool *memory = self->memory;
    if (field->condition ||
        (amount == &field->size && (!is_string(field->cases) || is_framed(field))))
        return false;
    member *governor = add_unsigned(self, owner, 8, FILL_GOVERNOR);
    governor->limit = 4;
    const formula *path = formula_naming(memory, governor);
    field->gated = true;
    set_condition(field, formula_binary(memory, OP_UNEQUAL, path, formula_literal(memory, 0)));
    set_amount(field, amount, (rule){.formula = path, .governor = path});
    return true;
}

/* A position may count from a base, or in units, that the root gives. */
static const formula *with_root_field(inventor *self, const formula *value, operation op) {
    record *root = self->whole->root;
    if (root->closed || !one_in(self->luck, 4))
        return value;
    member *field = add_unsigned(self, root, 8, FILL_FREE);
    field->least = op == OP_MULTIPLY;
    field->limit = op == OP_MULTIPLY ? 4 : 24;
    return formula_binary(self->memory, op, value,
                          formula_member(self->memory, &formula_root, field));
}

/* Or it may count from a place in its own record, which a field of no bytes has the reader note. */
static const formula *from_here(inventor *self, record *owner, const formula *value) {
    pool *memory = self->memory;
    const design *whole = self->whole;
    if (whole->area != AREA_REST || whole->in_place || !owner->anchored || !one_in(self->luck, 3))
        return value;
    member *mark = new_member(self, owner, PLACE_SEQ);
    const formula *here = through_instance(self, owner, formula_position(memory, mark));
    mark->cases[0].is = FORM_BYTES;
    set_amount(mark, &mark->size, (rule){.formula = formula_literal(memory, 0)});
    set_condition(mark, formula_binary(memory, OP_LESS, here, formula_literal(memory, 0)));
    join(owner, mark);
    return formula_binary(memory, OP_ADD, here, value);
}

void measure(inventor *self, record *owner, member *field, rule *amount, unsigned times) {
    static idiom *const idioms[] = {as_written, as_end_offset, as_quotient, as_gate,
                                    as_solved,  as_solved,     as_solved,   as_solved};
    pool *memory = self->memory;
    const bool is_size = amount == &field->size;
    const bool of_string = is_size && is_string(field->cases) && field->fill == FILL_FREE;
    const bool per_item = is_size && is_repeated(field);
    if (field->place == PLACE_SEQ && field->fill == FILL_FREE && times == 1 && !per_item &&
        one_in(self->luck, 2) && PICK(self->luck, idioms)(self, owner, field, amount))
        return;
    request asked = {field, .wide = amount != &field->count && !of_string, .scaled = times > 1,
                     .may_share = amount == &field->count || (of_string && !is_framed(field))};
    const formula *path = invent_governor(self, owner, &asked);
    const formula *value = path;
    if (!asked.may_lack && one_in(self->luck, 3)) {
        asked.made->least = 2;
        value = formula_binary(memory, OP_SUBTRACT, value, formula_literal(memory, 2));
    }
    if (asked.made && of_string)
        asked.made->limit = 9;
    if (times > 1)
        value = formula_binary(memory, OP_MULTIPLY, value, formula_literal(memory, times));
    if (amount == &field->position && !asked.may_lack)
        value = with_root_field(self, with_root_field(self, value, OP_MULTIPLY), OP_ADD);
    if (amount == &field->position && value == path && !asked.may_lack && path->a->op == OP_SELF)
        value = from_here(self, owner, value);
    if (one_in(self->luck, 8))
        value = through_instance(self, owner, value);
    set_amount(field, amount,
               (rule){.formula = value, .governor = path, .shared = asked.shared || per_item});
}

void measure_each(inventor *self, record *owner, member *field) {
    pool *memory = self->memory;
    request asked = {.may_share = true};
    const formula *path = invent_governor(self, owner, &asked);
    const rule count = {.formula = path, .governor = path, .shared = true};
    member *sizes = add_unsigned(self, owner, is_string(field->cases) ? 8 : 16, FILL_GOVERNOR);
    sizes->limit = 9;
    set_amount(sizes, &sizes->count, count);
    set_amount(field, &field->count, count);
    const formula *size = formula_item(memory, formula_naming(memory, sizes), &formula_index);
    set_amount(field, &field->size, (rule){.formula = size, .governor = size});
}

rule invent_governed_argument(inventor *self, record *owner) {
    request asked = {.may_share = true};
    const formula *path = invent_governor(self, owner, &asked);
    return (rule){RULE_FORMULA, path, path, .shared = true};
}
