/* Matches an object's keys to a struct's fields, in any order, and accounts for every one. */
#include "../common/lookup.h"
#include "../save/unparsed.h"
#include "../scalar/parse_number.h"
#include "builder.h"
#include "core/integer.h"

#include <bytewright/show.h>

/* A constant size clears this many without a call. */
enum { FEW_KEYS = 16 };

static size_t *held_start(const bw_frame *frame, const bw_key *member) {
    return (size_t *)frame->held.data + member->index;
}

static bool refuse_twice(bw_builder *self, bw_str name) {
    return bw_build_refuse(self, "`%s` is given twice", bw_excerpt_of(name).text);
}

/* The preamble has been read already. */
static bool pass_preamble(bw_builder *self, bw_str name) {
    bool *seen = &self->has_preamble[bw_name_is(name, BW_TEXT_KEY)];
    if (*seen)
        return refuse_twice(self, name);
    *seen = true;
    return bw_parser_next(self->parser) && bw_parser_skip(self->parser);
}

/* The member that a field had under a former name. Its `_` keys, which are `_ID` or `_ID_WORD`,
 * follow a rename. */
static bw_key *find_renamed(bw_builder *self, const bw_keys *keys, bw_str name) {
    const size_t mark = name.size > 0 && name.data[0] == '_';
    BW_EACH_FIELD(field, keys->type) {
        for (const char *const *former = field->former; former && *former; former++) {
            const size_t end = mark + strlen(*former);
            if (end > name.size || memcmp(name.data + mark, *former, end - mark) != 0 ||
                (end < name.size && (!mark || name.data[end] != '_')))
                continue;
            char renamed[256];
            const size_t id_end = mark + strlen(field->id), size = id_end + name.size - end;
            if (size > sizeof renamed)
                continue;
            renamed[0] = '_';
            memcpy(renamed + mark, field->id, id_end - mark);
            memcpy(renamed + id_end, name.data + end, name.size - end);
            bw_key *member = bw_keys_find(keys, (bw_str){renamed, size});
            if (member) {
                bw_note_rename(self->text, *former, field->id);
                return member;
            }
        }
    }
    return NULL;
}

static bool refuse_key(bw_builder *self, const bw_type *type, bw_str name) {
    const bw_field *field = bw_field_find(self->text, type, name);
    if (bw_name_is(name, "<<"))
        return bw_build_refuse(self, "YAML's merge key `<<` is not read; write the fields out");
    if (!field) {
        (void)bw_field_unknown(type, name, &self->fault->error);
        return false;
    }
    return bw_build_refuse(self, "`%s` follows from other fields and cannot be given; remove it",
                           field->id);
}

/* Whether all that decides a switch's case is known. */
static bool can_select(const bw_frame *frame, const bw_key *member) {
    if (!member->field->shape->select && member->kind != BW_KEY_STAND_IN)
        return *bw_given_of(frame, member - 1) != BW_NOT_GIVEN;
    for (const bw_key *earlier = frame->keys->members; earlier < member; earlier++)
        if ((earlier->field->flags & BW_FIELD_SELECTOR) && *bw_given_of(frame, earlier) != BW_GIVEN)
            return false;
    return true;
}

static bool refuse_repeat(bw_builder *self, const bw_key *member, bw_str name) {
    const bw_field *field = member->field;
    if (member->is_stood_for)
        return bw_build_refuse(self, "`%s` is given twice, counting the names that stand in for it",
                               field->id);
    if (member->kind > BW_KEY_DATA || !field->former || !*field->former)
        return refuse_twice(self, name);
    return bw_build_refuse(self, "`%s` is given twice, counting its former name `%s`", field->id,
                           bw_name_is(name, field->id) ? *field->former : bw_excerpt_of(name).text);
}

static bool is_preamble(const bw_builder *self, bw_str name) {
    return self->root && self->top == self->frames + 1 &&
           (bw_name_is(name, BW_FORMAT_KEY) || bw_name_is(name, BW_TEXT_KEY));
}

/* `_ID_case`, in text from when the switch's case could not be told from its record. */
static bool is_needless_case(const bw_keys *keys, bw_str name) {
    const bw_key *member = bw_case_key(&name) ? bw_keys_find(keys, name) : NULL;
    return member && member->is_switch;
}

/* Reads up to the next key or the end, and gives its member, or NULL after a failure. In JSON it
 * makes `lead` of what it read. */
