/* Works out what an expression gives. Its makers see to it that no step overflows in a valid file.
 */
#include "values.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

static int64_t floor_divide(int64_t a, int64_t b) {
    return b > 0 ? a / b - (a % b < 0) : 0;
}

static int64_t apply(operation op, int64_t a, int64_t b) {
    switch (op) {
    case OP_OR: return a || b;
    case OP_AND: return a && b;
    case OP_EQUAL: return a == b;
    case OP_UNEQUAL: return a != b;
    case OP_LESS: return a < b;
    case OP_AT_LEAST: return a >= b;
    case OP_BIT_OR: return a | b;
    case OP_BIT_XOR: return a ^ b;
    case OP_BIT_AND: return a & b;
    case OP_LEFT: return (int64_t)((uint64_t)a << b);
    case OP_RIGHT: return floor_divide(a, (int64_t)1 << b);
    case OP_ADD: return (int64_t)((uint64_t)a + (uint64_t)b);
    case OP_SUBTRACT: return (int64_t)((uint64_t)a - (uint64_t)b);
    case OP_MULTIPLY: return (int64_t)((uint64_t)a * (uint64_t)b);
    case OP_DIVIDE: return floor_divide(a, b);
    case OP_MODULO: return b > 0 ? (a % b + b) % b : 0;
    case OP_HALVE: return a / 2;
    case OP_NOT: return !a;
    case OP_NEGATE: return apply(OP_SUBTRACT, 0, a);
    case OP_INVERT: return ~a;
    default: return a;
    }
}

static datum apply_to_text(pool *memory, operation op, const datum *a, const datum *b) {
    datum result = {.bytes = {.memory = memory}};
    const buffer *first = &a->bytes, *second = &b->bytes;
    if (op == OP_ADD) {
        buffer_append(&result.bytes, buffer_text(first), first->size);
        buffer_append(&result.bytes, buffer_text(second), second->size);
        return result;
    }
    const size_t common = first->size < second->size ? first->size : second->size;
    const int order = memcmp(buffer_text(first), buffer_text(second), common);
    result.number = apply(op, order ? order : (int64_t)first->size - (int64_t)second->size, 0);
    return result;
}

static int64_t summarize(operation op, const slot *list) {
    int64_t result = op == OP_COUNT ? (int64_t)list->items.count : 0;
    EACH(const datum, item, list->items)
        if (op == OP_LAST || (op == OP_MAX && item->number > result))
            result = item->number;
    return result;
}

/* The slot of a member. An absent one is empty. */
static const slot *slot_of(scope at, const formula *node) {
    static const slot absent;
    const datum *owner = locate(at, node->a);
    const slot *place = owner && owner->slots ? &owner->slots[node->named->index] : &absent;
    at.in->failed |= place == &absent;
    at.in->wide |= !place->present;
    return place->present ? place : &absent;
}

datum *locate(scope at, const formula *path) {
    if (path->op == OP_SELF || path->op == OP_ROOT)
        return path->op == OP_SELF ? at.object : at.object->root;
    if (path->op == OP_PARENT)
        return locate(at, path->a)->parent;
    const slot *place = slot_of(at, path->op == OP_ITEM ? path->a : path);
    const uint64_t index = path->op == OP_ITEM ? (uint64_t)number_of(at, path->b) : 0;
    datum *item = index < place->items.count ? place->items.items[index] : NULL;
    at.in->failed |= !item && path->op == OP_ITEM;
    at.in->wide |= item && item->type->is == FORM_NOTHING;
    return item && item->type->is != FORM_NOTHING ? item : NULL;
}

static uint64_t sum_of(algorithm kind, const uint8_t *bytes, size_t size) {
    if (kind == SUM_CRC32 || kind == SUM_ADLER)
        return kind == SUM_CRC32 ? crc32(0, bytes, (uInt)size) : adler32(1, bytes, (uInt)size);
    uint64_t sum = kind == SUM_MODBUS ? 0xffff : 0;
    for (size_t i = 0; i < size; i++) {
        if (kind != SUM_MODBUS) {
            sum += (uint64_t)bytes[i] << (kind == SUM_INTERNET && i % 2 == 0 ? 8 : 0);
            continue;
        }
        sum ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            sum = sum >> 1 ^ (sum & 1 ? 0xa001 : 0);
    }
    if (kind == SUM_INTERNET)
        return sum == 0 ? 0xffff : 0xffff - ((sum - 1) % 0xffff + 1);
    return kind == SUM_BYTES ? sum & 0xff : sum;
}

/* A byte that bit fields share belongs to the first of them. */
static int64_t checksum(scope at, const formula *node) {
    buffer covered = {.memory = at.in->memory};
    for (const formula *fields = node; fields; fields = fields->a) {
        const slot *place = &at.object->slots[fields->named->index];
        const size_t size = place->end - place->start;
        buffer_append(&covered, buffer_text(at.object->stream) + place->start, size);
        if (fields->b && size > 0)
            memset(covered.data + covered.size - size, 0, size);
    }
    return (int64_t)sum_of((algorithm)node->number, (const uint8_t *)buffer_text(&covered),
                           covered.size);
}

