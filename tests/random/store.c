/* Stores the model's values in a tree. */
#include "trees.h"

#include <string.h>

typedef struct storer {
    subject *product;
    pool *memory;
    memos *undo;
    bool with_governors; /* since no writer sets those of views */
    bool with_constants;
    bool failed;
} storer;

const bw_field *field_named(const bw_type *type, const char *id) {
    for (size_t i = 0; i < type->field_count; i++)
        if (strcmp(type->fields[i].id, id) == 0)
            return &type->fields[i];
    broken("the descriptor of `%s` has no field `%s`", type->id, id);
}

bool suits(const bw_shape *shape, const item_type *type) {
    switch (type->is) {
    case FORM_RECORD: return shape->type && strcmp(shape->type->id, type->record->id) == 0;
    case FORM_BYTES: return shape->kind == BW_KIND_BYTES;
    default:
        return shape->kind == (type->is == FORM_SIGNED ? BW_KIND_SIGNED : BW_KIND_UNSIGNED) &&
               shape->bits == type->bits;
    }
}

static void *allocate(const storer *self, size_t size) {
    void *memory = bw_arena_alloc(&self->product->arena, size + !size);
    if (!memory)
        broken("no memory for a tree");
    return memory;
}

static void put(storer *self, void *at, const void *value, size_t size) {
    if (memcmp(at, value, size) == 0)
        return;
    note_bytes(self->memory, self->undo, NULL, at, size);
    memcpy(at, value, size);
}

static void store_string(storer *self, char *at, const buffer *value) {
    bw_bytes bytes;
    memcpy(&bytes, at, sizeof bytes);
    if (bytes.data && bytes.size == value->size &&
        memcmp(bytes.data, buffer_text(value), bytes.size) == 0)
        return;
    bytes = bw_bytes_from(memcpy(allocate(self, value->size), buffer_text(value), value->size),
                          value->size);
    put(self, at, &bytes, sizeof bytes);
}

static void store_number(storer *self, const bw_shape *shape, char *at, int64_t value) {
    uint64_t number = 0;
    bw_integer_set(shape, &number, (uint64_t)value);
    put(self, at, &number, shape->size);
    self->failed |= bw_integer_get(shape, at) != (uint64_t)value;
}

static void store_object(storer *self, const bw_type *type, char *base, const datum *object);

static void store_item(storer *self, const member *field, const bw_shape *shape, char *at,
                       const datum *item) {
    if (item->type->is == FORM_NOTHING && shape->kind == BW_KIND_SWITCH)
        put(self, at, &(uint32_t){0}, sizeof(uint32_t));
    if (item->type->is == FORM_NOTHING || item->blank)
        return;
    if (shape->kind == BW_KIND_SWITCH) {
        uint32_t tag = 1;
        while (!suits(shape->cases[tag - 1].shape, item->type))
            if (++tag > shape->case_count)
                broken("a switch lacks a case");
        put(self, at, &tag, sizeof tag);
        store_item(self, field, shape->cases[tag - 1].shape, at + shape->cases[tag - 1].offset,
                   item);
    } else if (shape->kind == BW_KIND_STRUCT) {
        if (shape->indirect && !item->origin)
            put(self, at, &(void *){allocate(self, shape->type->size)}, sizeof(void *));
        store_object(self, shape->type, bw_resolve(shape, at).data, item);
    } else if (field->fill == FILL_CONSTANT && field->formula && !item->forced) {
        if (self->with_constants)
            store_number(self, shape, at, field->formula->number);
    } else if (field->fill != FILL_FREE && !item->forced && !field->width &&
               !(self->with_governors && field->fill == FILL_GOVERNOR && !field->radix)) {
        return;
    } else if (is_string(item->type)) {
        store_string(self, at, &item->bytes);
    } else {
        store_number(self, shape, at, item->number);
    }
}

/* Brings the items that were read to their new places, with their hints, and zeroes new ones. */
static char *arrange(storer *self, const bw_field *described, char *at, const slot *place,
                     size_t count) {
    const size_t size = described->shape->size;
    bw_list old = {.items = at, .count = described->repeat == BW_ARRAY ? described->count : 1};
    if (described->repeat == BW_LIST)
        memcpy(&old, at, sizeof old);
    bool same = old.count == count;
    for (size_t i = 0; i < count; i++)
        same &= place->items.items[i]->origin == i + 1;
    self->failed |= described->repeat != BW_LIST && old.count != count;
    if (same || self->failed)
        return old.items;
    bw_list list = {0};
    for (size_t i = 0; i < count; i++) {
        const size_t origin = place->items.items[i]->origin;
        void *item = bw_list_insert(&list, i, size, &self->product->arena);
        self->failed = !item; /* an edited count may call for more than the arena's limit */
        if (!item)
            return NULL;
        if (origin)
            memcpy(item, (char *)old.items + (origin - 1) * size, size);
    }
    if (described->repeat == BW_LIST)
        put(self, at, &list, sizeof list);
    else if (count > 0)
        put(self, at, list.items, count * size);
    return described->repeat == BW_LIST ? list.items : at;
}

/* The members of an inlined field stand in its owner, and go with it. */
static void clear_inlined(storer *self, const bw_type *type, char *base, const record *inner) {
    EACH(const member, field, inner->members) {
        if (field->inlined) {
            clear_inlined(self, type, base, field->cases[0].record);
        } else if (field->place == PLACE_SEQ || field->place == PLACE_MOVABLE) {
            const bw_field *described = field_named(type, field->id);
            if (described->flags & BW_FIELD_OPTIONAL)
                put(self, base + described->presence, &(bool){false}, sizeof(bool));
            else
                self->failed = true;
        }
    }
}

static void store_field(storer *self, const bw_field *described, char *base, const member *field,
                        const slot *place) {
    bw_items read;
    if (field->place == PLACE_VIEW &&
        bw_field_get(described, base, &read, &self->product->arena, NULL) != BW_OK) {
        self->failed = true;
        return;
    }
    const bool has_tag = described->shape->kind == BW_KIND_SWITCH;
    const bool there = field->condition || has_tag ? place->present : is_there(field, place);
    const bool users = described->role == BW_ROLE_DATA || field->fill == FILL_FREE;
    if (!(described->flags & BW_FIELD_OPTIONAL) || described->role == BW_ROLE_VIEW)
        self->failed |= !place->present;
    else if (users)
        put(self, base + described->presence, &there, sizeof there);
    if (!place->present)
        return;
    const size_t count = place->items.count - field->sentinel;
    char *items = arrange(self, described, base + described->offset, place, count);
    for (size_t i = 0; i < count && !self->failed; i++)
        store_item(self, field, described->shape, items + i * described->shape->size,
                   place->items.items[i]);
}

static void store_object(storer *self, const bw_type *type, char *base, const datum *object) {
    EACH(const member, field, object->record->members) {
        const slot *place = &object->slots[field->index];
        const bool stored =
            field->place == PLACE_SEQ || field->place == PLACE_MOVABLE || place->opened;
        if (!stored || field->fill == FILL_POOL || self->failed)
            continue;
        if (!field->inlined)
            store_field(self, field_named(type, field->id), base, field, place);
        else if (place->present)
            store_object(self, type, base, place->items.items[0]);
        else
            clear_inlined(self, type, base, field->cases[0].record);
    }
}

bool store_values(subject *product, const world *in, void *tree, const datum *root, likeness how,
                  memos *undo) {
    storer self = {product, in->memory, undo, in->whole->in_place, how != LIKE_WRITE, false};
    store_object(&self, product->format->root, tree, root);
    return !self.failed;
}