static bw_key *take_key(bw_builder *self, bw_frame *frame, bw_lead *lead) {
    const uint64_t start = self->json ? bw_json_offset(self->json) : 0;
    bw_keys *keys = frame->keys;
    frame->member = NULL;
    if (!bw_build_next(self))
        return NULL;
    const bw_str name = self->token->text;
    bw_key *member =
        self->token->event == BW_EVENT_END ? &keys->members[keys->count] : bw_keys_find(keys, name);
    if (member && self->json && lead)
        bw_json_remember(self->json, start, lead, member);
    if (!member && is_preamble(self, name))
        return pass_preamble(self, name) ? take_key(self, frame, NULL) : NULL;
    if (!member && is_needless_case(keys, name)) {
        frame->holds = true;
        return bw_build_hold(self, &(size_t){0}) ? take_key(self, frame, NULL) : NULL;
    }
    if (!member)
        member = find_renamed(self, keys, name);
    if (member && *bw_given_of(frame, member) == BW_NOT_GIVEN)
        return member;
    frame->member = member;
    (void)(member ? refuse_repeat(self, member, name) : refuse_key(self, keys->type, name));
    return NULL;
}

/* Turns the frame from a stand-in to the member that it names. */
static bool pass_to_member(bw_builder *self, bw_frame *frame) {
    const bw_key *stand_in = frame->member;
    const bw_type *type = frame->keys->type;
    const bw_field *field = bw_stands_for(type, stand_in->field, frame->owner);
    if (!field) {
        (void)bw_stand_in_misfit(type, stand_in->field, frame->owner, &self->fault->error);
        return false;
    }
    bw_key *member = frame->keys->members;
    while (member->field != field)
        member++;
    uint8_t *given = bw_given_of(frame, member);
    if (*given != BW_NOT_GIVEN)
        return refuse_repeat(self, member, member->name);
    *given = BW_GIVEN;
    frame->count++;
    frame->member = member;
    return true;
}

static bool take_value(bw_builder *self, bw_frame *frame, bw_key *member) {
    uint8_t *given = bw_given_of(frame, member);
    frame->member = member;
    *given = BW_GIVEN;
    frame->count += member->kind <= BW_KEY_DATA;
    if (member->field->flags & BW_FIELD_TABLE)
        bw_note_once(self->text, member->field->id,
                     "follows from other fields, so the values given for it do not count", "");
    if (member->kind == BW_KEY_STAND_IN) {
        if (can_select(frame, member))
            return pass_to_member(self, frame) && bw_build_member(self);
    } else if (member->kind != BW_KEY_CASE && (!member->is_switch || can_select(frame, member))) {
        return bw_build_member(self);
    }
    if (!bw_scratch_reserve(&frame->held, frame->keys->count * sizeof(size_t)))
        return bw_build_out_of_memory(self);
    *given = BW_GIVEN_HELD;
    frame->holds = true;
    return bw_build_hold(self, held_start(frame, member));
}

/* Stores the JSON at `at` if it is a short number that suits the member, and gives its end. */
BW_HOT char *take_number(const bw_key *member, char *owner, char *at) {
    bw_json_number number;
    void *data = owner + member->offset;
    if (member->kind == BW_KEY_INTEGER) {
        if (!bw_json_peek_integer(at, &number) || number.digits > member->limits[number.negative])
            return NULL;
        bw_set_integer(data, member->size, number.negative ? 0 - number.digits : number.digits);
    } else {
        double value;
        if (member->kind != BW_KEY_FLOAT || !bw_json_peek_decimal(at, &number) ||
            !bw_scale_exactly(number.digits, -(int)number.decimals, member->size, &value))
            return NULL;
        bw_store_float(data, member->size, number.negative ? -value : value);
    }
    if (BW_RARELY(member->sets_presence))
        *(bool *)(owner + member->field->presence) = true;
    return number.end;
}

/* Goes on for as long as JSON repeats the leads of the last such object, and its values are short
 * numbers. Gives the member whose lead it passed last, or NULL if `*lead` is not what follows. */
BW_HOT bw_key *follow_leads(bw_json_reader *json, bw_frame *frame, bw_lead **lead) {
    uint8_t *given = frame->memory.data;
    char *owner = frame->owner, *at = json->at;
    size_t count = 0;
    bw_key *member = NULL;
    while (bw_lead_matches(*lead, at)) {
        bw_key *meant = (*lead)->meaning;
        if (given[meant->index] != BW_NOT_GIVEN)
            break;
        char *end = take_number(meant, owner, at + (*lead)->size);
        if (!end) {
            member = meant;
            break;
        }
        given[meant->index] = BW_GIVEN;
        count++;
        at = end;
        *lead = &meant->after;
    }
    frame->count += count;
    if (count > 0)
        bw_json_pass(json, at);
    if (member)
        bw_json_follow(json, *lead, member->kind == BW_KEY_END ? BW_EVENT_END : BW_EVENT_KEY);
    return member;
}

