/* Edits values at random, as a careless or a careful program would. */
#include "values.h"

#include <inttypes.h>
#include <string.h>

typedef struct target {
    scope at;
    const member *field;
    slot *place;
} target;

typedef struct editor {
    sampler values;
    pool *memory;
    VECTOR(target) targets;
    bool is_last; /* no other edit follows */
} editor;

/* Makes an edit and says what it was, or returns NULL if this kind does not suit the target. */
typedef const char *edit(editor *self, const target *aim);

/* How many items a program sees. */
static size_t visible(const target *aim) {
    return aim->place->present ? aim->place->items.count - aim->field->sentinel : 0;
}

static int64_t another_number(editor *self, const member *field, const datum *item) {
    dice *luck = self->values.luck;
    const unsigned bits = item->type->bits;
    if (field->limit && !one_in(luck, 8))
        return field->least + below(luck, field->limit);
    /* C has room for values that a bit field has not. */
    if (bits > 1 && bits % 8 && one_in(luck, 8))
        return (int64_t)((uint64_t)1 << bits);
    if (field->limit || one_in(luck, 3))
        return below(luck, bits < 4 ? 1U << bits : 16);
    return roll_integer(luck, bits, item->type->is == FORM_SIGNED);
}

static const char *change_number(editor *self, const target *aim, datum *item) {
    const bool in_place = aim->at.in->whole->in_place;
    item->number = another_number(self, aim->field, item);
    /* Conforming makes data follow a shared governor, and the writer then has to work it out. */
    item->forced |= aim->field->fill != FILL_GOVERNOR || in_place || one_in(self->values.luck, 2);
    return pool_format(self->memory, " = %" PRId64 "%s", item->number,
                       item->forced ? "" : " (not stored)");
}

static const char *change_string(editor *self, const target *aim, datum *item) {
    dice *luck = self->values.luck;
    const member *field = aim->field;
    const size_t old = item->bytes.size - (field->includes && item->bytes.size);
    const size_t sizes[] = {old, old, old, old + 1, old + 2, old - (old > 0), old / 2, 0, 300};
    invent_content(&self->values, field, PICK(luck, sizes), item);
    if (is_framed(field) && item->bytes.size && one_in(luck, 8))
        item->bytes.data[below(luck, item->bytes.size)] =
            (char)(field->padding == NO_BYTE ? field->terminator : field->padding);
    item->forced = true;
    datum *length = field->size.governor ? locate(aim->at, field->size.governor) : NULL;
    const bool with_length =
        length && !is_string(length->type) && !field->size.low && one_in(luck, 3);
    if (with_length) {
        (void)solve(aim->at, &field->size, (int64_t)item->bytes.size);
        length->forced = true;
    }
    return pool_format(self->memory, " = %zu bytes `%.40s`%s", item->bytes.size,
                       hex_of(self->memory, item->bytes.data, item->bytes.size),
                       with_length ? ", and its length" : "");
}

static const char *change_value(editor *self, const target *aim) {
    datum *item = visible(aim) ? aim->place->items.items[aim->at.index] : NULL;
    if (!item || item->record || item->type->is == FORM_NOTHING)
        return NULL;
    return (is_string(item->type) ? change_string : change_number)(self, aim, item);
}

/* Another case of a switch, or a whole new record. */
static const char *replace_item(editor *self, const target *aim) {
    const member *field = aim->field;
    if (!visible(aim) || field->fill != FILL_FREE || field->inlined ||
        !(field->selector || field->cases[0].record))
        return NULL;
    const unsigned which = field->selector ? below(self->values.luck, CASE_COUNT) : 0;
    aim->place->items.items[aim->at.index] =
        invent_item(&self->values, aim->at, field, &field->cases[which], false);
    return pool_format(self->memory, " is replaced, with case %u", which);
}

static const char *toggle_presence(editor *self, const target *aim) {
    if (!aim->field->condition || aim->field->place == PLACE_VIEW ||
        (aim->field->gated && aim->place->present))
        return NULL;
    aim->place->present = !aim->place->present;
    if (aim->place->present && !aim->place->items.count)
        invent_slot(&self->values, aim->at, aim->field, aim->place);
    return aim->place->present ? " is added" : " is left out";
}

