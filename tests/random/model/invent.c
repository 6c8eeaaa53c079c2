/* Invents the types of a schema, and their instances. */
#include "invent.h"

#include <string.h>

enum { MAX_DEPTH = 3 };

static bool is_under_root(const record *owner) {
    while (owner->parent)
        owner = owner->parent;
    return owner->depth == 0;
}

static void add_value(inventor *self, record *owner) {
    member *instance = new_member(self, owner, PLACE_VALUE);
    instance->formula = invent_formula(self->luck, owner, (sort)(below(self->luck, 4) % 3), 3);
    add_formula(instance, "value", instance->formula);
    if (one_in(self->luck, 5))
        set_condition(instance, invent_formula(self->luck, owner, SORT_BOOL, 1));
    join(owner, instance);
}

static void add_overlap(inventor *self, record *owner) {
    pool *memory = self->memory;
    member *view = new_member(self, owner, PLACE_VIEW);
    view->fill = FILL_OVERLAP;
    const formula *room =
        formula_binary(memory, OP_SUBTRACT, &formula_file_size, formula_literal(memory, 1));
    const formula *anywhere = invent_formula(self->luck, owner, SORT_INTEGER, 1);
    set_amount(view, &view->position,
               (rule){.formula = formula_binary(memory, OP_MODULO, anywhere, room)});
    add_key(view, "io", "_root._io");
    set_type(view, (item_type){FORM_UNSIGNED, 16, .order = "be"});
    join(owner, view);
}

static rule invent_argument(inventor *self, record *owner, const record *type) {
    const member *parameter = type->members.items[0];
    if (parameter->place != PLACE_PARAMETER)
        return (rule){.kind = RULE_NONE};
    if (parameter->fill == FILL_GOVERNOR && !owner->closed)
        return invent_governed_argument(self, owner);
    return (rule){RULE_FORMULA, .formula = invent_unsolved(self->luck, owner)};
}

/* A field that holds another of its owner's kind, once in three times. */
static void add_recursion(inventor *self, record *owner) {
    member *sum = one_in(self->luck, 2) ? add_written(self, owner) : NULL;
    member *more = add_unsigned(self, owner, 8, FILL_FREE);
    more->limit = 3;
    more->recurs = true;
    member *next = new_member(self, owner, PLACE_SEQ);
    set_condition(next, formula_binary(self->memory, OP_EQUAL, formula_naming(self->memory, more),
                                       formula_literal(self->memory, 1)));
    set_type(next, (item_type){FORM_RECORD, .record = owner,
                               .argument = invent_argument(self, owner, owner)});
    join(owner, next);
    if (sum)
        set_written(sum, formula_checksum(self->memory, SUM_CRC32, &next, 1, NULL));
}

static void add_alignment(inventor *self, record *owner) {
    member *gap = new_member(self, owner, PLACE_SEQ);
    gap->cases[0].is = FORM_BYTES;
    gap->fill = FILL_ALIGNMENT;
    gap->size.kind = RULE_ALIGNING;
    add_key(gap, "size", "(4 - _io.pos) %% 4");
    join(owner, gap);
}

static void fill_record(inventor *self, record *type, unsigned fields, bool sized) {
    dice *luck = self->luck;
    for (; fields > 0; fields--) {
        if (one_in(luck, 4))
            add_value(self, type);
        if (is_under_root(type) && one_in(luck, 16))
            add_overlap(self, type);
        if (is_under_root(type) && self->whole->area != AREA_NONE && one_in(luck, 5))
            add_positioned(self, type);
        if (one_in(luck, 60))
            add_chain(self, type);
        if (type->anchored && one_in(luck, 16))
            add_alignment(self, type);
        if (one_in(luck, 24))
            add_slack(self, type);
        add_field(self, type, sized && fields == 1);
    }
    if (one_in(luck, 5))
        buffer_format(&type->keys, "to-string: %s, ",
                      quoted(self->memory, invent_formula(luck, type, SORT_TEXT, 2)->source));
    if (one_in(luck, 6))
        buffer_format(&type->keys, "-bw-warn: {expr: %s}, ",
                      quoted(self->memory, invent_formula(luck, type, SORT_BOOL, 2)->source));
}

static bool hides_header(const char *id) {
    return strcmp(id, "errno") == 0 || strcmp(id, "assert") == 0;
}

static record *new_record(inventor *self, unsigned depth) {
    record *type = POOL_NEW(self->memory, record);
    do
        type->id = awkward_name(self->luck, &self->global_names);
    while (strncmp(type->id, "bw_", 3) == 0 || (depth == 0 && hides_header(type->id)));
    type->names = POOL_NEW(self->memory, name_scope);
    type->keys.memory = self->memory;
    type->depth = depth;
    type->big_endian = one_in(self->luck, 2);
    type->little_bits = one_in(self->luck, 2);
    add_notes(self, &type->keys);
    return type;
}

