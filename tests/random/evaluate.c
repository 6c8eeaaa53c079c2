/* Works out what an expression gives. Its makers see to it that no step overflows. */
#include "model.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

static int64_t floor_divide(int64_t a, int64_t b) {
    assert(b > 0);
    return a / b - (a % b < 0);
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
    case OP_LEFT: return a * ((int64_t)1 << b);
    case OP_RIGHT: return floor_divide(a, (int64_t)1 << b);
    case OP_ADD: return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_MULTIPLY: return a * b;
    case OP_DIVIDE: return floor_divide(a, b);
    case OP_MODULO: return a - floor_divide(a, b) * b;
    case OP_HALVE: return a / 2;
    case OP_NOT: return !a;
    case OP_NEGATE: return -a;
    case OP_INVERT: return ~a;
    default: return a;
    }
}

static datum apply_to_text(pool *memory, operation op, const datum *a, const datum *b) {
    datum result = {.bytes = {.memory = memory}};
    const char *first = buffer_text(&a->bytes);
    const char *second = buffer_text(&b->bytes);
    if (op == OP_ADD)
        buffer_format(&result.bytes, "%s%s", first, second);
    else
        result.number = apply(op, strcmp(first, second), 0);
    return result;
}

static int64_t summarize(operation op, const slot *list) {
    int64_t result = op == OP_COUNT ? (int64_t)list->items.count : 0;
    EACH(const datum, item, list->items)
        if (op == OP_LAST || (op == OP_MAX && item->number > result))
            result = item->number;
    return result;
}

/* The record that a path of members, `_parent` and `_root` leads to. */
static const datum *follow(const formula *path, const datum *object) {
    switch (path->op) {
    case OP_SELF: return object;
    case OP_ROOT: return object->root;
    case OP_PARENT: return follow(path->a, object)->parent;
    default: return follow(path->a, object)->slots[path->named->index].items.items[0];
    }
}

static datum step(pool *memory, const formula *node, const datum *object, bool *wide) {
    datum result = {.bytes = {.memory = memory}};
    if (node->op == OP_MEMBER && node->named->place == PLACE_VALUE)
        return evaluate(memory, node->named->formula, follow(node->a, object), wide);
    if (node->op == OP_MEMBER)
        return *follow(node, object);
    if (node->op >= OP_COUNT && node->op <= OP_MAX) {
        const datum *owner = follow(node->a->a, object);
        result.number = summarize(node->op, &owner->slots[node->a->named->index]);
        return result;
    }
    const datum a = node->a ? evaluate(memory, node->a, object, wide) : result;
    const datum b = node->b ? evaluate(memory, node->b, object, wide) : result;
    switch (node->op) {
    case OP_CHOOSE: return evaluate(memory, node->c, object, wide).number ? a : b;
    case OP_LITERAL:
        result.number = node->number;
        buffer_add(&result.bytes, node->text ? node->text : "");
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
        *wide |= node->op == OP_RIGHT && a.number < 0;
        result.number = apply(node->op, a.number, b.number);
        return result;
    }
}

datum evaluate(pool *memory, const formula *node, const datum *object, bool *wide) {
    const datum result = step(memory, node, object, wide);
    *wide |= result.number < INT32_MIN || result.number > INT32_MAX ||
             (result.number < 0 && node->bits == 64);
    return result;
}

datum instance_value(pool *memory, const member *instance, const datum *object, const buffer *file,
                     bool *wide) {
    datum result = evaluate(memory, instance->formula, object, wide);
    if (instance->place == PLACE_VIEW) {
        const int64_t position = apply(OP_MODULO, result.number, (int64_t)file->size - 1);
        const uint8_t *at = (const uint8_t *)file->data + position;
        result.number = at[0] << 8 | at[1];
    }
    return result;
}
