/* How the types of values relate to each other. */
#include "front/expression/typing.h"

bool is_number(value_type value) {
    return value.kind == VALUE_INT || value.kind == VALUE_FLOAT;
}

value_type combine_types(pool *memory, value_type a, value_type b) {
    if (a.kind == VALUE_ERROR || b.kind == VALUE_ERROR)
        return (value_type){.kind = VALUE_ERROR};
    if (a.kind != b.kind)
        return (value_type){.kind = is_number(a) && is_number(b) ? VALUE_FLOAT : VALUE_ANY};
    if (a.kind == VALUE_ARRAY)
        return array_of(memory, combine_types(memory, *a.element, *b.element));
    if (a.type != b.type || a.enumeration != b.enumeration)
        return (value_type){.kind = VALUE_ANY};
    a.may_be_negative |= b.may_be_negative;
    a.is_unsigned = (a.is_unsigned || b.is_unsigned) && !a.may_be_negative;
    return a;
}

bool is_assignable(value_type from, value_type to) {
    if (from.kind == VALUE_ERROR || to.kind == VALUE_ERROR || to.kind == VALUE_ANY)
        return true;
    if (from.kind != to.kind)
        return from.kind == VALUE_INT && to.kind == VALUE_FLOAT;
    if (from.kind == VALUE_ARRAY)
        return is_assignable(*from.element, *to.element);
    return from.type == to.type && from.enumeration == to.enumeration;
}

const char *describe_type(pool *memory, value_type value) {
    switch (value.kind) {
    case VALUE_BOOL: return "a boolean";
    case VALUE_INT: return "an integer";
    case VALUE_FLOAT: return "a float";
    case VALUE_STRING: return "a string";
    case VALUE_BYTES: return "a byte array";
    case VALUE_STREAM: return "a stream";
    case VALUE_ENUM:
        return pool_format(memory, "a value of the enum `%s`", value.enumeration->name.id);
    case VALUE_OBJECT: return pool_format(memory, "an object of type `%s`", value.type->name.id);
    case VALUE_ARRAY:
        return value.element->kind == VALUE_ARRAY
                   ? "an array of arrays"
                   : pool_format(memory, "an array (each item %s)",
                                 describe_type(memory, *value.element));
    default: return "a value of no one known type";
    }
}

void adapt_literal(pool *memory, expression *literal, value_type wanted) {
    if (wanted.kind != VALUE_ARRAY || literal->type.kind != VALUE_BYTES)
        return;
    if (literal->kind == EXPR_BYTES) {
        for (size_t i = 0; i < literal->size; i++)
            PUSH(memory, literal->operands,
                 expression_integer(memory, literal->where, (unsigned char)literal->text[i]));
        literal->kind = EXPR_ARRAY;
    }
    if (literal->kind == EXPR_ARRAY)
        literal->type =
            literal->operands.count ? array_of(memory, (value_type){.kind = VALUE_INT}) : wanted;
}
