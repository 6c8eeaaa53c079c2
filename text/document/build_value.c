/* Stores the value that an event starts, in a member, an item or a set of flags. */
#include "../scalar/scalar.h"
#include "builder.h"

#include <bytewright/show.h>

#include <stdlib.h>

/* A frame keeps no more than this for its next list. */
enum { KEPT_MEMORY = 1 << 20 };

/* A field of a struct. `frame` is that struct's, or the TOP frame. */
typedef struct slot {
    const bw_frame *frame;
    const bw_field *field;
} slot;

static slot slot_of(const bw_builder *self, const bw_frame *frame) {
    return (slot){frame, frame->kind == BW_FRAME_TOP ? self->field : frame->member->field};
}

static char *member_of(slot at) {
    return bw_member(at.field, at.frame->target.data);
}

static const char *expectation(const bw_shape *shape) {
    switch (shape->kind) {
    case BW_KIND_STRUCT: return "an object";
    case BW_KIND_STRING: return "a string in quotes";
    case BW_KIND_BYTES: return "hex in quotes, such as \"0x1f8b\"";
    case BW_KIND_BOOL: return "true or false";
    default: return shape->enumeration ? "a name or a number" : "a number";
    }
}

static bool refuse_event(bw_builder *self, const char *expected, bw_event event, bw_str text) {
    if (bw_event_opens(event) || (event == BW_EVENT_NULL && text.size == 0))
        return bw_build_refuse(self, "expected %s, but found %s", expected,
                               event == BW_EVENT_OBJECT ? "an object"
                               : event == BW_EVENT_LIST ? "a list"
                                                        : "no value");
    const char *quote = event == BW_EVENT_STRING ? "\"" : "`";
    return bw_build_refuse(self, "expected %s, but found %s%s%s", expected, quote,
                           bw_excerpt_of(text).text, quote);
}

static bool suits(const bw_shape *shape, bw_event event, bw_str text) {
    const bool is_text = shape->kind == BW_KIND_STRING || shape->kind == BW_KIND_BYTES;
    switch (event) {
    case BW_EVENT_PLAIN: return true;
    case BW_EVENT_NUMBER: return !is_text;
    case BW_EVENT_BOOL: return shape->kind == BW_KIND_BOOL;
    case BW_EVENT_STRING:
        /* JSON has no hex, and many of its tools keep a large integer whole only as a string. */
        return is_text || shape->kind == BW_KIND_FLOAT || shape->enumeration ||
               shape->size == sizeof(uint64_t) || (text.size > 2 && !memcmp(text.data, "0x", 2));
    default: return false;
    }
}

static bool store_scalar(bw_builder *self, bw_value target, bw_event event, bw_str text) {
    bw_error *error = &self->fault->error;
    if (!suits(target.shape, event, text))
        return refuse_event(self, expectation(target.shape), event, text);
    if (target.shape->kind == BW_KIND_STRING)
        return bw_scalar_set_string(self->text, target, text, self->arena, error) == BW_OK;
    return bw_scalar_parse(self->text, target, text, self->arena, error) == BW_OK;
}

static bool exhausted(bw_builder *self) {
    (void)bw_arena_exhausted(self->arena, &self->fault->error);
    return false;
}

static bool store_struct(bw_builder *self, bw_value target, bw_event event, bw_str text) {
    if (event != BW_EVENT_OBJECT)
        return refuse_event(self, "an object", event, text);
    if (target.shape->indirect)
        target = bw_item_open(target.shape, target.data, 0, self->arena);
    return target.data ? bw_build_object(self, target) : exhausted(self);
}

static bool store_resolved(bw_builder *self, bw_value target, bw_event event, bw_str text) {
    if (target.shape->kind == BW_KIND_STRUCT)
        return store_struct(self, target, event, text);
    if (event == BW_EVENT_LIST && target.shape->flags)
        return bw_build_open(self, BW_FRAME_FLAGS, target) != NULL;
    if (event == BW_EVENT_OBJECT && target.shape->kind == BW_KIND_STRING)
        return bw_build_open(self, BW_FRAME_RAW, target) != NULL;
    return store_scalar(self, target, event, text);
}

/* Stores item `index` of a field in the zeroed memory at `data`. */
static bool store(bw_builder *self, slot at, size_t index, char *data, bw_event event,
                  bw_str text) {
    const bw_shape *shape = at.field->shape;
    if (event == BW_EVENT_NULL && (shape->kind == BW_KIND_SWITCH || at.field->role == BW_ROLE_HINT))
        return true;
    if (shape->kind != BW_KIND_SWITCH)
        return store_resolved(self, (bw_value){shape, data}, event, text);
    uint32_t *tag = (uint32_t *)(void *)data;
    if (shape->select)
        *tag = shape->select(at.frame->target.data, index);
    else if (at.frame->kind == BW_FRAME_OBJECT && !bw_build_named_case(self, at.frame, index, tag))
        return false;
    const bw_case *chosen = bw_case_of(shape, data);
    if (!chosen)
        return bw_build_refuse(self, "the fields that choose its type call for no value here");
    return store_resolved(self, (bw_value){chosen->shape, data + chosen->offset}, event, text);
}

