/* Reads a variable-length integer that is given as its type's struct: {"groups": [...]}. That is
 * how the text of a field with `-bw-number: false` has it, and text that is older than that key. */
#include "builder.h"

#include "../scalar/scalar.h"

#include <bytewright/internal/describe.h>
#include <bytewright/internal/varint_form.h>
#include <bytewright/reader.h>

static bool refuse_groups(bw_builder *self) {
    return bw_build_refuse(self, "expected a number, or the whole list of its groups");
}

/* A group is a byte, or an object with that or with its top bit and the rest. */
static bool add_group(bw_builder *self, uint8_t *byte) {
    const bw_token *token = self->token;
    if (token->event == BW_EVENT_OBJECT) {
        while (bw_build_next(self) && token->event == BW_EVENT_KEY)
            if (!bw_build_next(self) || !add_group(self, byte))
                return false;
        return token->event == BW_EVENT_END;
    }
    uint8_t part = 0;
    const bool is_flag = bw_same_bytes(token->text, bw_str_from("true")) ||
                         bw_same_bytes(token->text, bw_str_from("false"));
    if (bw_event_opens(token->event))
        return refuse_groups(self);
    if (bw_scalar_parse(self->text, (bw_value){is_flag ? &bw_shape_bool : &bw_shape_u1, &part},
                        token->text, self->arena, &self->fault->error) != BW_OK)
        return false;
    *byte |= (uint8_t)(is_flag ? part << 7 : part);
    return true;
}

static bool keep_bytes(bw_builder *self, const bw_field *hint, void *owner, size_t index,
                       bw_bytes kept) {
    bw_bytes *place = bw_member(hint, owner);
    if (hint->repeat == BW_LIST) {
        bw_context c;
        bw_begin(&c, self->arena, &self->fault->error);
        place = bw_new_hint(&c, bw_member(hint, owner), index);
    }
    if (place)
        *place = kept;
    return place != NULL;
}

bool bw_build_groups(bw_builder *self, const bw_field *field, void *owner, size_t index,
                     bw_value number) {
    const bw_token *token = self->token;
    bw_list bytes = {0};
    if (!bw_build_next(self) || (token->event == BW_EVENT_KEY && !bw_build_next(self)))
        return false;
    if (token->event != BW_EVENT_LIST)
        return refuse_groups(self);
    while (bw_build_next(self) && token->event != BW_EVENT_END) {
        uint8_t *byte = bw_list_insert(&bytes, bytes.count, 1, self->arena);
        if (!byte)
            return bw_build_out_of_memory(self);
        if (!add_group(self, byte))
            return false;
    }
    bw_bytes kept;
    if (token->event != BW_EVENT_END || !bw_build_next(self))
        return false;
    if (token->event != BW_EVENT_END ||
        !bw_parse_varint(number.shape->varint, (bw_bytes){bytes.items, bytes.count}, number.data,
                         &kept))
        return refuse_groups(self);
    /* Its hint is the first of bytes after it. */
    while (field->hint != BW_HINT_FORM || field->shape->kind != BW_KIND_BYTES)
        field++;
    return kept.size == 0 || keep_bytes(self, field, owner, index, kept);
}