/* Where a new type is declared decides what it can see. */
record *begin_record(inventor *self, record *owner, unsigned traits) {
    design *whole = self->whole;
    record *type = new_record(self, owner->depth + 1);
    const bool standalone = !(traits & ~(unsigned)TYPE_POSITIONED) && one_in(self->luck, 3);
    type->anchored =
        (traits & TYPE_SIZED) || (owner->anchored && !standalone && !(traits & TYPE_POSITIONED));
    type->closed = traits & TYPE_ENTRY;
    type->parent = standalone ? NULL : owner;
    type->imported = owner->imported || (standalone && one_in(self->luck, 2));
    /* C names that clash across schemas are refused, so an import's id is made unlike any. */
    if (type->imported && !owner->imported)
        type->id = pool_format(self->memory, "%s_part%zu", type->id, whole->imports.count);
    if (type->imported && !owner->imported)
        PUSH(self->memory, whole->imports, type);
    else if (owner->imported || (!standalone && one_in(self->luck, 2)))
        PUSH(self->memory, owner->nested, type);
    else
        PUSH(self->memory, whole->root->nested, type);
    if (traits & TYPE_INLINED)
        type->names = owner->names;
    return type;
}

static void fill_entry(inventor *self, record *entry, const member *marker) {
    member *body = new_member(self, entry, PLACE_SEQ);
    set_condition(body,
                  formula_binary(self->memory, OP_UNEQUAL, formula_naming(self->memory, marker),
                                 formula_literal(self->memory, 0)));
    body->inlined = one_in(self->luck, 2);
    add_key(body, "-bw-inline", "%s", body->inlined ? "true" : "false");
    set_type(body, invent_record(self, entry, body->inlined ? TYPE_INLINED : TYPE_FRESH));
    join(entry, body);
}

static void add_sized_by_parameter(inventor *self, record *owner) {
    member *field = new_member(self, owner, PLACE_SEQ);
    const formula *parameter = formula_naming(self->memory, owner->members.items[0]);
    if (one_in(self->luck, 2))
        set_type(field, (item_type){FORM_UNSIGNED, 16, .order = ""});
    else
        field->cases[0].is = FORM_BYTES;
    set_amount(field, is_string(field->cases) ? &field->size : &field->count,
               (rule){.formula = parameter, .governor = parameter, .shared = true});
    join(owner, field);
}

static record *make_record(inventor *self, record *owner, unsigned traits) {
    dice *luck = self->luck;
    record *type = begin_record(self, owner, traits);
    if (one_in(luck, 3)) {
        member *parameter = new_member(self, type, PLACE_PARAMETER);
        set_type(parameter, (item_type){FORM_UNSIGNED, 8, .order = ""});
        join(type, parameter);
        if (!type->closed && one_in(luck, 2))
            parameter->fill = FILL_GOVERNOR;
        else
            type->order_from_parameter = one_in(luck, 2);
    }
    const member *first = add_unsigned(self, type, one_in(luck, 2) ? 8 : 16, FILL_FREE);
    if (type->members.items[0]->fill == FILL_GOVERNOR)
        add_sized_by_parameter(self, type);
    const bool roomy = self->types_left > 0 && type->depth <= MAX_DEPTH;
    self->types_left -= roomy;
    if (traits & TYPE_ENTRY)
        fill_entry(self, type, first);
    else if (roomy)
        fill_record(self, type, traits & TYPE_SMALL ? 1 : 1 + below(luck, 4), traits & TYPE_SIZED);
    if (!type->parent && type->nested.count == 0 && one_in(luck, 3))
        add_recursion(self, type);
    close_written(self, type);
    if (!type->parent && !owner->imported)
        PUSH(self->memory, self->reusable, type);
    return type;
}

item_type invent_record(inventor *self, record *owner, unsigned traits) {
    const bool reuse = !(traits & ~(unsigned)(TYPE_SIZED | TYPE_POSITIONED)) && !owner->imported &&
                       self->reusable.count && one_in(self->luck, 3);
    item_type type = {.is = FORM_RECORD};
    type.record = reuse ? self->reusable.items[below(self->luck, self->reusable.count)]
                        : make_record(self, owner, traits);
    type.argument = invent_argument(self, owner, type.record);
    return type;
}

static void add_pool(inventor *self, record *root, member *field) {
    field->fill = FILL_POOL;
    field->cases[0].is = FORM_BYTES;
    record *empty = new_record(self, 1);
    PUSH(self->memory, root->nested, empty);
    measure(self, root, field, &field->size, 1);
    add_key(field, "type", "%s", empty->id);
    join(root, field);
}

design invent_design(dice *luck) {
    static const area areas[] = {AREA_NONE, AREA_NONE, AREA_NONE, AREA_POOL, AREA_REST};
    design whole = {.area = PICK(luck, areas)};
    whole.in_place = whole.area != AREA_NONE && one_in(luck, 2);
    /* A fault is easiest to understand in a small schema. */
    const bool small = one_in(luck, 3);
    inventor self = {luck, luck->memory, &whole, .types_left = small ? 1 : 2 + below(luck, 6)};
    name_scope labels = {0};
    record *root = whole.root = new_record(&self, 0);
    root->anchored = true;
    whole.title = awkward_text(luck, false);
    whole.enum_id = awkward_name(luck, &self.global_names);
    for (size_t i = 0; i < CASE_COUNT; i++)
        whole.labels[i] = awkward_name(luck, &labels);
    member *pool_field = new_member(&self, root, PLACE_SEQ);
    whole.pool = pool_field;
    add_unsigned(&self, root, 16, FILL_FREE);
    fill_record(&self, root, small ? 2 : 3 + below(luck, 7), whole.area == AREA_NONE);
    if (whole.area != AREA_NONE)
        add_positioned(&self, root);
    /* No expression may use a pool of movable data. */
    if (!whole.in_place)
        close_written(&self, root);
    if (whole.area == AREA_POOL)
        add_pool(&self, root, pool_field);
    close_written(&self, root);
    return whole;
}
