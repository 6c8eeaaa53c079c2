/* Works out the keys of a type, and keeps them. */
#include "keys.h"

#include "../common/lookup.h"
#include "../common/workspace.h"
#include "../scalar/quote.h"
#include "../scalar/scalar.h"
#include "print/row.h"

/* The slot that holds this name, or the empty one where it would go. */
static bw_key **slot_for(const bw_keys *keys, bw_str name) {
    for (size_t at = bw_name_hash(name);; at++) {
        bw_key **slot = &keys->slots[at & keys->slot_mask];
        if (!*slot || bw_names_equal((*slot)->name, name))
            return slot;
    }
}

bw_key *bw_keys_find(const bw_keys *keys, bw_str name) {
    return *slot_for(keys, name);
}

static bw_key_kind kind_of(const bw_field *field) {
    const bw_shape *shape = field->shape;
    if (field->role == BW_ROLE_VIEW)
        return BW_KEY_DATA;
    if (bw_is_stand_in(field))
        return BW_KEY_STAND_IN;
    if (field->role != BW_ROLE_DATA)
        return BW_KEY_HINT;
    if (field->repeat != BW_SINGLE || shape->kind >= BW_KIND_STRUCT ||
        (field->flags & BW_FIELD_PADDING))
        return BW_KEY_DATA;
    if (!bw_is_numeric(shape) || shape->kind == BW_KIND_BOOL || shape->flags)
        return BW_KEY_SCALAR;
    if (shape->kind == BW_KIND_FLOAT)
        return BW_KEY_FLOAT;
    return shape->enumeration ? BW_KEY_LABELLED : BW_KEY_INTEGER;
}

static bool sets_presence(const bw_type *type, const bw_field *field) {
    if (bw_is_data(field) || !(field->flags & BW_FIELD_OPTIONAL))
        return (field->flags & BW_FIELD_OPTIONAL) != 0;
    BW_EACH_FIELD(other, type) {
        if (bw_is_data(other) && (other->flags & BW_FIELD_OPTIONAL) &&
            other->presence == field->presence)
            return false;
    }
    return true;
}

static bool add_member(bw_keys *keys, const bw_field *field, bw_key_kind kind, bw_arena *arena) {
    const size_t room = strlen(field->id) + sizeof "\"__case\":" + BW_KEY_ROOM;
    char *quoted = bw_arena_alloc(arena, 2 * room);
    if (!quoted)
        return false;
    const size_t size = (size_t)snprintf(
        quoted, room, kind == BW_KEY_CASE ? "\"_%s_case\":" : "\"%s\":", field->id);
    bw_key *member = &keys->members[keys->count++];
    *member = (bw_key){.kind = kind,
                       .field = field,
                       .index = keys->count - 1,
                       .offset = field->offset,
                       .size = field->shape->size,
                       .is_switch = field->shape->kind == BW_KIND_SWITCH,
                       .is_stood_for = (field->flags & BW_FIELD_STOOD_FOR) != 0,
                       .name = {quoted + 1, size - 3},
                       .spelt = {{quoted, size}, {quoted, size}},
                       .sets_presence = sets_presence(keys->type, field)};
    if (bw_is_plain_yaml(member->name)) {
        char *plain = memcpy(quoted + room, member->name.data, member->name.size);
        plain[member->name.size] = ':';
        member->spelt[BW_YAML] = (bw_str){plain, member->name.size + 1};
    }
    if (kind == BW_KEY_INTEGER || kind == BW_KEY_LABELLED) {
        member->limits[false] = bw_integer_limit(field->shape, false);
        member->limits[true] = bw_integer_limit(field->shape, true);
    }
    if (kind != BW_KEY_STAND_IN)
        keys->written = keys->count;
    else if (!keys->first_stand_in)
        keys->first_stand_in = member;
    *slot_for(keys, member->name) = member;
    return true;
}

static bool add_field(bw_keys *keys, const bw_field *field, bw_arena *arena) {
    if (field->role == BW_ROLE_DATA) {
        keys->data_count++;
        keys->is_row &= bw_is_numeric(field->shape) && field->repeat == BW_SINGLE &&
                        keys->data_count <= BW_ROW_FIELDS;
    } else if (field->role == BW_ROLE_VIEW) {
        keys->data_count++;
        keys->has_views = true;
    } else if (field->role != BW_ROLE_HINT && !(field->flags & BW_FIELD_TABLE) &&
               !bw_is_stand_in(field)) {
        return true;
    }
    if (field->shape->kind == BW_KIND_SWITCH && !field->shape->select &&
        !add_member(keys, field, BW_KEY_CASE, arena))
        return false;
    return add_member(keys, field, kind_of(field), arena);
}

static bw_keys *new_keys(const bw_type *type, bw_arena *arena) {
    size_t slots = 4, most = 1;
    BW_EACH_FIELD(field, type)
        most += field->shape->kind == BW_KIND_SWITCH ? 2 : 1;
    while (slots < 4 * type->field_count)
        slots *= 2;
    bw_keys *keys = bw_arena_alloc(arena, sizeof *keys);
    if (!keys)
        return NULL;
    *keys = (bw_keys){.type = type, .is_row = true, .slot_mask = slots - 1};
    keys->members = bw_arena_alloc(arena, most * sizeof(bw_key));
    keys->slots = bw_arena_alloc(arena, slots * sizeof(bw_key *));
    if (!keys->members || !keys->slots)
        return NULL;
    BW_EACH_FIELD(field, type)
        if (!add_field(keys, field, arena))
            return NULL;
    keys->members[keys->count] = (bw_key){.kind = BW_KEY_END, .index = keys->count};
    return keys;
}

bw_keys *bw_keys_of(bw_text *text, const bw_type *type) {
    bw_text_cache *cache = text->cache ? text->cache : bw_cache_of(text);
    if (!cache)
        return NULL;
    bw_keys **bucket = &cache->known_keys[(uintptr_t)type / 32 % BW_KEYS_BUCKETS];
    for (bw_keys *known = *bucket; known; known = known->next)
        if (known->type == type)
            return known;
    bw_keys *keys = new_keys(type, &cache->arena);
    if (keys) {
        keys->next = *bucket;
        *bucket = keys;
    }
    return keys;
}