static bool can_resize(const target *aim) {
    const formula *count = aim->field->count.formula;
    return aim->place->present && is_repeated(aim->field) && !(count && count->op == OP_LITERAL);
}

static void put_item(editor *self, const target *aim, datum *item) {
    slot *place = aim->place;
    const size_t index = below(self->values.luck, visible(aim) + 1);
    PUSH(self->memory, place->items, item);
    datum **at = place->items.items + index;
    memmove(at + 1, at, (place->items.count - 1 - index) * sizeof(datum *));
    *at = item;
}

static datum *take_item(const target *aim) {
    datum **at = aim->place->items.items + aim->at.index;
    datum *item = *at;
    memmove(at, at + 1, (--aim->place->items.count - aim->at.index) * sizeof(datum *));
    return item;
}

static const char *insert_item(editor *self, const target *aim) {
    if (!can_resize(aim))
        return NULL;
    datum *item =
        invent_item(&self->values, aim->at, aim->field, selected_case(aim->at, aim->field), false);
    item->blank = item->record && !aim->field->selector && one_in(self->values.luck, 3);
    put_item(self, aim, item);
    return item->blank ? " gains a zeroed neighbour" : " gains a neighbour";
}

static const char *remove_item(editor *self, const target *aim) {
    (void)self;
    if (!can_resize(aim) || !visible(aim))
        return NULL;
    (void)take_item(aim);
    return " is removed";
}

static const char *move_item(editor *self, const target *aim) {
    if (aim->field->fill == FILL_WRITTEN || visible(aim) < 2)
        return NULL;
    put_item(self, aim, take_item(aim));
    return " is moved";
}

/* As a struct that is assigned in C, the copy shares everything with the original. */
static const char *copy_item(editor *self, const target *aim) {
    if (!can_resize(aim) || !visible(aim) || aim->field->fill != FILL_FREE)
        return NULL;
    put_item(self, aim, aim->place->items.items[aim->at.index]);
    aim->at.in->aliased = true;
    return " is copied";
}

/* The length changes first, so the view is read over what follows it, and then edited. */
static const char *widen_view(editor *self, const target *aim) {
    const member *view = aim->field;
    slot *place = aim->place;
    datum *length = locate(aim->at, view->size.governor);
    if (!length || !self->is_last)
        return NULL;
    const int64_t before = length->number;
    const size_t size = place->end - place->start + 1 + below(self->values.luck, 3);
    if (!solve(aim->at, &view->size, (int64_t)size) ||
        !(read_positioned(aim->at, view).items.count)) {
        length->number = before;
        return NULL;
    }
    length->forced = true;
    *place = read_positioned(aim->at, view);
    place->opened = POOL_NEW(self->memory, slot);
    *place->opened = read_positioned(aim->at, view);
    invent_content(&self->values, view, size, place->items.items[0]);
    return pool_format(self->memory, " is given its length of %zu, read and edited", size);
}

static bool is_unread(const member *field, const slot *place) {
    return field->place == PLACE_VIEW && !place->opened;
}

static bool can_widen(scope at, const member *view, const slot *place) {
    return at.object->origin && place->present && !place->loose && view->size.governor &&
           is_string(view->cases) && !is_repeated(view);
}

static bool add_target(scope at, const member *field, slot *place, void *user) {
    editor *self = user;
    if (field->fill >= FILL_ALIGNMENT || field->radix ||
        (is_unread(field, place) && !can_widen(at, field, place)))
        return false;
    target *aim = POOL_NEW(self->memory, target);
    *aim = (target){at, field, place};
    /* Most fields are plain numbers, about which there is least to learn. */
    const bool plain = field->cases[0].is == FORM_UNSIGNED && !is_repeated(field) &&
                       !field->condition && !field->enables && !is_positioned(field);
    for (int weight = plain ? 1 : field->place == PLACE_VIEW ? 12 : 3; weight > 0; weight--)
        PUSH(self->memory, self->targets, aim);
    return true;
}

