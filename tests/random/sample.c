/* Invents values for a random schema, and lays out their bytes as it goes. */
#include "model.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct sampler {
    dice luck;
    pool *memory;
    bool tidy, wide;
    buffer area; /* movable data */
    size_t area_start;
} sampler;

typedef struct stream {
    buffer bytes;
    unsigned bits_used; /* of the last byte; 0 when it is whole */
} stream;

/* Where an item goes, and what is already settled about it. */
typedef struct spot {
    const member *field;
    datum *owner;
    stream *out;
    size_t size;  /* or ANY_SIZE */
    bool is_last; /* of a `repeat: until` */
} spot;

#define ANY_SIZE SIZE_MAX

static int64_t number_of(sampler *self, const formula *node, const datum *object) {
    return evaluate(self->memory, node, object, &self->wide).number;
}

static void add_byte(buffer *out, unsigned byte) {
    buffer_append(out, &(char){(char)byte}, 1);
}

static void add_noise(sampler *self, buffer *out) {
    for (unsigned left = self->tidy ? 0 : below(&self->luck, 3); left > 0; left--)
        add_byte(out, below(&self->luck, 256));
}

static bool is_big_endian(const item_type *type, const datum *owner) {
    if (*type->order)
        return *type->order == 'b';
    return owner->record->order_from_parameter ? owner->slots[0].items.items[0]->number % 2
                                               : owner->record->big_endian;
}

static void store_number(char *at, const datum *item, const datum *owner) {
    const unsigned size = item->type->bits / 8;
    for (unsigned i = 0; i < size; i++)
        at[is_big_endian(item->type, owner) ? size - 1 - i : i] =
            (char)((uint64_t)item->number >> 8 * i);
}

static void add_bit_field(sampler *self, stream *out, const datum *item, bool little) {
    const unsigned bits = item->type->bits;
    for (unsigned i = 0; i < bits; i++) {
        if (out->bits_used == 0)
            add_byte(&out->bytes, self->tidy ? 0 : below(&self->luck, 256));
        const unsigned mask = little ? 1U << out->bits_used : 0x80U >> out->bits_used;
        uint8_t *last = (uint8_t *)out->bytes.data + out->bytes.size - 1;
        const bool set = (uint64_t)item->number >> (little ? i : bits - 1 - i) & 1;
        *last = (uint8_t)(set ? *last | mask : *last & ~mask);
        out->bits_used = (out->bits_used + 1) % 8;
    }
}

/* Sets a field that came earlier in the same stream. */
static void settle(const member *field, datum *owner, stream *out, size_t number) {
    const slot *place = &owner->slots[field->index];
    place->items.items[0]->number = (int64_t)number;
    assert(out->bytes.data);
    store_number(out->bytes.data + place->start, place->items.items[0], owner);
}

static int64_t invent_number(sampler *self, const spot *at, const spot *list,
                             const item_type *type) {
    const member *field = at->field;
    if (field->fill == FILL_MEASURE)
        return 0;
    if (field->fill != FILL_FREE && (self->tidy || one_in(&self->luck, 2))) {
        const slot *about = &at->owner->slots[field->other->index];
        const uInt size = (uInt)(about->end - about->start);
        const Bytef *data = (const Bytef *)at->out->bytes.data + about->start;
        return field->fill == FILL_SIZEOF ? size : (int64_t)crc32(0, data, size);
    }
    if (field->limit)
        return below(&self->luck, field->limit);
    const int64_t number = roll_integer(&self->luck, type->bits, type->is == FORM_SIGNED);
    if (!list || list->field->count.kind != RULE_UNTIL)
        return number;
    const int64_t mark = list->field->count.mark;
    return list->is_last ? mark : number == mark ? 1 : number;
}

static void invent_content(sampler *self, const member *field, size_t size, datum *item) {
    const bool is_text = item->type->is == FORM_TEXT;
    const char *text = "";
    while (item->bytes.size < size) {
        if (!*text)
            text = awkward_text(&self->luck, field->ascii);
        const int byte = is_text ? (uint8_t)*text++ : (int)roll_integer(&self->luck, 8, false);
        const bool is_mark = byte == field->terminator || byte == field->padding;
        add_byte(&item->bytes, is_mark ? 'm' : (unsigned)byte);
    }
}

