/* The short way for most of a table's text: the key of a plain number, and a good value for it.
 * Anything else, every error included, is passed on untouched. */
#include "builder.h"

#include "../parse_number.h"

bool bw_build_take_key(bw_listener *listener, bw_event event, bw_str name) {
    const bw_builder *self = (bw_builder *)listener;
    bw_frame *frame = self->top;
    const bw_member *member = frame->expected;
    if (!member || self->taping || member->kind > BW_MEMBER_FLOAT ||
        member->name.size != name.size || *bw_given_of(frame, member) != BW_NOT_GIVEN ||
        memcmp(member->name.data, name.data, name.size) != 0)
        return bw_build_take(listener, event, name);
    *bw_given_of(frame, member) = BW_GIVEN;
    frame->member = member;
    frame->expected = member->successor;
    frame->count++;
    return true;
}

/* Widths vary from field to field, so four stores cost less than the branch between them. */
static void store_integer(void *member, size_t size, uint64_t value) {
    uint8_t unused_1;
    uint16_t unused_2;
    uint32_t unused_4;
    uint64_t unused_8;
    void *targets[] = {&unused_1, &unused_2, &unused_4, NULL, &unused_8};
    targets[size / 2] = member;
    *(uint8_t *)targets[0] = (uint8_t)value;
    *(uint16_t *)targets[1] = (uint16_t)value;
    *(uint32_t *)targets[2] = (uint32_t)value;
    *(uint64_t *)targets[4] = value;
}

static bool take_integer(const bw_member *member, void *data, bw_str text) {
    if (text.size == 0 || text.size > 19)
        return false;
    const bool negative = (text.size > 1) & (text.data[0] == '-');
    uint64_t value = 0;
    for (size_t i = negative; i < text.size; i++) {
        const unsigned digit = (unsigned)(text.data[i] - '0');
        if (digit > 9)
            return false;
        value = value * 10 + digit;
    }
    if (value > member->limits[negative])
        return false;
    store_integer(data, member->field->shape->size, negative ? 0 - value : value);
    return true;
}

bool bw_build_take_number(bw_listener *listener, bw_event event, bw_str text) {
    const bw_builder *self = (bw_builder *)listener;
    const bw_member *member = self->top->member;
    if (member && !self->taping && member->kind <= BW_MEMBER_FLOAT) {
        void *data = (char *)self->top->target.data + member->field->offset;
        if (member->kind == BW_MEMBER_INTEGER
                ? take_integer(member, data, text)
                : bw_parse_float(text, data, member->field->shape->size) == BW_PARSED)
            return true;
    }
    return bw_build_take(listener, event, text);
}