static bool store_field(bw_builder *self, slot at, bw_event event, bw_str text) {
    if (at.field->repeat == BW_SINGLE)
        return store(self, at, 0, member_of(at), event, text);
    if (event != BW_EVENT_LIST)
        return refuse_event(self, "a list", event, text);
    return bw_build_open(self, BW_FRAME_LIST, (bw_value){0}) != NULL;
}

static bool store_member(bw_builder *self, bw_frame *frame, bw_event event, bw_str text) {
    const slot at = slot_of(self, frame);
    const bw_key *member = frame->member;
    const bool is_hint = member->kind == BW_KEY_HINT;
    if (event == BW_EVENT_NULL && (is_hint || (at.field->flags & BW_FIELD_OPTIONAL))) {
        *bw_given_of(frame, member) = BW_GIVEN_NULL;
        frame->count -= !is_hint;
        return true;
    }
    if (member->sets_presence)
        bw_member_set_present(at.field, frame->target.data, true);
    return store_field(self, at, event, text);
}

/* A list grows outside the arena, which could not take its outgrown copies back. */
static bool store_item(bw_builder *self, bw_frame *list, bw_event event, bw_str text) {
    const slot at = slot_of(self, list - 1);
    const size_t index = list->count++, size = at.field->shape->size;
    list->in_value = true;
    if (at.field->repeat == BW_ARRAY) {
        if (index == at.field->count)
            return bw_build_refuse(self, "the list has more than the %zu items that it must have",
                                   at.field->count);
        return store(self, at, index, member_of(at) + index * size, event, text);
    }
    if (self->arena->limit > 0 && list->count > self->arena->limit / size)
        return exhausted(self);
    if (!bw_scratch_reserve(&list->memory, list->count * size))
        return bw_build_out_of_memory(self);
    return store(self, at, index, memset((char *)list->memory.data + index * size, 0, size), event,
                 text);
}

bool bw_build_end_list(bw_builder *self) {
    bw_frame *frame = self->top;
    const slot at = slot_of(self, frame - 1);
    if (at.field->repeat == BW_ARRAY) {
        if (frame->count == at.field->count)
            return true;
        self->fault->mark = frame->mark;
        return bw_build_refuse(self, "the list has %zu item%s, and must have %zu", frame->count,
                               frame->count == 1 ? "" : "s", at.field->count);
    }
    bw_list list = {NULL, frame->count, frame->count};
    if (list.count > 0) {
        list.items =
            bw_arena_copy(self->arena, frame->memory.data, list.count * at.field->shape->size);
        if (!list.items)
            return exhausted(self);
    }
    memcpy(member_of(at), &list, sizeof list);
    if (frame->memory.capacity > KEPT_MEMORY) {
        free(frame->memory.data);
        frame->memory = (bw_scratch){0};
    }
    return true;
}

static bool add_flag(bw_builder *self, bw_value flags, bw_event event, bw_str text) {
    const uint64_t before = bw_integer_get(flags.shape, flags.data);
    if (!store_scalar(self, flags, event, text))
        return false;
    bw_integer_set(flags.shape, flags.data, before | bw_integer_get(flags.shape, flags.data));
    return true;
}

/* Zeroes what is replaced. A switch that only text could name the case of keeps the one it has. */
static void clear(const bw_shape *shape, char *data, size_t count) {
    const size_t kept = shape->kind == BW_KIND_SWITCH && !shape->select ? sizeof(uint32_t) : 0;
    for (size_t i = 0; i < count; i++)
        memset(data + i * shape->size + kept, 0, shape->size - kept);
}

static bool replace(bw_builder *self, bw_event event, bw_str text) {
    const slot at = slot_of(self, self->top);
    const bw_field *field = at.field;
    if (self->index != SIZE_MAX) {
        bw_items items;
        if (bw_field_get(field, at.frame->target.data, &items, self->arena, NULL) != BW_OK ||
            self->index >= items.count)
            return bw_build_refuse(self, "there is no such item");
        char *item = bw_item_at(field->shape, items, self->index);
        clear(field->shape, item, 1);
        return store(self, at, self->index, item, event, text);
    }
    if (field->flags & BW_FIELD_OPTIONAL) {
        bw_member_set_present(field, at.frame->target.data, event != BW_EVENT_NULL);
        if (event == BW_EVENT_NULL)
            return true;
    }
    if (field->repeat != BW_LIST)
        clear(field->shape, member_of(at), field->repeat == BW_ARRAY ? field->count : 1);
    return store_field(self, at, event, text);
}

bool bw_build_value(bw_builder *self, bw_event event, bw_str text) {
    bw_frame *frame = self->top;
    switch (frame->kind) {
    case BW_FRAME_OBJECT: return store_member(self, frame, event, text);
    case BW_FRAME_LIST: return store_item(self, frame, event, text);
    case BW_FRAME_FLAGS: return add_flag(self, frame->target, event, text);
    case BW_FRAME_RAW:
        if (event != BW_EVENT_STRING && event != BW_EVENT_PLAIN)
            return refuse_event(self, expectation(&(bw_shape){.kind = BW_KIND_BYTES}), event, text);
        return bw_scalar_set_hex(frame->target, text, self->arena, &self->fault->error) == BW_OK;
    default:
        return self->field ? replace(self, event, text)
                           : store_struct(self, frame->target, event, text);
    }
}
