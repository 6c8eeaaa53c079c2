/* Makes items, and finds the way around them. */
#include "values.h"

datum *new_datum(scope at, const item_type *type) {
    pool *memory = at.in->memory;
    datum *item = POOL_NEW(memory, datum);
    *item = (datum){type, .bytes = {.memory = memory}, .record = type->record, .parent = at.object,
                    .root = at.object ? at.object->root : item};
    if (item->record) {
        item->slots = pool_alloc(memory, item->record->members.count * sizeof(slot));
        pass_argument(at, item);
    }
    return item;
}

void pass_argument(scope at, datum *child) {
    if (!child->type->argument.kind)
        return;
    slot *place = &child->slots[0];
    if (!place->present)
        PUSH(at.in->memory, place->items, new_datum(at, child->record->members.items[0]->cases));
    place->present = true;
    place->items.items[0]->number = number_of(at, child->type->argument.formula);
    place->items.items[0]->settled_in = 0;
}

slot slot_now(scope at, const member *field) {
    static const item_type text = {.is = FORM_TEXT}, integer = {.is = FORM_SIGNED};
    if (field->place != PLACE_VALUE)
        return at.object->slots[field->index];
    slot place = {.present = is_called_for(at, field)};
    at.in->failed = false;
    datum *item = POOL_NEW(at.in->memory, datum);
    *item = evaluate(at, field->formula);
    item->type = field->formula->yields == SORT_TEXT ? &text : &integer;
    PUSH(at.in->memory, place.items, item);
    place.loose = at.in->failed;
    return place;
}

void walk(world *in, datum *object, visitor *visit, void *user) {
    EACH(const member, field, object->record->members) {
        slot *place = &object->slots[field->index];
        if (field->place == PLACE_PARAMETER || field->place == PLACE_VALUE ||
            !visit((scope){in, object, 0}, field, place, user) || !place->present)
            continue;
        EACH(datum, item, place->items)
            if (item->record) {
                pass_argument((scope){in, object, item_index}, item);
                walk(in, item, visit, user);
            }
    }
}

const char *path_of(pool *memory, const datum *object, const member *field) {
    const datum *parent = object->parent;
    if (!parent)
        return field->id;
    EACH(const member, holder, parent->record->members)
        EACH(const datum, item, parent->slots[holder->index].items)
            if (item == object)
                return pool_format(
                    memory, "%s%s.%s", path_of(memory, parent, holder),
                    is_repeated(holder) ? pool_format(memory, "[%zu]", item_index) : "", field->id);
    return field->id;
}

const char *hex_of(pool *memory, const char *data, size_t size) {
    char *text = pool_alloc(memory, 2 * size + 1);
    for (size_t i = 0; i < 2 * size; i++)
        text[i] = "0123456789abcdef"[(uint8_t)data[i / 2] >> (i % 2 ? 0 : 4) & 15];
    return text;
}
