/* Stores the value that the present token starts, in a member, an item or a set of flags. */
#include "../common/lookup.h"
#include "../save/unparsed.h"
#include "../scalar/parse_number.h"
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

static char *member_of(const slot *at) {
    return bw_member(at->field, at->frame->owner);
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

static BW_COLD bool refuse_token(bw_builder *self, const char *expected) {
    const bw_event event = self->token->event;
    const bw_str text = self->token->text;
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

static bool store_scalar(bw_builder *self, const bw_shape *shape, void *data) {
    bw_error *error = &self->fault->error;
    const bw_str text = self->token->text;
    if (!suits(shape, self->token->event, text))
        return refuse_token(self, expectation(shape));
    if (shape->kind == BW_KIND_STRING)
        return bw_scalar_set_string(self->text, (bw_value){shape, data}, text, self->arena,
                                    error) == BW_OK;
    return bw_scalar_parse(self->text, (bw_value){shape, data}, text, self->arena, error) == BW_OK;
}

static bool exhausted(bw_builder *self) {
    (void)bw_arena_exhausted(self->arena, &self->fault->error);
    return false;
}

static inline bool store_struct(bw_builder *self, const bw_shape *shape, void *data) {
    if (self->token->event != BW_EVENT_OBJECT)
        return refuse_token(self, "an object");
    if (shape->indirect)
        data = bw_item_open(shape, data, 0, self->arena).data;
    return data ? bw_build_object(self, shape->type, data) : exhausted(self);
}

/* A list of names, which make one integer. */
static bool store_flags(bw_builder *self, bw_value flags) {
    uint64_t bits = 0;
    while (bw_build_next(self)) {
        if (self->token->event == BW_EVENT_END) {
            bw_integer_set(flags.shape, flags.data, bits);
            return true;
        }
        if (!store_scalar(self, flags.shape, flags.data))
            return false;
        bits |= bw_integer_get(flags.shape, flags.data);
    }
    return false;
}

/* A string given as {"_bytes": "0x..."}. */
static BW_COLD bool store_raw(bw_builder *self, bw_value target) {
    const bw_token *token = self->token;
    for (bool given = false; bw_build_next(self); given = true) {
        if (token->event == BW_EVENT_END)
            return given || bw_build_refuse(self, "expected a string, but found an empty object");
        if (!bw_name_is(token->text, BW_BYTES_KEY))
            return bw_build_refuse(self,
                                   "expected a string or {\"" BW_BYTES_KEY "\": \"0x...\"}, but "
                                   "found an object with the key `%s`",
                                   bw_excerpt_of(token->text).text);
        if (given)
            return bw_build_refuse(self, "`" BW_BYTES_KEY "` is given twice");
        if (!bw_build_next(self))
            return false;
        if (token->event != BW_EVENT_STRING && token->event != BW_EVENT_PLAIN)
            return refuse_token(self, expectation(&(bw_shape){.kind = BW_KIND_BYTES}));
        if (bw_scalar_set_hex(target, token->text, self->arena, &self->fault->error) != BW_OK)
            return false;
    }
    return false;
}

static bool store_plain(bw_builder *self, const bw_shape *shape, void *data) {
    if (self->token->event == BW_EVENT_LIST && shape->flags)
        return store_flags(self, (bw_value){shape, data});
    if (self->token->event == BW_EVENT_OBJECT && shape->kind == BW_KIND_STRING)
        return store_raw(self, (bw_value){shape, data});
    return store_scalar(self, shape, data);
}

static inline bool store_resolved(bw_builder *self, const bw_shape *shape, void *data) {
    return shape->kind == BW_KIND_STRUCT ? store_struct(self, shape, data)
                                         : store_plain(self, shape, data);
}

static inline bool store_value(bw_builder *self, const slot *at, size_t index, bw_value target) {
    if (BW_RARELY(target.shape->varint) && self->token->event == BW_EVENT_OBJECT)
        return bw_build_groups(self, at->field, at->frame->owner, index, target);
    return store_resolved(self, target.shape, target.data);
}

/* Whether the present token is the bytes of a sized switch, in place of a value of this case. An
 * export has those from before the case had a type. */
static bool gives_bytes(bw_builder *self, const bw_field *field, const bw_case *chosen) {
    const bw_token *token = self->token;
    const bw_kind kind = chosen->shape->kind;
    if (!field->shape->takes_bytes ||
        (token->event != BW_EVENT_STRING && token->event != BW_EVENT_PLAIN))
        return false;
    if (kind == BW_KIND_STRUCT)
        return token->text.size > 0 && bw_digit_value(*token->text.data) < 16;
    /* A case that the text names need not be the one that the selector calls for. */
    if (kind == BW_KIND_BYTES)
        return !field->shape->select && chosen->shape->size == sizeof(bw_bytes);
    /* Hex is also a number and a string, and an export of such a case has to stay what it was. */
    if (token->event == BW_EVENT_STRING && bw_looks_like_bytes(token->text))
        bw_note_once(self->text, field->id,
                     "looks like bytes in hex, but is read as the value of a", chosen->id);
    return false;
}

static bool store_case(bw_builder *self, const slot *at, size_t index, char *data) {
    const bw_shape *shape = at->field->shape;
    uint32_t *tag = (uint32_t *)(void *)data;
    if (shape->select)
        *tag = shape->select(at->frame->owner, index);
    else if (at->frame->kind == BW_FRAME_OBJECT &&
             !bw_build_named_case(self, at->frame, index, tag))
        return false;
    const bw_case *chosen = bw_case_of(shape, data);
    if (!chosen)
        return bw_build_refuse(self, "the fields that choose its type call for no value here");
    if (gives_bytes(self, at->field, chosen))
        return bw_unparsed_set(shape, data, self->token->text, self->arena, &self->fault->error) ==
               BW_OK;
    return store_value(self, at, index, (bw_value){chosen->shape, data + chosen->offset});
}

/* Stores item `index` of a field in the zeroed memory at `data`. */
static inline bool store(bw_builder *self, const slot *at, size_t index, char *data) {
    const bw_shape *shape = at->field->shape;
    if (self->token->event == BW_EVENT_NULL &&
        (shape->kind == BW_KIND_SWITCH || at->field->role == BW_ROLE_HINT))
        return true;
    return shape->kind == BW_KIND_SWITCH ? store_case(self, at, index, data)
                                         : store_value(self, at, index, (bw_value){shape, data});
}

/* A list grows outside the arena, which could not take its outgrown copies back. */
static bool store_item(bw_builder *self, const slot *at, bw_frame *list, size_t index) {
    const size_t size = at->field->shape->size;
    if (at->field->repeat == BW_ARRAY) {
        if (index == at->field->count)
            return bw_build_refuse(self, "the list has more than the %zu items that it must have",
                                   at->field->count);
        return store(self, at, index, member_of(at) + index * size);
    }
    if (self->arena->limit > 0 && index >= self->arena->limit / size)
        return exhausted(self);
    if (!bw_scratch_reserve(&list->memory, (index + 1) * size))
        return bw_build_out_of_memory(self);
    return store(self, at, index, memset((char *)list->memory.data + index * size, 0, size));
}

static bool end_list(bw_builder *self, const slot *at, bw_frame *frame, size_t count) {
    if (at->field->repeat == BW_ARRAY) {
        if (count == at->field->count)
            return true;
        self->fault->mark = frame->mark;
        return bw_build_refuse(self, "the list has %zu item%s, and must have %zu", count,
                               count == 1 ? "" : "s", at->field->count);
    }
    bw_list list = {NULL, count, count};
    if (count > 0) {
        list.items = bw_arena_copy(self->arena, frame->memory.data, count * at->field->shape->size);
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

/* Moves to the next item, or the end. `between` is the lead from one object to the next. */
static inline bool next_item(bw_builder *self, bw_lead *between) {
    bw_json_reader *json = self->json;
    if (!json || !between)
        return bw_build_next(self);
    if (bw_lead_matches(between, json->at) && json->depth < BW_MAX_TEXT_DEPTH) {
        bw_json_follow(json, between, BW_EVENT_OBJECT);
        return true;
    }
    const uint64_t start = bw_json_offset(json);
    if (!bw_build_next(self))
        return false;
    if (self->token->event == BW_EVENT_OBJECT)
        bw_json_remember(json, start, between, NULL);
    return true;
}

static bool store_list(bw_builder *self, const slot *at) {
    bw_lead *between = at->frame->member ? &at->frame->member->between : NULL;
    bw_frame *list = bw_build_open(self, BW_FRAME_LIST);
    size_t count = 0;
    for (;; count++) {
        list->count = count;
        if (!next_item(self, count > 0 ? between : NULL))
            return false;
        if (self->token->event == BW_EVENT_END)
            break;
        if (!store_item(self, at, list, count))
            return false;
    }
    list->count = BW_NONE;
    if (!end_list(self, at, list, count))
        return false;
    self->top--;
    return true;
}

static bool store_field(bw_builder *self, const slot *at) {
    if (at->field->repeat == BW_SINGLE)
        return store(self, at, 0, member_of(at));
    return self->token->event == BW_EVENT_LIST ? store_list(self, at)
                                               : refuse_token(self, "a list");
}

bool bw_build_member(bw_builder *self) {
    bw_frame *frame = self->top;
    const bw_key *member = frame->member;
    const slot *at = &(slot){frame, member->field};
    const bool is_hint = member->kind == BW_KEY_HINT;
    if (!bw_build_next(self))
        return false;
    if (self->token->event == BW_EVENT_NULL &&
        (is_hint || (at->field->flags & BW_FIELD_OPTIONAL))) {
        *bw_given_of(frame, member) = BW_GIVEN_NULL;
        frame->count -= !is_hint;
        return true;
    }
    if (member->sets_presence)
        bw_member_set_present(at->field, frame->owner, true);
    return store_field(self, at);
}

/* Zeroes what is replaced. A switch that only text could name the case of keeps the one it has. */
static void clear(const bw_shape *shape, char *data, size_t count) {
    const size_t kept = shape->kind == BW_KIND_SWITCH && !shape->select ? sizeof(uint32_t) : 0;
    for (size_t i = 0; i < count; i++)
        memset(data + i * shape->size + kept, 0, shape->size - kept);
}

static bool replace(bw_builder *self) {
    const slot *at = &(slot){self->top, self->field};
    const bw_event event = self->token->event;
    const bw_field *field = at->field;
    if (self->index != SIZE_MAX) {
        bw_items items;
        if (bw_field_get(field, at->frame->owner, &items, self->arena, NULL) != BW_OK ||
            self->index >= items.count)
            return bw_build_refuse(self, "there is no such item");
        char *item = bw_item_at(field->shape, items, self->index);
        clear(field->shape, item, 1);
        return store(self, at, self->index, item);
    }
    if (field->flags & BW_FIELD_OPTIONAL) {
        bw_member_set_present(field, at->frame->owner, event != BW_EVENT_NULL);
        if (event == BW_EVENT_NULL)
            return true;
    }
    if (field->repeat != BW_LIST)
        clear(field->shape, member_of(at), field->repeat == BW_ARRAY ? field->count : 1);
    return store_field(self, at);
}

bool bw_build_top(bw_builder *self) {
    if (!bw_build_next(self))
        return false;
    return self->root ? store_struct(self, self->root, self->top->owner) : replace(self);
}
