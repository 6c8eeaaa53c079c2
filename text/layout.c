/* Builds and caches layouts. */
#include "layout.h"

#include "cache.h"
#include "names.h"
#include "print/alike.h"
#include "scalar/quote.h"
#include "scalar/scalar.h"

/* The slot that holds this name, or the empty one where it would go. */
static const bw_member **slot_for(const bw_layout *layout, bw_str name) {
    for (size_t at = bw_name_hash(name);; at++) {
        const bw_member **slot = &layout->slots[at & layout->slot_mask];
        if (!*slot || bw_names_equal((*slot)->name, name))
            return slot;
    }
}

const bw_member *bw_layout_find(const bw_layout *layout, bw_str name) {
    return *slot_for(layout, name);
}

static bw_member_kind kind_of(const bw_field *field) {
    const bw_shape *shape = field->shape;
    if (field->role == BW_ROLE_HINT)
        return BW_MEMBER_HINT;
    if (field->repeat != BW_SINGLE || shape->kind >= BW_KIND_STRUCT)
        return BW_MEMBER_DATA;
    if (!bw_is_numeric(shape) || shape->kind == BW_KIND_BOOL || shape->flags)
        return BW_MEMBER_SCALAR;
    if (shape->kind == BW_KIND_FLOAT)
        return BW_MEMBER_FLOAT;
    return shape->enumeration ? BW_MEMBER_LABELLED : BW_MEMBER_INTEGER;
}

static bool sets_presence(const bw_type *type, const bw_field *field) {
    for (size_t i = 0; field->role == BW_ROLE_HINT && i < type->field_count; i++) {
        const bw_field *other = &type->fields[i];
        if (other->role == BW_ROLE_DATA && (other->flags & BW_FIELD_OPTIONAL) &&
            other->presence == field->presence)
            return false;
    }
    return (field->flags & BW_FIELD_OPTIONAL) != 0;
}

static bool add_member(bw_layout *layout, const bw_field *field, bw_member_kind kind,
                       bw_arena *arena) {
    const size_t room = strlen(field->id) + sizeof "\"__case\":" + BW_KEY_ROOM;
    char *quoted = bw_arena_alloc(arena, 2 * room);
    if (!quoted)
        return false;
    const size_t size = (size_t)snprintf(
        quoted, room, kind == BW_MEMBER_CASE ? "\"_%s_case\":" : "\"%s\":", field->id);
    bw_member *member = &layout->members[layout->count++];
    *member = (bw_member){.kind = kind,
                          .field = field,
                          .index = layout->count - 1,
                          .offset = field->offset,
                          .size = field->shape->size,
                          .is_switch = field->shape->kind == BW_KIND_SWITCH,
                          .name = {quoted + 1, size - 3},
                          .keys = {{quoted, size}, {quoted, size}},
                          .sets_presence = sets_presence(layout->type, field)};
    if (bw_is_plain_yaml(member->name)) {
        char *plain = memcpy(quoted + room, member->name.data, member->name.size);
        plain[member->name.size] = ':';
        member->keys[BW_YAML] = (bw_str){plain, member->name.size + 1};
    }
    if (kind == BW_MEMBER_INTEGER || kind == BW_MEMBER_LABELLED) {
        member->limits[false] = bw_integer_limit(field->shape, false);
        member->limits[true] = bw_integer_limit(field->shape, true);
    }
    *slot_for(layout, member->name) = member;
    return true;
}

static bool add_field(bw_layout *layout, const bw_field *field, bw_arena *arena) {
    if (field->role == BW_ROLE_DATA) {
        layout->data_count++;
        layout->is_row &= bw_is_numeric(field->shape) && field->repeat == BW_SINGLE &&
                          layout->data_count <= BW_ROW_FIELDS;
    } else if (field->role != BW_ROLE_HINT) {
        return true;
    }
    if (field->shape->kind == BW_KIND_SWITCH && !field->shape->select &&
        !add_member(layout, field, BW_MEMBER_CASE, arena))
        return false;
    return add_member(layout, field, kind_of(field), arena);
}

static bw_layout *new_layout(const bw_type *type, bw_arena *arena) {
    size_t slots = 4;
    while (slots < 4 * type->field_count)
        slots *= 2;
    bw_layout *layout = bw_arena_alloc(arena, sizeof *layout);
    if (!layout)
        return NULL;
    *layout = (bw_layout){.type = type, .is_row = true, .slot_mask = slots - 1};
    layout->members = bw_arena_alloc(arena, (2 * type->field_count + 1) * sizeof(bw_member));
    layout->slots = bw_arena_alloc(arena, slots * sizeof(bw_member *));
    if (!layout->members || !layout->slots)
        return NULL;
    for (size_t i = 0; i < type->field_count; i++)
        if (!add_field(layout, &type->fields[i], arena))
            return NULL;
    const bw_member *successor = layout->members;
    for (size_t i = layout->count; i-- > 0;) {
        layout->members[i].successor = successor;
        if (layout->members[i].kind <= BW_MEMBER_DATA)
            successor = &layout->members[i];
    }
    return layout;
}

const bw_layout *bw_layout_of(bw_text *text, const bw_type *type) {
    bw_text_cache *cache = text->cache ? text->cache : bw_cache_of(text);
    if (!cache)
        return NULL;
    bw_layout **bucket = &cache->layouts[(uintptr_t)type / 32 % BW_LAYOUT_BUCKETS];
    for (const bw_layout *known = *bucket; known; known = known->next)
        if (known->type == type)
            return known;
    bw_layout *layout = new_layout(type, &cache->arena);
    if (layout) {
        layout->next = *bucket;
        *bucket = layout;
    }
    return layout;
}