static int64_t total_of(summary kind, const slot *list) {
    int64_t total = 0;
    EACH(const datum, item, list->items) {
        const int64_t term = (item->number % 7 + 7) % 7;
        if (kind == TOTAL_SUM)
            total += term;
        else if (item_index == 0 || (term < total) == (kind == TOTAL_LEAST))
            total = term;
    }
    return total;
}

/* Of a field, or of its item `b`, which has to be there. */
static int64_t span_of(scope at, const formula *node) {
    const slot *place = &at.object->slots[node->named->index];
    const datum *item = node->b ? place->items.items[number_of(at, node->b)] : NULL;
    const size_t start = item ? item->start : place->start, end = item ? item->end : place->end;
    return (int64_t)(node->op == OP_OFFSET ? start : end - start);
}

/* Gives a term that needs no operand's value, or returns false. */
static bool look_up(scope at, const formula *node, int64_t *number) {
    switch (node->op) {
    case OP_COUNT:
    case OP_LAST:
    case OP_MAX: *number = summarize(node->op, slot_of(at, node->a)); return true;
    case OP_INDEX: *number = (int64_t)at.index; return true;
    case OP_FILE_SIZE: *number = (int64_t)at.object->root->stream->size; return true;
    case OP_OFFSET:
    case OP_SIZEOF: *number = span_of(at, node); return true;
    case OP_CHECKSUM: *number = checksum(at, node); return true;
    case OP_TOTAL: *number = total_of((summary)node->number, slot_of(at, node->a)); return true;
    default: return false;
    }
}

static datum step(scope at, const formula *node) {
    pool *memory = at.in->memory;
    datum result = {.bytes = {.memory = memory}};
    if (node->op == OP_MEMBER && node->named->place == PLACE_VALUE) {
        at.object = locate(at, node->a);
        at.in->failed |= !at.object;
        return at.object ? evaluate(at, node->named->formula) : result;
    }
    if (node->op == OP_MEMBER || node->op == OP_ITEM) {
        const datum *item = locate(at, node);
        return item ? *item : result;
    }
    if (node->op == OP_CHOOSE)
        return evaluate(at, number_of(at, node->c) ? node->a : node->b);
    if (look_up(at, node, &result.number))
        return result;
    const datum a = node->a ? evaluate(at, node->a) : result;
    const datum b = node->b ? evaluate(at, node->b) : result;
    switch (node->op) {
    case OP_LITERAL:
        result.number = node->number;
        if (node->text)
            buffer_add(&result.bytes, node->text);
        return result;
    case OP_LENGTH: result.number = (int64_t)a.bytes.size; return result;
    case OP_DECIMAL: buffer_format(&result.bytes, "%" PRId64, a.number); return result;
    case OP_MIDDLE: buffer_append(&result.bytes, buffer_text(&a.bytes) + 1, 3); return result;
    case OP_REVERSE:
        for (size_t i = a.bytes.size; i > 0; i--)
            buffer_append(&result.bytes, &a.bytes.data[i - 1], 1);
        return result;
    default:
        if (node->b && node->b->yields == SORT_TEXT)
            return apply_to_text(memory, node->op, &a, &b);
        at.in->wide |= node->op == OP_RIGHT && a.number < 0;
        result.number = apply(node->op, a.number, b.number);
        return result;
    }
}

datum evaluate(scope at, const formula *node) {
    const datum result = step(at, node);
    at.in->wide |= result.number < INT32_MIN || result.number > INT32_MAX ||
                   (result.number < 0 && node->bits == 64);
    return result;
}

int64_t number_of(scope at, const formula *node) {
    return evaluate(at, node).number;
}

bool is_called_for(scope at, const member *field) {
    return !field->condition || number_of(at, field->condition);
}

const item_type *selected_case(scope at, const member *field) {
    const uint64_t value = field->selector ? (uint64_t)number_of(at, field->selector) : 0;
    return &field->cases[value < CASE_COUNT ? value : CASE_COUNT];
}

bool is_big_endian(const item_type *type, const datum *owner) {
    if (*type->order)
        return *type->order == 'b';
    return owner->record->order_from_parameter ? owner->slots[0].items.items[0]->number % 2
                                               : owner->record->big_endian;
}

/* Gives the rule's members a number between them. */
static void spread(scope at, const rule *amount, datum *governor, int64_t number) {
    const member *named = amount->governor->named;
    const int64_t mask = named && named->width ? ((1 << named->width) - 1) << named->shift : 0;
    if (amount->low)
        locate(at, amount->low)->number = number % (1 << LOW_PART_BITS);
    governor->number = mask          ? (governor->number & ~mask) | (number << named->shift & mask)
                       : amount->low ? number >> LOW_PART_BITS
                                     : number;
}

/* Every formula that has a governor grows with it, so halving finds the least value that will do.
 */
bool solve(scope at, const rule *amount, int64_t wanted) {
    if (number_of(at, amount->formula) == wanted)
        return true;
    datum *governor = amount->governor ? locate(at, amount->governor) : NULL;
    if (!governor)
        return false;
    int64_t low = 0;
    const unsigned width = amount->governor->named ? amount->governor->named->width : 0;
    for (int64_t high = width ? (1 << width) - 1 : 1 << 20; low < high;) {
        const int64_t middle = (low + high) / 2;
        spread(at, amount, governor, middle);
        if (number_of(at, amount->formula) < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    spread(at, amount, governor, low);
    return number_of(at, amount->formula) == wanted;
}
