/* The model's reader, which says what bytes mean. It takes `-bw-` keys only to note what is due. */
#include "values.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MAX_COUNT = 1 << 16, MAX_UNPACKED = 1 << 24 };

typedef struct cursor {
    const buffer *bytes;
    size_t at;
    unsigned bits_left; /* of the byte before */
} cursor;

static const char *take(world *in, cursor *from, uint64_t size) {
    in->failed |= size > from->bytes->size - from->at;
    if (in->failed)
        return NULL;
    from->at += size;
    from->bits_left = 0;
    return buffer_text(from->bytes) + from->at - size;
}

static int64_t read_bits(world *in, cursor *from, unsigned bits, bool little) {
    uint64_t number = 0;
    for (unsigned i = 0; i < bits; i++) {
        if (from->bits_left == 0) {
            if (!take(in, from, 1))
                return 0;
            from->bits_left = 8;
        }
        const unsigned shift = little ? 8 - from->bits_left : from->bits_left - 1;
        const uint64_t bit = (uint8_t)from->bytes->data[from->at - 1] >> shift & 1;
        number |= bit << (little ? i : bits - 1 - i);
        from->bits_left--;
    }
    return (int64_t)number;
}

static int64_t read_number(scope at, cursor *from, const item_type *type) {
    if (type->is == FORM_BITS)
        return read_bits(at.in, from, type->bits, at.object->record->little_bits);
    const unsigned size = type->bits / 8;
    const bool big = is_big_endian(type, at.object);
    const char *data = take(at.in, from, size);
    uint64_t number = 0;
    for (unsigned i = 0; data && i < size; i++)
        number = number << 8 | (uint8_t)data[big ? i : size - 1 - i];
    const uint64_t sign = type->is == FORM_SIGNED ? (uint64_t)1 << (type->bits - 1) : 0;
    return (int64_t)((number ^ sign) - sign);
}

static int64_t read_varint(world *in, cursor *from, bool big) {
    int64_t number = 0;
    const char *byte = NULL;
    in->wide = true; /* Kaitai has a struct for it */
    for (unsigned shift = 0; (byte = take(in, from, 1)); shift += 7) {
        if (big)
            number = (number << 7 | (*byte & 127)) % (1 << 21);
        else if (shift < 21)
            number |= (*byte & 127) << shift;
        if (!(*byte & 128))
            break;
    }
    return number;
}

static void read_terminated(world *in, cursor *from, const member *field, buffer *out) {
    const char *byte = NULL;
    while ((byte = take(in, from, 1)) && (uint8_t)*byte != field->terminator)
        buffer_append(out, byte, 1);
    if (byte && field->includes)
        buffer_append(out, byte, 1);
    from->at -= byte && field->leaves_terminator;
    /* Kaitai's JavaScript steps over one byte too many after an included terminator. */
    in->wide |= field->includes;
}

static void read_sized(scope at, cursor *from, const member *field, datum *item) {
    const rule *amount = &field->size;
    const uint64_t room = amount->kind == RULE_TO_END ? from->bytes->size - from->at
                          : amount->kind == RULE_ALIGNING
                              ? (4 - from->at % 4) % 4
                              : (uint64_t)number_of(at, amount->formula);
    const char *data = take(at.in, from, room);
    if (!data)
        return;
    size_t size = (size_t)room;
    while (size > 0 && (uint8_t)data[size - 1] == field->padding)
        size--;
    const char *end = field->terminator == NO_BYTE ? NULL : memchr(data, field->terminator, size);
    buffer_append(&item->bytes, data, end ? (size_t)(end - data) : size);
    item->tight = is_framed(field) && amount->governor && room > 0 && item->bytes.size == room;
}

/* Gives the bytes that it took, or 0 if it failed. */
static size_t unpack(const member *field, const char *packed, size_t size, buffer *plain) {
    z_stream stream = {.next_in = (Bytef *)packed, .avail_in = (uInt)size};
    int status = inflateInit2(&stream, window_bits(field));
    while (status == Z_OK && plain->size < MAX_UNPACKED) {
        char piece[1024];
        stream.next_out = (Bytef *)piece;
        stream.avail_out = sizeof piece;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_append(plain, piece, sizeof piece - stream.avail_out);
    }
    (void)inflateEnd(&stream);
    return status == Z_STREAM_END ? size - stream.avail_in : 0;
}

static void read_packed(world *in, cursor *from, const member *field, datum *item) {
    const size_t size = unpack(field, buffer_text(from->bytes) + from->at,
                               from->bytes->size - from->at, &item->bytes);
    in->failed |= size == 0 || !take(in, from, size);
    in->wide = true;
}

static void apply_process(scope at, const member *field, buffer *data) {
    if (field->process >= PROCESS_ZLIB) {
        buffer plain = {.memory = data->memory};
        at.in->failed = at.in->failed || !unpack(field, buffer_text(data), data->size, &plain);
        at.in->wide |= field->process != PROCESS_ZLIB;
        *data = plain;
    } else if (field->process != PROCESS_NONE) {
        const unsigned key = (unsigned)number_of(at, field->key);
        for (size_t i = 0; i < data->size; i++) {
            const unsigned twice = (uint8_t)data->data[i] * 0x101U;
            data->data[i] = (char)(field->process == PROCESS_XOR   ? twice ^ key
                                   : field->process == PROCESS_ROR ? twice >> key
                                                                   : twice >> (8 - key));
        }
    }
}