/* A program cannot reach a terminator. */
static bool is_hidden(const datum *object) {
    const datum *parent = object->parent;
    if (!parent)
        return false;
    EACH(const member, field, parent->record->members) {
        const slot *list = &parent->slots[field->index];
        if (field->sentinel && list->items.count &&
            list->items.items[list->items.count - 1] == object)
            return true;
    }
    return is_hidden(parent);
}

static const char *edit_once(editor *self, world *in, datum *root) {
    static edit *const edits[] = {change_value, change_value,    change_value, change_value,
                                  replace_item, toggle_presence, insert_item,  insert_item,
                                  remove_item,  move_item,       copy_item};
    dice *luck = self->values.luck;
    self->targets.count = 0;
    walk(in, root, add_target, self);
    for (;;) {
        target aim = *self->targets.items[below(luck, self->targets.count)];
        if (is_hidden(aim.at.object))
            continue;
        aim.at.index = visible(&aim) ? below(luck, visible(&aim)) : 0;
        edit *const chosen = is_unread(aim.field, aim.place) ? widen_view : PICK(luck, edits);
        const char *done = chosen(self, &aim);
        if (done)
            return pool_format(
                self->memory, "%s%s%s; ", path_of(self->memory, aim.at.object, aim.field),
                is_repeated(aim.field) ? pool_format(self->memory, "[%zu]", aim.at.index) : "",
                done);
    }
}

/* A change that the writer may overrule does not count. */
static bool is_edited(pool *memory, const member *view, const slot *place) {
    return place->opened && slot_difference(memory, view, place, place->opened, LIKE_EXACTLY) &&
           slot_difference(memory, view, place->opened, place, LIKE_WRITE);
}

/* Whether a number that the writer corrects or adds for other data says what a view looks at. */
static bool is_steered_by_writer(scope at, const member *view) {
    const formula *shared = view->count.shared ? view->count.governor : NULL;
    return follows_governor(view->position.formula) || follows_governor(view->count.formula) ||
           follows_governor(view->size.formula) || (shared && !locate(at, shared));
}

/* Notes what an edit excuses. A view that nobody changed shows whatever its owner now points at. */
static bool excuse(scope at, const member *field, slot *place, void *user) {
    (void)user;
    pool *memory = at.in->memory;
    const datum *length = field->size.governor ? locate(at, field->size.governor) : NULL;
    if (length && (length->forced || !length->origin))
        EACH(datum, item, place->items)
            item->tight = false;
    /* A view shares its count with its table of sizes. */
    if (at.in->whole->in_place && field->fill == FILL_GOVERNOR && field->count.governor &&
        place->present)
        (void)solve(at, &field->count, (int64_t)place->items.count);
    if (field->place != PLACE_VIEW || place->loose)
        return !place->loose;
    if (!at.object->origin || field->fill == FILL_OVERLAP) {
        place->loose = true;
    } else if (!is_edited(memory, field, place)) {
        const slot now = read_positioned(at, field);
        const slot *then = place->opened ? place->opened : place;
        place->loose = is_steered_by_writer(at, field) || now.start != then->start ||
                       now.end != then->end ||
                       slot_difference(memory, field, &now, then, LIKE_EXACTLY);
    }
    return !place->loose;
}

const char *edit_values(dice *luck, world *in, datum *root, bool careful) {
    static const unsigned counts[] = {1, 1, 1, 2, 2, 4};
    editor self = {{luck, .tidy = true, .cautious = true}, .memory = in->memory};
    buffer done = {.memory = in->memory};
    for (unsigned left = PICK(luck, counts); left > 0; left--) {
        self.is_last = left == 1;
        buffer_add(&done, edit_once(&self, in, root));
    }
    if (careful) {
        conform(&self.values, in, root);
        buffer_add(&done, "the rest is made to agree");
    }
    walk(in, root, excuse, NULL);
    return buffer_text(&done);
}
