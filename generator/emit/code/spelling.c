/* Spells types, members and literals in C. */
#include "emit/code/spelling.h"

#include "emit/code/code.h"

#include <inttypes.h>
#include <string.h>

bool is_bool(const field *member, const storage *store) {
    return store->kind == STORE_BITS && store->bits == 1 && !member->enumeration;
}

static const char *storage_type(pool *memory, const field *member, const storage *store) {
    switch (store->kind) {
    case STORE_FLOAT: return store->bits == 32 ? "float" : "double";
    case STORE_BYTES: return "bw_bytes";
    case STORE_STRING: return "bw_str";
    case STORE_OPAQUE: return "bw_opaque";
    case STORE_USER: return store->type->plan->c_type;
    default:
        return is_bool(member, store)
                   ? "bool"
                   : pool_format(memory, "%sint%u_t", store->kind == STORE_SIGNED ? "" : "u",
                                 8 * plan_width(store));
    }
}

const char *pointer_to(pool *memory, const char *c_type) {
    return pool_format(memory, "%s%s*", c_type, c_type[strlen(c_type) - 1] == '*' ? "" : " ");
}

const char *case_type(pool *memory, const field *member, size_t index) {
    const char *held = storage_type(memory, member, member->cases.items[index]);
    return member->plan->cases[index].indirect ? pointer_to(memory, held) : held;
}

const char *item_type(pool *memory, const field *member) {
    if (member->plan->is_area)
        return "bw_area";
    if (member->plan->is_union)
        return member->plan->union_type;
    const storage widest = plan_widest(member);
    return member->selector ? storage_type(memory, member, &widest) : case_type(memory, member, 0);
}

const char *member_type(pool *memory, const field *member) {
    if (member->kind == FIELD_PARAMETER)
        return value_c_type(memory, member->value_type);
    return member->plan->held == HELD_LIST ? member->plan->list_type : item_type(memory, member);
}

const char *value_c_type(pool *memory, value_type held) {
    switch (held.kind) {
    case VALUE_BOOL: return "bool";
    case VALUE_INT:
    case VALUE_ENUM: return held.is_unsigned ? "uint64_t" : "int64_t";
    case VALUE_FLOAT: return "double";
    case VALUE_STRING: return "bw_str";
    case VALUE_BYTES: return "bw_bytes";
    case VALUE_OBJECT: return pointer_to(memory, held.type->plan->c_type);
    case VALUE_ARRAY: return "bw_array";
    case VALUE_STREAM: return "bw_io *";
    default: return "bw_any";
    }
}

bool is_held_as_struct(value_type held) {
    return held.kind == VALUE_STRING || held.kind == VALUE_BYTES || held.kind == VALUE_ARRAY ||
           held.kind == VALUE_ANY;
}

const char *result_type(pool *memory, const field *instance) {
    if (instance->kind == FIELD_VALUE)
        return value_c_type(memory, instance->value_type);
    const char *held = member_type(memory, instance);
    return held[strlen(held) - 1] == '*' ? held : pointer_to(memory, held);
}

const char *address_of(pool *memory, const char *place) {
    const size_t size = strlen(place);
    if (strncmp(place, "(*", 2) == 0 && strchr(place, ')') == place + size - 1)
        return pool_copy(memory, place + 2, size - 3);
    return pool_format(memory, "&%s", place);
}

const char *member_of(pool *memory, const char *pointer, const char *name) {
    return pointer[0] == '&' ? pool_format(memory, "%s.%s", pointer + 1, name)
                             : pool_format(memory, "%s->%s", pointer, name);
}

const char *case_place(pool *memory, const field *member, size_t index, const char *item) {
    if (!member->plan->is_union)
        return item;
    return member_of(memory, address_of(memory, item), member->plan->cases[index].member);
}

const char *case_pointer(pool *memory, const field *member, size_t index, const char *item) {
    const char *place = case_place(memory, member, index, item);
    return member->plan->cases[index].indirect ? place : address_of(memory, place);
}

const char *own_place(pool *memory, const field *member) {
    return member->inlined ? "(*self)" : member_of(memory, "self", member->plan->member);
}

const char *integer_literal(pool *memory, uint64_t bits, bool is_signed) {
    if (!is_signed && bits > INT64_MAX)
        return pool_format(memory, "UINT64_C(0x%" PRIx64 ")", bits);
    if (bits == (uint64_t)INT64_MIN)
        return "INT64_MIN";
    const bool negative = bits > INT64_MAX;
    const uint64_t size = negative ? 0 - bits : bits;
    const bool round = size >= 0xff && ((size & (size + 1)) == 0 || size > 0xffffff);
    const char *digits = pool_format(memory, round ? "0x%" PRIx64 : "%" PRIu64, size);
    return pool_format(memory, size > INT32_MAX ? "%sINT64_C(%s)" : "%s%s", negative ? "-" : "",
                       digits);
}

const char *label_literal(pool *memory, const label *entry) {
    return plan_name_of(memory, entry->owner->owner->schema, entry);
}

const char *quoted(pool *memory, const char *text) {
    return text ? c_string(memory, text, strlen(text)) : "NULL";
}

const char *quoted_source(pool *memory, const expression *node) {
    enum { LONGEST = 100 };
    buffer line = {.memory = memory};
    const char *at = node->source ? node->source : "its expression";
    for (; *at && (line.size < LONGEST || (*at & 0xc0) == 0x80); at++) {
        const bool blank = (unsigned char)*at <= ' ' || *at == 0x7f;
        if (!blank || (line.size > 0 && (unsigned char)at[1] > ' '))
            buffer_append(&line, blank ? " " : at, 1);
    }
    buffer_add(&line, *at ? "..." : "");
    return quoted(memory, buffer_text(&line));
}

const char *default_literal(pool *memory, const field *member) {
    const expression *given = member->fallback;
    const storage widest = plan_widest(member);
    if (given->kind == EXPR_STRING || given->kind == EXPR_BYTES)
        return pool_format(memory, "{%s%s, %zu}",
                           widest.kind == STORE_BYTES ? "(const uint8_t *)" : "",
                           c_string(memory, given->text, given->size), given->size);
    if (!is_number(&widest) || member->plan->is_union || given->kind == EXPR_ARRAY)
        return "{0}";
    if (given->kind == EXPR_LABEL)
        return pool_format(memory, "{%s}", label_literal(memory, given->label));
    const char *number = given->kind == EXPR_FLOAT
                             ? pool_format(memory, "%.17g", given->real)
                             : integer_literal(memory, given->integer, !given->type.is_unsigned);
    if (given->kind == EXPR_FLOAT && !strpbrk(number, ".e"))
        number = pool_format(memory, "%s.0", number);
    return widest.kind == STORE_FLOAT
               ? pool_format(memory, "{(%s)%s}", item_type(memory, member), number)
               : pool_format(memory, "{%s}", number);
}
