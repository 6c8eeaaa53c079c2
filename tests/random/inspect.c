/* Checks a tree against the model's values. */
#include "trees.h"

#include <inttypes.h>
#include <string.h>

typedef struct inspection {
    subject *product;
    world *in;
    reach which;
} inspection;

static const char *inspect_object(const inspection *self, const bw_type *type, void *base,
                                  datum *object);

static const char *inspect_item(const inspection *self, bw_value actual, datum *item) {
    pool *memory = self->in->memory;
    if (!actual.data != (item->type->is == FORM_NOTHING))
        return actual.data ? ": has a value" : ": has no value";
    if (!actual.data)
        return NULL;
    if (item->type->is == FORM_RECORD)
        return suits(actual.shape, item->type)
                   ? inspect_object(self, actual.shape->type, actual.data, item)
                   : ": another case";
    if (actual.shape->kind == BW_KIND_STRING || actual.shape->kind == BW_KIND_BYTES) {
        bw_str text;
        memcpy(&text, actual.data, sizeof text);
        const bool same = text.data
                              ? text.size == item->bytes.size &&
                                    memcmp(text.data, buffer_text(&item->bytes), text.size) == 0
                              : is_zeros(item->bytes.data, item->bytes.size);
        return same ? NULL
                    : pool_format(memory, ": bytes `%.80s` for `%.80s`",
                                  hex_of(memory, text.data, text.data ? text.size : 0),
                                  hex_of(memory, item->bytes.data, item->bytes.size));
    }
    const int64_t number = (int64_t)bw_integer_get(actual.shape, actual.data);
    return number == item->number
               ? NULL
               : pool_format(memory, ": %" PRId64 " for %" PRId64, number, item->number);
}

/* A tree is not told when padding changes size. */
static bool is_same_padding(const member *field, const slot *place, bw_items items) {
    bw_str text = {0};
    if (!may_be_padding(field) || field->selector || filling_of(place) > 0)
        return false;
    if (items.count)
        memcpy(&text, items.data, sizeof text);
    return is_zeros(text.data, text.size);
}

/* A value instance that only hands on an absent member is absent too. */
static bool may_be_absent(const member *field, const slot *place) {
    if (field->place != PLACE_VALUE ||
        (field->formula->op != OP_MEMBER && field->formula->op != OP_CHOOSE &&
         field->formula->op != OP_SAME))
        return false;
    return place->items.items[0]->number == 0 && place->items.items[0]->bytes.size == 0;
}

static const char *inspect_field(const inspection *self, const bw_field *described, void *base,
                                 const member *field, const slot *place) {
    subject *product = self->product;
    pool *memory = self->in->memory;
    const bool there = is_there(field, place);
    bw_items items = {0};
    const bw_status status =
        bw_field_get(described, base, &items, &product->arena, &product->error);
    if (status != BW_OK && status != BW_ABSENT)
        return pool_format(memory, ": %s", product->error.message);
    if (field->warning && strcmp(described->rules[0].message, field->warning) != 0)
        return pool_format(memory, ": the warning became `%s`", described->rules[0].message);
    if (is_same_padding(field, place, items) ||
        (status == BW_ABSENT && may_be_absent(field, place)) ||
        (!there && (status == BW_ABSENT || !bw_resolve(described->shape, items.data).data)))
        return NULL;
    if (!there || status != BW_OK)
        return there ? ": is absent" : ": is there";
    if (items.count != place->items.count - field->sentinel)
        return pool_format(memory, ": %zu items for %zu", items.count,
                           place->items.count - field->sentinel);
    for (size_t i = 0; i < items.count; i++) {
        const char *found = inspect_item(
            self, bw_resolve(described->shape, (char *)items.data + i * described->shape->size),
            place->items.items[i]);
        if (found)
            return is_repeated(field) ? pool_format(memory, "[%zu]%s", i, found) : found;
    }
    return NULL;
}

static const char *inspect_object(const inspection *self, const bw_type *type, void *base,
                                  datum *object) {
    EACH(const member, field, object->record->members) {
        const bool on_demand = field->place == PLACE_VALUE || field->place == PLACE_VIEW;
        if (field->place == PLACE_PARAMETER || field->fill == FILL_POOL ||
            (on_demand && self->which == OPENED_VIEWS && !object->slots[field->index].opened))
            continue;
        const slot place = slot_now((scope){self->in, object, 0}, field);
        const char *found = NULL;
        if (field->inlined && place.present)
            found = inspect_object(self, type, base, place.items.items[0]);
        else if (!field->inlined && !place.loose)
            found = inspect_field(self, field_named(type, field->id), base, field, &place);
        if (found)
            return pool_format(self->in->memory, ".%s%s", field->id, found);
    }
    return NULL;
}

const char *tree_difference(subject *product, world *in, void *tree, datum *root, reach which) {
    return inspect_object(&(inspection){product, in, which}, product->format->root, tree, root);
}
