/* The short way for most of a table's text: the key of a field, and a good number or label.
 * Anything else, every error included, is passed on untouched. */
#include "../scalar/parse_number.h"
#include "../shared/lookup.h"
#include "builder.h"
#include "core/integer.h"

#include <bytewright/internal/endian.h>

bool bw_build_take_key(bw_listener *listener, bw_event event, bw_str name) {
    const bw_builder *self = (bw_builder *)listener;
    bw_frame *frame = self->top;
    const bw_key *member = frame->expected;
    if (!member || self->taping)
        return bw_build_take(listener, event, name);
    if (!bw_names_equal(member->name, name))
        member = bw_keys_find(frame->keys, name);
    if (!member || member->kind > BW_KEY_DATA || member->is_switch ||
        *bw_given_of(frame, member) != BW_NOT_GIVEN)
        return bw_build_take(listener, event, name);
    *bw_given_of(frame, member) = BW_GIVEN;
    frame->member = member;
    frame->expected = member->successor;
    frame->count++;
    return true;
}

/* Converts up to eight digits at once, since a loop's exit would be mispredicted as often as not.
 * Of the characters in a JSON number, only the digits have the bit 0x10. */
static inline bool read_short_integer(bw_str digits, uint64_t *value) {
    if (digits.size > 8)
        return false;
    const unsigned unused = 8 * (8 - (unsigned)digits.size);
    const uint64_t bytes = bw_load_u8le((const uint8_t *)digits.data);
    const uint64_t singles = (bytes & UINT64_C(0x0f0f0f0f0f0f0f0f)) << unused;
    const uint64_t pairs = (singles * 10 + (singles >> 8)) & UINT64_C(0x00ff00ff00ff00ff);
    const uint64_t fours = (pairs * 100 + (pairs >> 16)) & UINT64_C(0x0000ffff0000ffff);
    *value = (fours * 10000 + (fours >> 32)) & UINT32_MAX;
    return (~bytes & UINT64_C(0x1010101010101010)) << unused == 0;
}

static bool take_integer(const bw_key *member, void *data, bw_event event, bw_str text) {
    bool negative = event == BW_EVENT_NUMBER && text.data[0] == '-';
    uint64_t value;
    if (event != BW_EVENT_NUMBER ||
        !read_short_integer((bw_str){text.data + negative, text.size - negative}, &value)) {
        bool sign;
        uint64_t magnitude;
        if (bw_parse_integer(text, &sign, &magnitude) != BW_PARSED)
            return false;
        negative = sign;
        value = magnitude;
    }
    if (value > member->limits[negative])
        return false;
    bw_set_integer(data, member->size, negative ? 0 - value : value);
    return true;
}

static bool take_float(const bw_key *member, void *data, bw_event event, bw_str text) {
    uint64_t whole;
    if (event != BW_EVENT_NUMBER || member->size != sizeof(float) || text.size > 7 ||
        !read_short_integer(text, &whole))
        return bw_parse_float(text, data, member->size) == BW_PARSED;
    *(float *)data = (float)(int32_t)whole; /* exact, as it is below 2^24 */
    return true;
}

static bool take_label(const bw_builder *self, const bw_key *member, void *data, bw_str text) {
    const bw_label *label = text.size > 0 && text.data[0] > '9'
                                ? bw_label_find(self->text, member->field->shape->enumeration, text)
                                : NULL;
    if (!label || label->value > member->limits[false])
        return false;
    bw_set_integer(data, member->size, label->value);
    return true;
}

bool bw_build_take_scalar(bw_listener *listener, bw_event event, bw_str text) {
    const bw_builder *self = (bw_builder *)listener;
    const bw_key *member = self->top->member;
    if (!member || self->taping)
        return bw_build_take(listener, event, text);
    char *owner = self->top->target.data;
    void *data = owner + member->offset;
    bool taken = false;
    if (member->kind <= BW_KEY_FLOAT && event != BW_EVENT_STRING)
        taken = member->kind == BW_KEY_FLOAT ? take_float(member, data, event, text)
                                             : take_integer(member, data, event, text);
    else if (member->kind == BW_KEY_LABELLED)
        taken = take_label(self, member, data, text);
    if (taken && member->sets_presence)
        *(bool *)(owner + member->field->presence) = true;
    return taken || bw_build_take(listener, event, text);
}
