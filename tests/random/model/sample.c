/* Invents values. They only have to be valid often: write_model says when they are. */
#include "values.h"

enum { TRIES = 40, MOST = 48, STREAK = 30 };

/* What the rule asks for, within reason. */
static size_t amount_of(scope at, const rule *amount) {
    const int64_t number = number_of(at, amount->formula);
    return number < 0 ? 0 : number > MOST ? MOST : (size_t)number;
}

/* Whether the data has to follow the rule, and not the rule the data. */
static bool binds(const rule *amount) {
    return amount->kind == RULE_FORMULA && (!amount->governor || amount->shared);
}

static int64_t invent_number(sampler *self, const member *field, const item_type *type) {
    dice *luck = self->luck;
    if (field->recurs && self->streak > 0) {
        self->streak--;
        return 1;
    }
    if (field->enables && (self->cautious || !one_in(luck, 4)))
        return 2 + below(luck, 2);
    return field->limit
               ? field->least + below(luck, field->limit)
               : roll_integer(luck, field->radix ? 8 : type->bits, type->is == FORM_SIGNED);
}

void invent_content(sampler *self, const member *field, size_t size, datum *item) {
    const bool is_text = item->type->is == FORM_TEXT;
    const char *text = "";
    item->bytes = (buffer){.memory = item->bytes.memory};
    while (item->bytes.size < size) {
        if (is_text && !*text)
            text = awkward_text(self->luck, field->ascii);
        const int byte = is_text ? (uint8_t)*text++ : (int)roll_integer(self->luck, 8, false);
        const bool is_mark = byte == field->terminator || byte == field->padding;
        buffer_append(&item->bytes, &(char){(char)(is_mark ? 'm' : byte)}, 1);
    }
    if (field->includes)
        buffer_append(&item->bytes, &(char){(char)field->terminator}, 1);
}

static size_t invent_size(sampler *self, scope at, const member *field) {
    if (field->size.kind != RULE_FORMULA)
        return below(self->luck, 12);
    const size_t room = amount_of(at, &field->size);
    return is_framed(field) ? below(self->luck, room + 1) : room;
}

datum *invent_item(sampler *self, scope at, const member *field, const item_type *type,
                   bool is_last) {
    datum *item = new_datum(at, type);
    datum *marked = item;
    item->noise = self->tidy ? 0 : roll(self->luck);
    if (type->record) {
        const member *first = first_field(type->record);
        slot *place = &item->slots[first->index];
        invent_slot(self, (scope){at.in, item, 0}, first, place);
        marked = place->items.items[0];
    } else if (is_string(type) && !field->radix) {
        if (field->fill == FILL_FREE)
            invent_content(self, field, invent_size(self, at, field), item);
    } else if (type->is != FORM_NOTHING) {
        item->number = invent_number(self, field, type);
    }
    if (field->count.kind == RULE_UNTIL && (is_last || marked->number == field->count.mark))
        marked->number = is_last ? field->count.mark : 1;
    if (type->record)
        conform(self, at.in, item);
    return item;
}

static void resize(sampler *self, scope at, const member *field, slot *place, size_t count) {
    for (at.index = place->items.count; at.index < count; at.index++) {
        datum *item = invent_item(self, at, field, selected_case(at, field), at.index == count - 1);
        PUSH(at.in->memory, place->items, item);
    }
    place->items.count = count;
}

void invent_slot(sampler *self, scope at, const member *field, slot *place) {
    const rule *count = &field->count;
    *place = (slot){.present = true};
    resize(self, at, field, place,
           count->kind == RULE_NONE      ? 1
           : count->kind == RULE_FORMULA ? amount_of(at, count)
                                         : below(self->luck, 4) + (count->kind == RULE_UNTIL));
}

static bool fits(scope at, const member *field, const datum *item) {
    if (!is_same_type(item->type, selected_case(at, field)))
        return false;
    if (!is_string(item->type) || field->fill != FILL_FREE || !binds(&field->size))
        return true;
    const size_t room = amount_of(at, &field->size);
    return item->bytes.size == room || (is_framed(field) && item->bytes.size < room);
}

static bool conform_slot(scope at, const member *field, slot *place, void *user) {
    sampler *self = user;
    if (field->fill == FILL_OVERLAP || (field->place == PLACE_VIEW && at.object->origin))
        return false;
    if (!field->gated || !at.object->origin)
        place->present = is_called_for(at, field);
    if (!place->present)
        return false;
    if (!place->items.count && !(field->gated && at.object->origin)) {
        invent_slot(self, at, field, place);
        return false;
    }
    if (binds(&field->count))
        resize(self, at, field, place, amount_of(at, &field->count));
    for (; at.index < place->items.count; at.index++)
        if (!fits(at, field, place->items.items[at.index]))
            place->items.items[at.index] =
                invent_item(self, at, field, selected_case(at, field), false);
    return true;
}

void conform(sampler *self, world *in, datum *object) {
    walk(in, object, conform_slot, self);
}

/* A writer leaves a governor that governs nothing at zero. */
static bool clear_governor(scope at, const member *field, slot *place, void *user) {
    (void)at;
    (void)user;
    if (field->fill == FILL_GOVERNOR)
        EACH(datum, item, place->items)
            item->number = 0;
    return true;
}

sample invent_sample(dice *luck, world *in, bool tidy) {
    item_type *type = POOL_NEW(in->memory, item_type);
    *type = (item_type){FORM_RECORD, .record = in->whole->root};
    sample made = {0};
    for (unsigned tries = 0; !made.root && tries < TRIES; tries++) {
        sampler self = {luck, tidy, .cautious = tries > 2, .streak = one_in(luck, 6) ? STREAK : 0};
        datum *root = new_datum((scope){.in = in}, type);
        root->noise = tidy ? 0 : roll(luck);
        conform(&self, in, root);
        if (tidy)
            walk(in, root, clear_governor, NULL);
        made = write_model(in, root);
    }
    return made;
}
