/* The model's writer. It checks little, since the model's reader judges what it makes. */
#include "values.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MAX_PASSES = 64, MAX_ROOM = 1 << 16, MAX_ALIGNMENT = 64 };

typedef struct writer {
    world *in;
    unsigned pass;
    bool changed;
    buffer area; /* the positioned instances */
    size_t area_start;
} writer;

typedef struct stream {
    buffer bytes;
    unsigned bits_used; /* of the last byte; 0 when it is whole */
} stream;

static stream *new_stream(const writer *self) {
    stream *out = POOL_NEW(self->in->memory, stream);
    out->bytes.memory = self->in->memory;
    return out;
}

static void add_byte(buffer *out, unsigned byte) {
    buffer_append(out, &(char){(char)byte}, 1);
}

/* The same for an item in every pass. */
static unsigned noise_of(const datum *item, size_t which, unsigned limit) {
    return item->noise ? below(&(dice){.state = item->noise + which}, limit) : 0;
}

static void add_noise(const datum *item, buffer *out) {
    for (unsigned left = noise_of(item, 0, 3); left > 0; left--)
        add_byte(out, noise_of(item, left, 256));
}

static void set_number(writer *self, datum *item, int64_t number) {
    self->changed |= item->number != number;
    item->number = number;
}

static void settle(writer *self, scope at, const rule *amount, size_t actual) {
    datum *governor = amount->governor ? locate(at, amount->governor) : NULL;
    if (!governor) {
        self->in->failed |= amount->governor && number_of(at, amount->formula) != (int64_t)actual;
        return;
    }
    const int64_t before = governor->number;
    self->changed |= amount->low && number_of(at, amount->formula) != (int64_t)actual;
    const bool solved = solve(at, amount, (int64_t)actual);
    self->in->failed |=
        !solved || (governor->number != before && governor->settled_in == self->pass);
    self->changed |= governor->number != before;
    governor->settled_in = self->pass;
}

static void write_bits(stream *out, const datum *item, bool little) {
    const unsigned bits = item->type->bits;
    for (unsigned i = 0; i < bits; i++) {
        if (out->bits_used == 0)
            add_byte(&out->bytes, noise_of(item, i, 256));
        const unsigned mask = little ? 1U << out->bits_used : 0x80U >> out->bits_used;
        uint8_t *last = (uint8_t *)out->bytes.data + out->bytes.size - 1;
        const bool set = (uint64_t)item->number >> (little ? i : bits - 1 - i) & 1;
        *last = (uint8_t)(set ? *last | mask : *last & ~mask);
        out->bits_used = (out->bits_used + 1) % 8;
    }
}

static void write_number(buffer *out, const datum *item, const datum *owner) {
    const unsigned size = item->type->bits / 8;
    const bool big = is_big_endian(item->type, owner);
    for (unsigned i = 0; i < size; i++)
        add_byte(out, (uint8_t)((uint64_t)item->number >> 8 * (big ? size - 1 - i : i)));
}

/* The size that the data has to be padded to, or SIZE_MAX. */
static size_t room_of(scope at, const member *field) {
    if (field->size.kind != RULE_FORMULA || (field->size.governor && !field->size.shared))
        return SIZE_MAX;
    const uint64_t room = (uint64_t)number_of(at, field->size.formula);
    return room < MAX_ROOM ? (size_t)room : 0;
}

static void write_string(scope at, const member *field, const datum *item, buffer *out) {
    buffer_append(out, buffer_text(&item->bytes), item->bytes.size);
    if (!is_framed(field) || field->includes || field->leaves_terminator)
        return;
    const size_t room = room_of(at, field);
    const bool terminated = field->terminator != NO_BYTE;
    if (terminated && out->size < room && !(field->size.governor && noise_of(item, 0, 3)))
        add_byte(out, (unsigned)field->terminator);
    while (room != SIZE_MAX && out->size < room)
        add_byte(out, terminated && item->noise   ? noise_of(item, out->size, 256)
                      : field->padding == NO_BYTE ? 0
                                                  : (unsigned)field->padding);
}