static void invent_string(sampler *self, const spot *at, datum *item, buffer *out) {
    const member *field = at->field;
    const bool has_room = at->size != ANY_SIZE;
    const bool framed = field->terminator != NO_BYTE || field->padding != NO_BYTE;
    if (field->fill == FILL_CONSTANT)
        buffer_append(&item->bytes, field->constant, at->size);
    else if (field->fill == FILL_POOL)
        item->bytes = self->area;
    else if (has_room && !framed)
        invent_content(self, field, at->size, item);
    else
        invent_content(self, field, below(&self->luck, has_room ? at->size + 1 : 12), item);
    buffer_append(out, buffer_text(&item->bytes), item->bytes.size);
    if (field->terminator != NO_BYTE && out->size < at->size && !field->leaves_terminator)
        add_byte(out, (unsigned)field->terminator);
    if (field->includes)
        add_byte(&item->bytes, (unsigned)field->terminator);
    /* Kaitai's JavaScript steps over one byte too many after an included terminator. */
    self->wide |= field->includes;
    const bool noisy = !self->tidy && field->terminator != NO_BYTE;
    while (has_room && out->size < at->size)
        add_byte(out, noisy                       ? below(&self->luck, 256)
                      : field->padding == NO_BYTE ? 0
                                                  : (unsigned)field->padding);
}

static void undo_process(sampler *self, const spot *at, buffer *data) {
    const process kind = at->field->process;
    if (kind == PROCESS_ZLIB) {
        uLongf size = compressBound(data->size);
        char *packed = pool_alloc(self->memory, size);
        if (compress2((Bytef *)packed, &size, (const Bytef *)buffer_text(data), data->size,
                      self->tidy ? Z_DEFAULT_COMPRESSION : (int)below(&self->luck, 10)) != Z_OK)
            abort();
        data->size = 0;
        buffer_append(data, packed, size);
    } else if (kind != PROCESS_NONE) {
        const unsigned key = (unsigned)number_of(self, at->field->key, at->owner);
        const unsigned left = kind == PROCESS_ROR ? key : 8 - key;
        for (size_t i = 0; i < data->size; i++) {
            const unsigned byte = (uint8_t)data->data[i];
            data->data[i] =
                (char)(kind == PROCESS_XOR ? byte ^ key : byte << left | byte >> (8 - left));
        }
    }
}

static void invent_object(sampler *self, datum *object, stream *out, const spot *list);

static bool runs_to_end(const datum *object) {
    EACH(const member, field, object->record->members)
        if (field->size.kind == RULE_TO_END || field->count.kind == RULE_TO_END)
            return true;
    return false;
}

static void invent_child(sampler *self, const spot *at, datum *item, stream *out) {
    const record *type = item->record = item->type->record;
    item->parent = at->owner;
    item->root = at->owner->root;
    item->slots = pool_alloc(self->memory, type->members.count * sizeof(slot));
    if (item->type->argument) {
        datum *argument = POOL_NEW(self->memory, datum);
        argument->number = number_of(self, item->type->argument, at->owner);
        PUSH(self->memory, item->slots[0].items, argument);
    }
    invent_object(self, item, out, at);
    if (at->field->size.kind != RULE_NONE && !runs_to_end(item))
        add_noise(self, &out->bytes);
}

/* `list` is the spot of the repeated field that this item's value may end. */
static datum *invent_item(sampler *self, const spot *at, const spot *list) {
    const member *field = at->field;
    datum *item = POOL_NEW(self->memory, datum);
    item->bytes.memory = self->memory;
    item->type = &field->cases[field->selector ? number_of(self, field->selector, at->owner) : 0];
    stream inner = {.bytes = {.memory = self->memory}};
    switch (item->type->is) {
    case FORM_NOTHING: break;
    case FORM_RECORD: invent_child(self, at, item, &inner); break;
    case FORM_BYTES:
    case FORM_TEXT: invent_string(self, at, item, &inner.bytes); break;
    case FORM_BITS:
        item->number = invent_number(self, at, list, item->type);
        add_bit_field(self, at->out, item, at->owner->record->little_bits);
        return item;
    default:
        item->number = invent_number(self, at, list, item->type);
        char stored[sizeof item->number];
        store_number(stored, item, at->owner);
        buffer_append(&inner.bytes, stored, item->type->bits / 8);
    }
    undo_process(self, at, &inner.bytes);
    buffer_append(&at->out->bytes, buffer_text(&inner.bytes), inner.bytes.size);
    at->out->bits_used = 0;
    return item;
}

