/* Matches an object's keys to a struct's fields, in any order, and accounts for every one. */
#include "../shared/lookup.h"
#include "builder.h"

#include <bytewright/show.h>

static size_t *held_start(const bw_frame *frame, const bw_key *member) {
    return (size_t *)frame->held.data + member->index;
}

bool bw_build_object(bw_builder *self, bw_value target) {
    bw_frame *frame = bw_build_open(self, BW_FRAME_OBJECT, target);
    const bw_keys *keys = frame->keys; /* as a rule, that of the item before */
    if (!keys || keys->type != target.shape->type)
        keys = bw_keys_of(self->text, target.shape->type);
    if (!keys || !bw_scratch_reserve(&frame->memory, keys->count + 1))
        return bw_build_out_of_memory(self);
    memset(frame->memory.data, BW_NOT_GIVEN, keys->count + 1);
    frame->keys = keys;
    frame->expected = keys->count > 0 ? keys->members : NULL;
    frame->tape_start = self->tape.count;
    frame->holds = false;
    return true;
}

static bool refuse_twice(bw_builder *self, bw_str name) {
    return bw_build_refuse(self, "`%s` is given twice", bw_excerpt_of(name).text);
}

static bool take_raw_key(bw_builder *self, bw_str name) {
    if (!bw_name_is(name, BW_BYTES_KEY))
        return bw_build_refuse(self,
                               "expected a string or {\"" BW_BYTES_KEY "\": \"0x...\"}, but "
                               "found an object with the key `%s`",
                               bw_excerpt_of(name).text);
    return self->top->count++ == 0 || refuse_twice(self, name);
}

/* The preamble has been read already. */
static bool pass_preamble(bw_builder *self, bw_str name) {
    bool *seen = &self->has_preamble[bw_name_is(name, BW_TEXT_KEY)];
    if (*seen)
        return refuse_twice(self, name);
    *seen = true;
    (void)bw_build_hold(self);
    return true;
}

/* The member that a field had under a former name. Its `_` keys, which are `_ID` or `_ID_WORD`,
 * follow a rename. */
static const bw_key *find_renamed(bw_builder *self, const bw_keys *keys, bw_str name) {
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
            const bw_key *member = bw_keys_find(keys, (bw_str){renamed, size});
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
    if (!member->field->shape->select)
        return *bw_given_of(frame, member - 1) != BW_NOT_GIVEN;
    for (const bw_key *earlier = frame->keys->members; earlier < member; earlier++)
        if ((earlier->field->flags & BW_FIELD_SELECTOR) && *bw_given_of(frame, earlier) != BW_GIVEN)
            return false;
    return true;
}

static bool refuse_repeat(bw_builder *self, const bw_key *member, bw_str name) {
    const bw_field *field = member->field;
    if (member->kind > BW_KEY_DATA || !field->former || !*field->former)
        return refuse_twice(self, name);
    return bw_build_refuse(self, "`%s` is given twice, counting its former name `%s`", field->id,
                           bw_name_is(name, field->id) ? *field->former : bw_excerpt_of(name).text);
}

bool bw_build_key(bw_builder *self, bw_str name) {
    bw_frame *frame = self->top;
    if (frame->kind == BW_FRAME_RAW)
        return take_raw_key(self, name);
    frame->member = NULL;
    const bw_key *member = bw_keys_find(frame->keys, name);
    if (!member && !self->field && frame == self->frames + 1 &&
        (bw_name_is(name, BW_FORMAT_KEY) || bw_name_is(name, BW_TEXT_KEY)))
        return pass_preamble(self, name);
    if (!member && (member = find_renamed(self, frame->keys, name)) == NULL)
        return refuse_key(self, frame->keys->type, name);
    frame->member = member;
    frame->expected = member->successor;
    uint8_t *given = bw_given_of(frame, member);
    if (*given != BW_NOT_GIVEN)
        return refuse_repeat(self, member, name);
    *given = BW_GIVEN;
    frame->count += member->kind <= BW_KEY_DATA;
    if (member->field->flags & BW_FIELD_TABLE)
        bw_note_once(self->text, member->field->id,
                     "follows from other fields, so the values given for it do not count", "");
    if (member->kind != BW_KEY_CASE && (!member->is_switch || can_select(frame, member)))
        return true;
    if (!bw_scratch_reserve(&frame->held, frame->keys->count * sizeof(size_t)))
        return bw_build_out_of_memory(self);
    *given = BW_GIVEN_HELD;
    frame->holds = true;
    *held_start(frame, member) = bw_build_hold(self);
    return true;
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
    bw_suggestion nearest = {.name = bw_tape_text(&self->tape, at)};
    for (*tag = 1; *tag <= field->shape->case_count; ++*tag) {
        if (bw_name_is(nearest.name, field->shape->cases[*tag - 1].id))
            return true;
        bw_suggest(&nearest, field->shape->cases[*tag - 1].id);
    }
    self->fault->mark = bw_tape_at(&self->tape, at)->mark;
    (void)bw_build_refuse(self, "`%s` is not one of its types", bw_excerpt_of(nearest.name).text);
    bw_suggestion_append(&nearest, &self->fault->error);
    return false;
}

/* Whether an optional field or a switch is called for is the writer's to say. But fields that share
 * a presence are all there once one is. */
static bool may_lack(const bw_field *field, const char *owner) {
    if (field->shape->kind == BW_KIND_SWITCH && field->repeat == BW_SINGLE)
        return true;
    return !bw_member_present(field, owner);
}

static bool complete_members(bw_builder *self, bw_frame *frame) {
    const bw_keys *keys = frame->keys;
    for (const bw_key *member = keys->members; member->field; member++) {
        const uint8_t given = *bw_given_of(frame, member);
        if (member->kind > BW_KEY_DATA || given == BW_GIVEN || given == BW_GIVEN_HELD)
            continue;
        if (member->field->fallback) {
            bw_member_default(member->field, frame->target.data);
        } else if (!may_lack(member->field, frame->target.data)) {
            frame->member = member;
            self->fault->mark = frame->mark;
            return bw_build_refuse(self, "this `%s` lacks the key `%s`, which has no default",
                                   keys->type->id, member->field->id);
        }
    }
    return true;
}

static bool replay_held(bw_builder *self, bw_frame *frame) {
    for (const bw_key *member = frame->keys->members; member->field; member++) {
        if (member->kind == BW_KEY_CASE || *bw_given_of(frame, member) != BW_GIVEN_HELD)
            continue;
        frame->member = member;
        if (!bw_build_replay(self, *held_start(frame, member)))
            return false;
    }
    bw_tape_cut(&self->tape, frame->tape_start);
    return true;
}

bool bw_build_end_object(bw_builder *self) {
    bw_frame *frame = self->top;
    if (frame->count < frame->keys->data_count && !complete_members(self, frame))
        return false;
    /* A held value needs the defaults of its selectors, and may make its neighbours present. */
    return !frame->holds || (replay_held(self, frame) && complete_members(self, frame));
}
