/* Spells expressions and types so that layout, spelling of numbers and renames make no difference.
 */
#include "compare/change_list.h"

#include <inttypes.h>
#include <string.h>

/* Both of a pair are spelt alike: by their two ids, in alphabetical order. */
static void add_name(buffer *out, const naming *name) {
    const char *own = name->id;
    const char *other = name->counterpart ? name->counterpart->id : own;
    const bool first = strcmp(own, other) < 0;
    buffer_format(out, " %s/%s", first ? own : other, first ? other : own);
}

static void add_value_type(buffer *out, value_type value) {
    buffer_format(out, " t%d%s", (int)value.kind, value.is_unsigned ? "u" : "");
    if (value.type)
        add_name(out, &value.type->name);
    if (value.enumeration)
        add_name(out, &value.enumeration->name);
    if (value.element)
        add_value_type(out, *value.element);
}

static void add_expression(buffer *out, const expression *subject) {
    if (subject->kind == EXPR_FIELD && subject->field->inlined) {
        add_expression(out, subject->operands.items[0]);
        return;
    }
    buffer_format(out, "(%d", (int)subject->kind);
    switch (subject->kind) {
    case EXPR_BOOL:
    case EXPR_INT: buffer_format(out, " %" PRIx64, subject->integer); break;
    case EXPR_FLOAT: buffer_format(out, " %a", subject->real); break;
    case EXPR_LABEL: buffer_format(out, " %" PRIx64, subject->label->value); break;
    case EXPR_FIELD: add_name(out, &subject->field->name); break;
    case EXPR_CAST: add_value_type(out, subject->type); break;
    case EXPR_CHECKSUM:
    case EXPR_TO_STRING: buffer_add(out, subject->text); break;
    case EXPR_STRING:
    case EXPR_BYTES:
        for (size_t i = 0; i < subject->size; i++)
            buffer_format(out, " %x", (unsigned char)subject->text[i]);
        break;
    default: break;
    }
    EACH(const expression, operand, subject->operands)
        add_expression(out, operand);
    buffer_add(out, ")");
}

const char *spell_expression(pool *memory, const expression *subject) {
    buffer out = {.memory = memory};
    if (subject)
        add_expression(&out, subject);
    return buffer_text(&out);
}

const char *spell_value_type(pool *memory, value_type value) {
    buffer out = {.memory = memory};
    add_value_type(&out, value);
    return buffer_text(&out);
}