static bool is_valid(const member *field, const datum *item) {
    if (field->constant)
        return memcmp(buffer_text(&item->bytes), field->constant, item->bytes.size) == 0;
    if (field->fill == FILL_CONSTANT)
        return item->number == field->formula->number;
    const bool negative = item->type->is == FORM_SIGNED && item->number < 0;
    return !field->checked || negative || (uint64_t)item->number < field->limit;
}

static void read_object(world *in, datum *object, cursor *from);

static datum *read_item(scope at, const member *field, cursor *from) {
    datum *item = new_datum(at, selected_case(at, field));
    item->origin = at.index + 1;
    if (field->size.kind != RULE_NONE) {
        if (field->size.kind == RULE_PACKED) {
            read_packed(at.in, from, field, item);
        } else {
            read_sized(at, from, field, item);
            apply_process(at, field, &item->bytes);
        }
        char *end = NULL;
        if (field->radix)
            item->number = strtol(buffer_text(&item->bytes), &end, (int)field->radix);
        at.in->failed |=
            end && field->fill == FILL_GOVERNOR && end != buffer_text(&item->bytes) + DIGITS;
        if (item->record)
            read_object(at.in, item, &(cursor){.bytes = &item->bytes});
    } else if (item->record) {
        read_object(at.in, item, from);
    } else if (is_string(item->type)) {
        read_terminated(at.in, from, field, &item->bytes);
    } else if (item->type->is != FORM_NOTHING) {
        item->number = field->varint
                           ? read_varint(at.in, from, is_big_endian(item->type, at.object))
                           : read_number(at, from, item->type);
    }
    at.in->failed |= !is_valid(field, item);
    return item;
}

static bool has_more(const member *field, const slot *place, int64_t count, const cursor *from) {
    const size_t done = place->items.count;
    if (field->count.kind == RULE_TO_END)
        return from->at < from->bytes->size;
    if (field->count.kind != RULE_UNTIL || done == 0)
        return (int64_t)done < count;
    const datum *last = place->items.items[done - 1];
    if (last->record)
        last = last->slots[first_field(last->record)->index].items.items[0];
    return last->number != field->count.mark;
}

static slot read_slot(scope at, const member *field, cursor *from) {
    slot place = {.present = is_called_for(at, field), .start = from->at};
    const bool counted = place.present && field->count.kind == RULE_FORMULA;
    const int64_t count = counted ? number_of(at, field->count.formula) : 1;
    at.in->failed |= count > MAX_COUNT || (count < 0 && field->place == PLACE_VIEW);
    for (; place.present && !at.in->failed && has_more(field, &place, count, from); at.index++) {
        const size_t start = from->at;
        datum *item = read_item(at, field, from);
        item->start = start;
        item->end = from->at;
        PUSH(at.in->memory, place.items, item);
    }
    place.end = from->at;
    return place;
}

static void read_object(world *in, datum *object, cursor *from) {
    object->stream = from->bytes;
    EACH(const member, field, object->record->members)
        if (field->place == PLACE_SEQ && !in->failed) {
            object->slots[field->index].start = from->at; /* for `_io.pos` */
            object->slots[field->index] = read_slot((scope){in, object, 0}, field, from);
        }
}

static visitor finish_slot;

/* A view is read on demand, so one that cannot be read does not spoil the file. */
slot read_positioned(scope at, const member *field) {
    const design *whole = at.in->whole;
    const datum *root = at.object->root;
    const bool in_pool = whole->area == AREA_POOL && field->fill != FILL_OVERLAP;
    cursor from = {.bytes = in_pool ? &root->slots[whole->pool->index].items.items[0]->bytes
                                    : root->stream};
    const bool failed_before = at.in->failed;
    at.in->failed = false;
    const uint64_t position =
        is_called_for(at, field) ? (uint64_t)number_of(at, field->position.formula) : 0;
    /* The position of movable data that takes no bytes does not matter. */
    from.at = position < from.bytes->size ? (size_t)position : from.bytes->size;
    slot place = read_slot(at, field, &from);
    place.read_at = place.end > place.start ? position + 1 : 0;
    EACH(datum, item, place.items)
        if (item->record)
            walk(at.in, item, finish_slot, NULL);
    place.loose = field->place == PLACE_VIEW && (at.in->failed || position > from.bytes->size);
    at.in->failed = failed_before || (at.in->failed && !place.loose);
    if (place.loose)
        place.items.count = 0;
    return place;
}

/* What has to wait for the end of the root's seq. */
static bool finish_slot(scope at, const member *field, slot *place, void *user) {
    (void)user;
    if (at.in->failed)
        return false;
    if (is_positioned(field))
        *place = read_positioned(at, field);
    for (; field->fill == FILL_WRITTEN && at.index < place->items.count; at.index++) {
        datum *item = place->items.items[at.index];
        item->stored = item->number;
        item->due = number_of(at, field->formula);
    }
    return !at.in->failed && !is_positioned(field);
}

datum *read_model(world *in, const buffer *file) {
    item_type *type = POOL_NEW(in->memory, item_type);
    *type = (item_type){FORM_RECORD, .record = in->whole->root};
    in->failed = in->wide = false;
    datum *root = new_datum((scope){.in = in}, type);
    root->origin = 1;
    read_object(in, root, &(cursor){.bytes = file});
    walk(in, root, finish_slot, NULL);
    return in->failed ? NULL : root;
}
