/* Builds trees from the model's values, and checks trees against them. */
#include "trees.h"

#include <inttypes.h>
#include <string.h>

static const bw_field *field_named(const bw_type *type, const char *id) {
    for (size_t i = 0; i < type->field_count; i++)
        if (strcmp(type->fields[i].id, id) == 0)
            return &type->fields[i];
    broken("the descriptor of `%s` has no field `%s`", type->id, id);
}

static void *allocate(subject *product, size_t size) {
    void *memory = bw_arena_alloc(&product->arena, size);
    if (!memory)
        broken("no memory for a tree");
    return memory;
}

/* An unsized switch that matches no case is an item of no type. */
static bool is_there(const member *field, const slot *place) {
    return place->present &&
           (is_repeated(field) || place->items.items[0]->type->is != FORM_NOTHING);
}

static bool suits(const bw_shape *shape, const item_type *type) {
    switch (type->is) {
    case FORM_RECORD: return shape->type && strcmp(shape->type->id, type->record->id) == 0;
    case FORM_BYTES: return shape->kind == BW_KIND_BYTES;
    default:
        return shape->kind == (type->is == FORM_SIGNED ? BW_KIND_SIGNED : BW_KIND_UNSIGNED) &&
               shape->bits == type->bits;
    }
}

static void build_object(subject *product, const bw_type *type, char *base, const datum *object);

static void build_item(subject *product, const bw_shape *shape, char *at, const datum *item) {
    if (item->type->is == FORM_NOTHING)
        return;
    if (shape->kind == BW_KIND_SWITCH) {
        const bw_case *chosen = shape->cases;
        while (!suits(chosen->shape, item->type))
            if (++chosen == shape->cases + shape->case_count)
                broken("a switch lacks a case");
        *(uint32_t *)(void *)at = (uint32_t)(chosen - shape->cases) + 1;
        build_item(product, chosen->shape, at + chosen->offset, item);
    } else if (shape->kind == BW_KIND_STRUCT) {
        if (shape->indirect)
            at = *(char **)(void *)at = allocate(product, shape->type->size);
        build_object(product, shape->type, at, item);
    } else if (shape->kind == BW_KIND_STRING || shape->kind == BW_KIND_BYTES) {
        const bw_bytes bytes = bw_bytes_from(buffer_text(&item->bytes), item->bytes.size);
        memcpy(at, &bytes, sizeof bytes);
    } else {
        bw_integer_set(shape, at, (uint64_t)item->number);
    }
}

static void build_object(subject *product, const bw_type *type, char *base, const datum *object) {
    EACH(const member, field, object->record->members) {
        const slot *place = &object->slots[field->index];
        if (field->fill != FILL_FREE || !place->present)
            continue;
        if (field->inlined) {
            build_object(product, type, base, place->items.items[0]);
            continue;
        }
        const bw_field *described = field_named(type, field->id);
        const size_t count = place->items.count - field->sentinel;
        char *at = base + described->offset;
        if (described->role == BW_ROLE_COMPUTED)
            continue;
        if (described->flags & BW_FIELD_OPTIONAL)
            *(bool *)(base + described->presence) = field->condition || is_there(field, place);
        if (described->repeat == BW_LIST) {
            const bw_list list = {allocate(product, count * described->shape->size + 1), count,
                                  count};
            memcpy(at, &list, sizeof list);
            at = list.items;
        }
        for (size_t i = 0; i < count; i++)
            build_item(product, described->shape, at + i * described->shape->size,
                       place->items.items[i]);
    }
}

void *build_tree(subject *product, const datum *root) {
    char *tree = allocate(product, product->format->root->size);
    build_object(product, product->format->root, tree, root);
    return tree;
}

typedef struct inspection {
    subject *product;
    const buffer *file;
    bool same_layout;
} inspection;

static void inspect_object(const inspection *self, const bw_type *type, void *base,
                           const datum *object, const char *path);

static void inspect_item(const inspection *self, bw_value actual, const datum *item,
                         const char *path) {
    if (!actual.data != (item->type->is == FORM_NOTHING))
        broken("%s: %s", path, actual.data ? "has a value" : "has no value");
    if (!actual.data)
        return;
    if (item->type->is == FORM_RECORD) {
        if (!suits(actual.shape, item->type))
            broken("%s: is no `%s`", path, item->record->id);
        inspect_object(self, actual.shape->type, actual.data, item, path);
    } else if (actual.shape->kind == BW_KIND_STRING || actual.shape->kind == BW_KIND_BYTES) {
        bw_bytes bytes;
        memcpy(&bytes, actual.data, sizeof bytes);
        require_same_bytes(path, bytes, bw_bytes_from(item->bytes.data, item->bytes.size));
    } else if (bw_integer_get(actual.shape, actual.data) != (uint64_t)item->number) {
        broken("%s: %" PRId64 " for %" PRId64, path,
               (int64_t)bw_integer_get(actual.shape, actual.data), item->number);
    }
}

