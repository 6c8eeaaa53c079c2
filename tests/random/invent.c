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
    if (one_in(self->luck, 5)) {
        instance->condition = invent_formula(self->luck, owner, SORT_BOOL, 1);
        add_formula(instance, "if", instance->condition);
    }
    join(owner, instance);
}

static void add_view(inventor *self, record *owner) {
    member *view = new_member(self, owner, PLACE_VIEW);
    view->formula = invent_formula(self->luck, owner, SORT_INTEGER, 1);
    const char *position =
        pool_format(self->memory, "(%s) %% (_root._io.size - 1)", view->formula->source);
    add_key(view, "io", "_root._io");
    add_key(view, "pos", "%s", quoted(self->memory, position));
    set_type(view, (item_type){FORM_UNSIGNED, 16, .order = "be"});
    join(owner, view);
}

/* A field that holds another of its owner's kind, once in three times. */
static void add_recursion(inventor *self, record *owner) {
    member *more = add_unsigned(self, owner, 8, FILL_FREE);
    more->limit = 3;
    member *next = new_member(self, owner, PLACE_SEQ);
    next->condition = formula_binary(self->memory, OP_EQUAL, formula_naming(self->memory, more),
                                     formula_literal(self->memory, 1));
    add_formula(next, "if", next->condition);
    item_type type = {FORM_RECORD, .record = owner};
    if (owner->members.items[0]->place == PLACE_PARAMETER)
        type.argument = invent_below(self->luck, owner, 4);
    set_type(next, type);
    join(owner, next);
}

static void add_alignment(inventor *self, record *root) {
    member *gap = new_member(self, root, PLACE_SEQ);
    gap->cases[0].is = FORM_BYTES;
    gap->size.kind = RULE_ALIGNING;
    add_key(gap, "size", "(4 - _io.pos) %% 4");
    join(root, gap);
}

static void fill_record(inventor *self, record *type, unsigned fields, bool sized) {
    dice *luck = self->luck;
    for (; fields > 0; fields--) {
        if (one_in(luck, 4))
            add_value(self, type);
        if (is_under_root(type) && one_in(luck, 16))
            add_view(self, type);
        if (is_under_root(type) && self->whole->area != AREA_NONE && one_in(luck, 5))
            add_movable(self, type);
        if (type->depth == 0 && self->whole->area == AREA_NONE && one_in(luck, 12))
            add_alignment(self, type);
        add_field(self, type, sized && fields == 1);
    }
    if (one_in(luck, 5))
        buffer_format(&type->keys, "to-string: %s, ",
                      quoted(self->memory, invent_formula(luck, type, SORT_TEXT, 2)->source));
    if (one_in(luck, 6))
        buffer_format(&type->keys, "-bw-warn: {expr: %s}, ",
                      quoted(self->memory, invent_formula(luck, type, SORT_BOOL, 2)->source));
}

static record *new_record(inventor *self, unsigned depth) {
    record *type = POOL_NEW(self->memory, record);
    do
        type->id = awkward_name(self->luck, &self->global_names);
    while (strncmp(type->id, "bw_", 3) == 0);
    type->names = POOL_NEW(self->memory, name_scope);
    type->keys.memory = self->memory;
    type->depth = depth;
    type->big_endian = one_in(self->luck, 2);
    type->little_bits = one_in(self->luck, 2);
    add_notes(self, &type->keys);
    return type;
}

/* Decides where a new type is declared, and so what it can see. */
static void place_record(inventor *self, record *type, record *owner, unsigned traits) {
    design *whole = self->whole;
    const bool standalone = !traits && one_in(self->luck, 3);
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
}

static void fill_entry(inventor *self, record *entry, const member *marker) {
    member *body = new_member(self, entry, PLACE_SEQ);
    body->condition = formula_binary(self->memory, OP_UNEQUAL, formula_naming(self->memory, marker),
                                     formula_literal(self->memory, 0));
    add_formula(body, "if", body->condition);
    body->inlined = one_in(self->luck, 2);
    add_key(body, "-bw-inline", "%s", body->inlined ? "true" : "false");
    set_type(body, invent_record(self, entry, body->inlined ? TYPE_INLINED : TYPE_FRESH));
    join(entry, body);
}

static record *make_record(inventor *self, record *owner, unsigned traits) {
    dice *luck = self->luck;
    record *type = new_record(self, owner->depth + 1);
    place_record(self, type, owner, traits);
    if (one_in(luck, 3)) {
        member *parameter = new_member(self, type, PLACE_PARAMETER);
        set_type(parameter, (item_type){FORM_UNSIGNED, 8, .order = ""});
        join(type, parameter);
        type->order_from_parameter = one_in(luck, 3);
    }
    const member *first = add_unsigned(self, type, one_in(luck, 2) ? 8 : 16, FILL_FREE);
    const bool roomy = self->types_left > 0 && type->depth <= MAX_DEPTH;
    self->types_left -= roomy;
    if (traits & TYPE_ENTRY)
        fill_entry(self, type, first);
    else if (roomy)
        fill_record(self, type, 1 + below(luck, 4), traits & TYPE_SIZED);
    if (!type->parent && type->nested.count == 0 && one_in(luck, 3))
        add_recursion(self, type);
    if (!type->parent && !owner->imported)
        PUSH(self->memory, self->reusable, type);
    return type;
}

item_type invent_record(inventor *self, record *owner, unsigned traits) {
    const bool reuse = !(traits & ~(unsigned)TYPE_SIZED) && !owner->imported &&
                       self->reusable.count && one_in(self->luck, 3);
    item_type type = {.is = FORM_RECORD};
    type.record = reuse ? self->reusable.items[below(self->luck, self->reusable.count)]
                        : make_record(self, owner, traits);
    if (type.record->members.items[0]->place == PLACE_PARAMETER)
        type.argument = invent_below(self->luck, owner, 4);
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
    design whole = {.area = (area)(below(luck, 5) % 3 * one_in(luck, 2))};
    inventor self = {luck, luck->memory, &whole, .types_left = 2 + below(luck, 6)};
    name_scope labels = {0};
    record *root = whole.root = new_record(&self, 0);
    whole.title = awkward_text(luck, false);
    whole.enum_id = awkward_name(luck, &self.global_names);
    for (size_t i = 0; i < CASE_COUNT; i++)
        whole.labels[i] = awkward_name(luck, &labels);
    member *pool_field = new_member(&self, root, PLACE_SEQ);
    whole.pool = pool_field;
    add_unsigned(&self, root, 16, FILL_FREE);
    fill_record(&self, root, 3 + below(luck, 7), whole.area == AREA_NONE);
    if (whole.area != AREA_NONE)
        add_movable(&self, root);
    if (whole.area == AREA_POOL)
        add_pool(&self, root, pool_field);
    return whole;
}