static void undo_process(scope at, const member *field, const datum *item, buffer *data) {
    if (field->process >= PROCESS_ZLIB) {
        z_stream packer = {.next_in = (Bytef *)buffer_text(data), .avail_in = (uInt)data->size};
        if (deflateInit2(&packer, item->noise ? (int)noise_of(item, 0, 10) : Z_DEFAULT_COMPRESSION,
                         Z_DEFLATED, window_bits(field), 8, Z_DEFAULT_STRATEGY) != Z_OK)
            abort();
        packer.avail_out = (uInt)deflateBound(&packer, data->size) + 64;
        char *packed = pool_alloc(data->memory, packer.avail_out);
        packer.next_out = (Bytef *)packed;
        if (deflate(&packer, Z_FINISH) != Z_STREAM_END || deflateEnd(&packer) != Z_OK)
            abort();
        data->size = 0;
        buffer_append(data, packed, packer.total_out);
    } else if (field->process != PROCESS_NONE) {
        const unsigned key = (unsigned)number_of(at, field->key);
        const unsigned left = field->process == PROCESS_ROR ? key : 8 - key;
        for (size_t i = 0; i < data->size; i++) {
            const unsigned byte = (uint8_t)data->data[i];
            data->data[i] =
                (char)(field->process == PROCESS_XOR ? byte ^ key
                                                     : byte << left | byte >> (8 - left));
        }
    }
}

static bool runs_to_end(const record *type) {
    EACH(const member, field, type->members)
        if (field->size.kind == RULE_TO_END || field->count.kind == RULE_TO_END)
            return true;
    return false;
}

static void write_object(writer *self, datum *object, stream *out);

static void write_child(writer *self, scope at, datum *item, stream *out) {
    pass_argument(at, item);
    write_object(self, item, out);
    const datum *parameter = item->type->argument.kind ? item->slots[0].items.items[0] : NULL;
    if (parameter && parameter->settled_in)
        settle(self, at, &item->type->argument, (size_t)parameter->number);
}

/* Gives the members whose value is known in advance that value. */
static void fill_in(scope at, const member *field, datum *item, size_t position) {
    if (field->fill == FILL_CONSTANT && field->formula)
        item->number = field->formula->number;
    else if (field->fill == FILL_CONSTANT || field->fill == FILL_ALIGNMENT || field->radix)
        item->bytes = (buffer){.memory = item->bytes.memory};
    if (field->constant)
        buffer_append(&item->bytes, field->constant, (size_t)field->size.formula->number);
    if (field->radix)
        buffer_format(&item->bytes, field->radix == 8 ? "%0*o" : "%0*x", DIGITS,
                      (unsigned)item->number);
    if (field->fill != FILL_ALIGNMENT)
        return;
    const size_t room = field->size.formula ? room_of(at, field) : (4 - position % 4) % 4;
    while (item->bytes.size < room)
        add_byte(&item->bytes, noise_of(item, 9, 2) ? 0xff : noise_of(item, item->bytes.size, 256));
}

/* Noise makes it longer than it need be. */
static void write_varint(buffer *out, const datum *item, bool big) {
    const uint64_t number = (uint64_t)item->number;
    unsigned size = 1 + noise_of(item, 1, 3);
    while (size < 10 && number >> 7 * size != 0)
        size++;
    for (unsigned i = 0; i < size; i++)
        add_byte(out, (number >> 7 * (big ? size - 1 - i : i) & 127) | (i + 1 < size ? 128 : 0));
}

static void write_item(writer *self, scope at, const member *field, datum *item, stream *out) {
    /* A writer may refuse a wrong constant, and need not make anything of a zeroed item. */
    self->in->failed |= item->blank || (item->forced && field->fill == FILL_CONSTANT);
    self->in->failed |= !is_same_type(item->type, selected_case(at, field));
    fill_in(at, field, item, out->bytes.size);
    if (item->type->is == FORM_BITS) {
        /* It may refuse a value that does not fit, too, although it could have replaced it. */
        self->in->failed |=
            item->forced && item->type->bits < 64 && (uint64_t)item->number >> item->type->bits;
        write_bits(out, item, at.object->record->little_bits);
        return;
    }
    out->bits_used = 0;
    if (item->record && field->size.kind == RULE_NONE) {
        write_child(self, at, item, out);
    } else if (item->record || is_string(item->type)) {
        stream *inner = new_stream(self);
        if (item->record) {
            const size_t room = room_of(at, field);
            write_child(self, at, item, inner);
            if (room == SIZE_MAX && !runs_to_end(item->record))
                add_noise(item, &inner->bytes);
            while (room != SIZE_MAX && inner->bytes.size < room && !runs_to_end(item->record))
                add_byte(&inner->bytes, noise_of(item, inner->bytes.size, 256));
        } else {
            write_string(at, field, item, &inner->bytes);
        }
        undo_process(at, field, item, &inner->bytes);
        settle(self, at, &field->size, inner->bytes.size);
        /* Records that share a size are padded to the largest. */
        datum *length =
            item->record && field->size.shared ? locate(at, field->size.governor) : NULL;
        if (length)
            length->settled_in = 0;
        buffer_append(&out->bytes, buffer_text(&inner->bytes), inner->bytes.size);
    } else if (field->varint) {
        write_varint(&out->bytes, item, is_big_endian(item->type, at.object));
    } else if (item->type->is != FORM_NOTHING) {
        write_number(&out->bytes, item, at.object);
    }
}