bool bw_build_named_case(bw_builder *self, const bw_frame *frame, size_t index, uint32_t *tag) {
    const bw_field *field = frame->member->field;
    const bw_key *names = frame->member - 1;
    if (*bw_given_of(frame, names) == BW_NOT_GIVEN)
        return bw_build_refuse(self, "the key `_%s_case` is missing; it names the type of `%s`",
                               field->id, field->id);
    size_t at = *held_start(frame, names);
    if (bw_tape_at(&self->tape, at)->event == BW_EVENT_LIST) {
        if (index + 2 >= bw_tape_at(&self->tape, at)->end - at)
            return bw_build_refuse(self, "`_%s_case` names no type for this item", field->id);
        at += 1 + index;
    }
    bw_suggestion nearest = {.name = bw_tape_token(&self->tape, at).text};
    for (*tag = 1; *tag <= field->shape->case_count; ++*tag) {
        if (bw_name_is(nearest.name, field->shape->cases[*tag - 1].id))
            return true;
        bw_suggest(&nearest, field->shape->cases[*tag - 1].id);
    }
    *tag = BW_UNPARSED;
    if (field->shape->takes_bytes && bw_name_is(nearest.name, "raw"))
        return true;
    self->fault->mark = bw_tape_at(&self->tape, at)->mark;
    (void)bw_build_refuse(self, "`%s` is not one of its types", bw_excerpt_of(nearest.name).text);
    bw_suggestion_append(&nearest, &self->fault->error);
    return false;
}

/* Whether an optional field or a switch is called for is the writer's to say. But fields that share
 * a presence are all there once one is. */
static bool may_lack(const bw_field *field, const char *owner) {
    if ((field->shape->kind == BW_KIND_SWITCH && field->repeat == BW_SINGLE) ||
        (field->flags & BW_FIELD_PADDING))
        return true;
    return !bw_member_present(field, owner);
}

static bool complete_members(bw_builder *self, bw_frame *frame) {
    const bw_keys *keys = frame->keys;
    for (bw_key *member = keys->members; member->field; member++) {
        const uint8_t given = *bw_given_of(frame, member);
        if (member->kind > BW_KEY_DATA || given == BW_GIVEN || given == BW_GIVEN_HELD)
            continue;
        if (member->field->fallback) {
            bw_member_default(member->field, frame->owner);
        } else if (!may_lack(member->field, frame->owner) &&
                   !(member->is_stood_for && frame->holds)) {
            frame->member = member;
            self->fault->mark = frame->mark;
            return bw_build_refuse(self, "this `%s` lacks the key `%s`, which has no default",
                                   keys->type->id, member->field->id);
        }
    }
    return true;
}

static bool replay_held(bw_builder *self, bw_frame *frame) {
    for (bw_key *member = frame->keys->members; member->field; member++) {
        if (member->kind == BW_KEY_CASE || *bw_given_of(frame, member) != BW_GIVEN_HELD)
            continue;
        frame->member = member;
        if (member->kind == BW_KEY_STAND_IN) {
            self->fault->mark = bw_tape_at(&self->tape, *held_start(frame, member))->mark;
            if (!pass_to_member(self, frame))
                return false;
        }
        if (!bw_build_replay(self, *held_start(frame, member)))
            return false;
    }
    frame->holds = false;
    return true;
}

bool bw_build_object(bw_builder *self, const bw_type *type, void *owner) {
    bw_frame *frame = bw_build_open(self, BW_FRAME_OBJECT);
    frame->owner = owner;
    frame->count = 0;
    frame->member = NULL;
    frame->holds = false;
    if (!frame->keys || frame->keys->type != type) /* as a rule it is that of the item before */
        frame->keys = bw_keys_of(self->text, type);
    bw_keys *keys = frame->keys;
    if (!keys || !bw_scratch_reserve(&frame->memory, keys->count + FEW_KEYS))
        return bw_build_out_of_memory(self);
    if (keys->count < FEW_KEYS)
        memset(frame->memory.data, BW_NOT_GIVEN, FEW_KEYS);
    else
        memset(frame->memory.data, BW_NOT_GIVEN, keys->count + 1);

    const size_t tape_start = self->tape.count;
    for (bw_lead *lead = &keys->opening;;) {
        bw_key *member = self->json ? follow_leads(self->json, frame, &lead) : NULL;
        if (!member && (member = take_key(self, frame, lead)) == NULL)
            return false;
        if (member->kind == BW_KEY_END)
            break;
        if (!take_value(self, frame, member))
            return false;
        lead = &member->after;
    }
    if (frame->count < keys->data_count && !complete_members(self, frame))
        return false;
    /* A held value needs the defaults of its selectors, and may make its neighbours present. */
    if (frame->holds) {
        if (!replay_held(self, frame) || !complete_members(self, frame))
            return false;
        bw_tape_cut(&self->tape, tape_start);
    }
    self->top--;
    return true;
}