static slot lazy_slot(const member *field, const datum *object, const buffer *file, bool *wide) {
    static const item_type text = {.is = FORM_TEXT}, integer = {.is = FORM_SIGNED};
    pool *memory = file->memory;
    slot place = {.present =
                      !field->condition || evaluate(memory, field->condition, object, wide).number};
    datum *item = POOL_NEW(memory, datum);
    *item = instance_value(memory, field, object, file, wide);
    item->type = field->formula->yields == SORT_TEXT ? &text : &integer;
    PUSH(memory, place.items, item);
    return place;
}

static void inspect_field(const inspection *self, const bw_field *described, void *base,
                          const member *field, const datum *object, const char *path) {
    subject *product = self->product;
    const slot place = is_lazy(field) ? lazy_slot(field, object, self->file, &(bool){false})
                                      : object->slots[field->index];
    const bool there = is_there(field, &place);
    bw_items items = {0};
    const bw_status status =
        bw_field_get(described, base, &items, &product->arena, &product->error);
    if (status != BW_ABSENT)
        require_ok(product, path, status);
    if (field->warning && strcmp(described->rules[0].message, field->warning) != 0)
        broken("%s: the warning became `%s`", path, described->rules[0].message);
    if (!there && (status == BW_ABSENT || !bw_resolve(described->shape, items.data).data))
        return;
    if (!there || status != BW_OK || items.count != place.items.count - field->sentinel)
        broken("%s: status %d with %zu items for %zu", path, (int)status, items.count,
               place.items.count);
    for (size_t i = 0; i < items.count; i++)
        inspect_item(self,
                     bw_resolve(described->shape, (char *)items.data + i * described->shape->size),
                     place.items.items[i], pool_format(self->file->memory, "%s[%zu]", path, i));
}

static void inspect_object(const inspection *self, const bw_type *type, void *base,
                           const datum *object, const char *path) {
    EACH(const member, field, object->record->members) {
        const slot *place = &object->slots[field->index];
        if (field->place == PLACE_PARAMETER || field->fill == FILL_POOL ||
            (field->fill > FILL_CONSTANT && !self->same_layout))
            continue;
        if (!field->inlined)
            inspect_field(self, field_named(type, field->id), base, field, object,
                          pool_format(self->file->memory, "%s.%s", path, field->id));
        else if (place->present)
            inspect_object(self, type, base, place->items.items[0], path);
    }
}

void require_values(subject *product, void *tree, const datum *root, const buffer *file,
                    bool same_layout) {
    inspect_object(&(inspection){product, file, same_layout}, product->format->root, tree, root,
                   "");
}

static void print_item(buffer *out, const datum *item, const buffer *file, bool *wide) {
    const form is = item->type->is;
    if (is == FORM_RECORD) {
        print_values(out, item, file, wide);
    } else if (is == FORM_TEXT || is == FORM_BYTES) {
        buffer_add(out, "\"x");
        for (size_t i = 0; i < item->bytes.size; i++)
            buffer_format(out, "%02x", (uint8_t)item->bytes.data[i]);
        buffer_add(out, "\"");
    } else if (is == FORM_FLOAT) {
        buffer_format(out, "\"f%0*" PRIx64 "\"", (int)item->type->bits / 4, (uint64_t)item->number);
    } else if (is == FORM_SIGNED) {
        buffer_format(out, "%" PRId64, item->number);
    } else {
        *wide |= is == FORM_BITS && item->type->bits > 32;
        buffer_format(out, is == FORM_NOTHING ? "null" : "%" PRIu64, (uint64_t)item->number);
    }
}

void print_values(buffer *out, const datum *object, const buffer *file, bool *wide) {
    const char *separator = "{";
    EACH(const member, field, object->record->members) {
        if (field->place == PLACE_PARAMETER || field->fill == FILL_POOL)
            continue;
        const slot place =
            is_lazy(field) ? lazy_slot(field, object, file, wide) : object->slots[field->index];
        const bool listed = place.present && is_repeated(field);
        buffer_format(out, "%s\"%s\":%s", separator, field->id,
                      listed          ? "["
                      : place.present ? ""
                                      : "null");
        for (size_t i = 0; place.present && i < place.items.count; i++) {
            buffer_add(out, i ? "," : "");
            print_item(out, place.items.items[i], file, wide);
        }
        buffer_add(out, listed ? "]" : "");
        separator = ",";
    }
    buffer_add(out, "}");
}