static void write_slot(writer *self, scope at, const member *field, slot *place, stream *out) {
    if (field->gated) {
        place->present = !is_empty(field, place);
        if (!place->present)
            settle(self, at, is_repeated(field) ? &field->count : &field->size, 0);
    }
    self->in->failed |= !field->gated && place->present != is_called_for(at, field);
    place->start = out->bytes.size;
    for (; place->present && at.index < place->items.count && !self->in->failed; at.index++) {
        datum *item = place->items.items[at.index];
        item->start = out->bytes.size;
        write_item(self, at, field, item, out);
        item->end = out->bytes.size;
    }
    place->end = out->bytes.size;
    if (place->present)
        settle(self, at, &field->count, place->items.count);
}

/* Where the area has these bytes already, or else its end. */
static size_t find_run(const buffer *runs, const buffer *run) {
    for (size_t at = 0; run->size > 0 && at + run->size <= runs->size; at++)
        if (memcmp(runs->data + at, run->data, run->size) == 0)
            return at;
    return runs->size;
}

static bool can_start(const writer *self, scope at, const member *field, size_t start) {
    const size_t position = self->area_start + start;
    return (!field->alignment || position % field->alignment == 0) &&
           solve(at, &field->position, (int64_t)position);
}

static void write_positioned(writer *self, scope at, const member *field, slot *place) {
    stream *run = new_stream(self);
    write_slot(self, at, field, place, run);
    datum *governor = place->present ? locate(at, field->position.governor) : NULL;
    self->in->failed |= !governor && run->bytes.size > 0;
    if (!governor)
        return;
    const int64_t before = governor->number;
    const bool shares = field->place == PLACE_MOVABLE && noise_of(governor, 3, 2);
    size_t start = shares ? find_run(&self->area, &run->bytes) : self->area.size;
    if (start == self->area.size || !can_start(self, at, field, start)) {
        add_noise(governor, &self->area);
        for (int i = 0; i < MAX_ALIGNMENT && !can_start(self, at, field, self->area.size); i++)
            add_byte(&self->area, 0);
        start = self->area.size;
        buffer_append(&self->area, buffer_text(&run->bytes), run->bytes.size);
    }
    governor->number = before;
    settle(self, at, &field->position, self->area_start + start);
}

static void write_object(writer *self, datum *object, stream *out) {
    const scope at = {self->in, object, 0};
    object->stream = &out->bytes;
    EACH(const member, field, object->record->members) {
        slot *place = &object->slots[field->index];
        if (field->place == PLACE_SEQ)
            write_slot(self, at, field, place, out);
        else if (is_positioned(field) && field->fill != FILL_OVERLAP)
            write_positioned(self, at, field, place);
    }
    EACH(const member, field, object->record->members) {
        const slot *place = &object->slots[field->index];
        /* Noise leaves half of them stale. */
        EACH(datum, item, place->items)
            if (field->fill == FILL_WRITTEN && !self->in->failed && !noise_of(item, 0, 2))
                set_number(self, item,
                           number_of((scope){self->in, object, item_index}, field->formula));
    }
}

static buffer write_pass(writer *self, datum *root) {
    const design *whole = self->in->whole;
    stream *out = new_stream(self);
    self->area = (buffer){.memory = self->in->memory};
    write_object(self, root, out);
    if (whole->area == AREA_REST) {
        self->changed |= self->area_start != out->bytes.size;
        self->area_start = out->bytes.size;
        buffer_append(&out->bytes, buffer_text(&self->area), self->area.size);
    } else if (!runs_to_end(whole->root)) {
        add_noise(root, &out->bytes);
    }
    const slot *pool_slot = whole->area == AREA_POOL ? &root->slots[whole->pool->index] : NULL;
    if (pool_slot) {
        buffer *kept = &pool_slot->items.items[0]->bytes;
        self->changed |= kept->size != self->area.size ||
                         memcmp(buffer_text(kept), buffer_text(&self->area), kept->size) != 0;
        *kept = self->area;
    }
    return out->bytes;
}

sample write_model(world *in, datum *root) {
    writer self = {in, .changed = true};
    buffer *file = POOL_NEW(in->memory, buffer);
    in->failed = false;
    while (self.changed && !in->failed && self.pass++ < MAX_PASSES) {
        self.changed = false;
        *file = write_pass(&self, root);
    }
    datum *read = self.changed || in->failed ? NULL : read_model(in, file);
    return (sample){read && !difference(in->memory, read, root, LIKE_EXACTLY) ? read : NULL, *file};
}
