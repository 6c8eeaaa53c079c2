/* Packs bit fields into the integers that they are declared with, as 010 Editor and MSVC do. */
#include "from_c/struct_builder.h"

#include <string.h>

static c_order bit_order_of(const c_unit *unit) {
    return unit->bit_order ? unit->bit_order : unit->order;
}

static void add_bits(c_builder *out, c_field *field, unsigned bits) {
    field->bits = bits;
    field->order = out->unit->tight_bits ? bit_order_of(out->unit) : out->bits_order;
    field->condition = out->bits_guard;
    field->index = out->seq_count++;
    out->bits_used += bits;
}

void c_end_bit_fields(c_builder *out) {
    c_type *type = out->type;
    if (out->bits_room == 0)
        return;
    const unsigned room = out->unit->tight_bits ? (out->bits_used + 7) / 8 * 8 : out->bits_room;
    if (out->bits_used < room)
        add_bits(out, c_add_field(out, C_TEXT_OF(out->unit, "padding%u", ++out->paddings)),
                 room - out->bits_used);
    /* A schema reads a little-endian integer from its lowest bit, and a big-endian one from its
     * highest. */
    c_field **first = type->fields.items + out->first_bit_field,
            **last = type->fields.items + type->fields.count - 1;
    for (; (*first)->order != bit_order_of(out->unit) && first < last; first++, last--) {
        c_field *swapped = *first;
        *first = *last;
        *last = swapped;
    }
    type->size = type->size < 0 || out->bits_guard ? -1 : type->size + room / 8;
    out->bits_room = out->bits_used = 0;
}

void c_add_bit_field(c_builder *out, const c_name *member, const c_type *held,
                     const c_token *place) {
    c_unit *unit = out->unit;
    const c_value width = c_read_at(out, member->bits);
    const unsigned room = (unsigned)held->size * 8, bits = (unsigned)width.number;
    const char *guard = out->guard.constant ? NULL : out->guard.text;
    const bool fits = unit->tight_bits || (room == out->bits_room && out->bits_used + bits <= room);
    const bool joins = out->bits_room > 0 && fits && bits > 0 &&
                       out->bits_used < (unit->tight_bits ? UINT16_MAX : room);
    if (!unit->is_template && !unit->bit_order) {
        if (!unit->has_bits)
            C_REFUSE(out, place,
                     "compilers lay out bit fields differently; say which bit comes first with "
                     "--bit-order, which is lsb for a PC");
        out->failed = unit->has_bits = true;
        return;
    }
    if (!c_require(out, width.problem))
        return;
    if (!width.constant || width.number < 0 || width.number > room || held->kind == C_FLOAT ||
        held->kind == C_STRUCT || member->lengths.count > 0) {
        C_REFUSE(out, place, "a bit field needs an integer, and a constant width that fits it");
        return;
    }
    if (out->place.is_away || out->type->is_union ||
        (joins && strcmp(guard ? guard : "", out->bits_guard ? out->bits_guard : "") != 0)) {
        C_REFUSE(out, place,
                 "the bit fields of one integer have to be in a struct of their own here");
        return;
    }
    if (!joins)
        c_end_bit_fields(out);
    if (bits == 0)
        return;
    if (!joins) {
        c_pad_to(out, held->alignment, place);
        out->first_bit_field = out->type->fields.count;
        out->bits_room = room;
        out->bits_guard = guard;
        out->bits_order = held->order ? held->order : room == 8 ? bit_order_of(unit) : unit->order;
    }
    c_field *field = c_add_field(
        out, member->token ? member->token->text : C_TEXT_OF(unit, "padding%u", ++out->paddings));
    field->member = member->token ? member : NULL;
    field->type = held;
    add_bits(out, field, bits);
    c_name_field(out, field);
    unit->has_bits = true;
}