static size_t amount_of(sampler *self, const rule *amount, const datum *owner, size_t otherwise) {
    return amount->kind == RULE_FORMULA ? (size_t)number_of(self, amount->formula, owner)
                                        : otherwise;
}

/* `seq` is the owner's stream, and `out` is where the items go. */
static void invent_slot(sampler *self, const member *field, datum *owner, stream *seq, stream *out,
                        const spot *list) {
    slot *place = &owner->slots[field->index];
    size_t count = is_repeated(field) ? below(&self->luck, 4) : 1;
    count = amount_of(self, &field->count, owner, count + (field->count.kind == RULE_UNTIL));
    size_t size = ANY_SIZE;
    if (field->size.kind == RULE_MEASURED && (is_repeated(field) || field->size.times > 1))
        size = below(&self->luck, 5) * field->size.times;
    if (field->size.kind == RULE_ALIGNING)
        size = (4 - out->bytes.size % 4) % 4;
    spot at = {field, owner, out, amount_of(self, &field->size, owner, size), false};
    place->present = true;
    place->start = out->bytes.size;
    for (size_t i = 0; i < count; i++) {
        at.is_last = i == count - 1;
        if (field->size.kind == RULE_BY_INDEX)
            at.size = (i + (size_t)number_of(self, field->size.formula, owner)) % 4;
        datum *item = invent_item(self, &at, list ? list : &at);
        PUSH(self->memory, place->items, item);
    }
    place->end = out->bytes.size;
    if (field->count.kind == RULE_MEASURED)
        settle(field->count.measure, owner, seq, count + field->count.bias);
    if (field->size.kind == RULE_MEASURED && count > 0)
        settle(field->size.measure, owner, seq,
               (place->end - place->start) / count / field->size.times + field->size.bias);
}

static void invent_movable(sampler *self, const member *field, datum *owner, stream *seq) {
    stream run = {.bytes = {.memory = self->memory}};
    invent_slot(self, field, owner, seq, &run, NULL);
    add_noise(self, &self->area);
    settle(field->other, owner, seq, self->area_start + self->area.size);
    buffer_append(&self->area, buffer_text(&run.bytes), run.bytes.size);
}

static void invent_object(sampler *self, datum *object, stream *out, const spot *list) {
    EACH(const member, field, object->record->members) {
        if (field->place == PLACE_MOVABLE)
            invent_movable(self, field, object, out);
        if (field->place != PLACE_SEQ ||
            (field->condition && !number_of(self, field->condition, object)))
            continue;
        invent_slot(self, field, object, out, out, list);
        list = NULL;
    }
}

static sample invent_file(sampler *self, const design *whole) {
    datum *root = POOL_NEW(self->memory, datum);
    *root = (datum){.record = whole->root, .root = root};
    root->slots = pool_alloc(self->memory, whole->root->members.count * sizeof(slot));
    stream out = {.bytes = {.memory = self->memory}};
    invent_object(self, root, &out, NULL);
    if (whole->area != AREA_REST && !runs_to_end(root))
        add_noise(self, &out.bytes);
    return (sample){root, out.bytes};
}

sample invent_sample(dice *luck, const design *whole, bool tidy, bool *wide) {
    sampler self = {
        {luck->memory, roll(luck), false}, luck->memory, tidy, .area = {.memory = luck->memory}};
    /* Offsets into the end of the file depend on the size of the seq, which a dry run finds. */
    sampler dry_run = self;
    if (whole->area == AREA_REST)
        self.area_start = invent_file(&dry_run, whole).file.size;
    sample made = invent_file(&self, whole);
    if (whole->area == AREA_REST)
        buffer_append(&made.file, buffer_text(&self.area), self.area.size);
    *wide = self.wide;
    return made;
}
