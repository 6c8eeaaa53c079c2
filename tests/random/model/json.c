/* Prints values as JSON, for compare.js. */
#include "values.h"

#include <inttypes.h>

static void print_item(buffer *out, datum *item, world *in) {
    const form is = item->type->is;
    if (is == FORM_RECORD) {
        print_values(out, item, in);
    } else if (is == FORM_TEXT || is == FORM_BYTES) {
        buffer_format(out, "\"x%s\"", hex_of(in->memory, item->bytes.data, item->bytes.size));
    } else if (is == FORM_FLOAT) {
        buffer_format(out, "\"f%0*" PRIx64 "\"", (int)item->type->bits / 4, (uint64_t)item->number);
    } else if (is == FORM_SIGNED) {
        buffer_format(out, "%" PRId64, item->number);
    } else {
        in->wide |= is == FORM_BITS && item->type->bits > 32;
        buffer_format(out, is == FORM_NOTHING ? "null" : "%" PRIu64, (uint64_t)item->number);
    }
}

void print_values(buffer *out, datum *object, world *in) {
    const char *separator = "{";
    EACH(const member, field, object->record->members) {
        if (field->place == PLACE_PARAMETER || field->fill == FILL_POOL)
            continue;
        const slot place = slot_now((scope){in, object, 0}, field);
        in->wide |= place.loose;
        const bool listed = place.present && is_repeated(field);
        buffer_format(out, "%s\"%s\":%s", separator, field->id,
                      listed          ? "["
                      : place.present ? ""
                                      : "null");
        for (size_t i = 0; place.present && i < place.items.count; i++) {
            buffer_add(out, i ? "," : "");
            print_item(out, place.items.items[i], in);
        }
        buffer_add(out, listed ? "]" : "");
        separator = ",";
    }
    buffer_add(out, "}");
}
