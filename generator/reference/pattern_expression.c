/* Translates schema expressions to ImHex's pattern language. */
#include "reference/pattern.h"

#include "reference/outline.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_NODES = 256 };

static const char *translate(pattern_scope *scope, const expression *value);

pattern_type *pattern_type_of(pattern *whole, const type *named) {
    const char *name =
        pool_format(whole->memory, "%s_t", outline_type_name(whole->memory, named, "__"));
    pattern_type *known = table_get(&whole->types, name);
    if (!known) {
        known = POOL_NEW(whole->memory, pattern_type);
        known->name = name;
        table_put(whole->memory, &whole->types, name, known);
    }
    return known;
}

const char *pattern_name(pool *memory, const char *id) {
    static const char reserved[] =
        " addressof as auto be bitfield bool break catch char char16 const continue double else "
        "enum false float fn for from if import in io_end io_start is le match namespace null out "
        "padding parent ref return s8 s16 s24 s32 s48 s64 s96 s128 signed sizeof str struct this "
        "true try typenameof u8 u16 u24 u32 u48 u64 u96 u128 union unsigned using while ";
    return strstr(reserved, pool_format(memory, " %s ", id)) ? pool_format(memory, "%s_", id) : id;
}

bool pattern_is_bit(const field *member) {
    return member->kind == FIELD_SEQ && member->cases.items[0]->kind == STORE_BITS &&
           !member->selector && !member->condition && member->repeat == REPEAT_NONE;
}

static const char *member_path(pool *memory, const field *member) {
    const char *name = pattern_name(memory, member->name.id);
    const field *first = NULL;
    if (!pattern_is_bit(member))
        return name;
    EACH(const field, other, member->owner->seq) {
        first = !pattern_is_bit(other) ? NULL : first ? first : other;
        if (other == member)
            break;
    }
    return first ? pool_format(memory, "%s__bits.%s", first->name.id, name) : NULL;
}

/* Adds the steps from a type to its `_parent`. */
static const char *step_up(const pattern_scope *scope, const char *path, const type *from) {
    unsigned steps = from->parent ? pattern_type_of(scope->whole, from)->parent_steps : 0;
    if (!path || steps == 0 || scope->in_instance)
        return NULL;
    return pool_format(scope->whole->memory, "%sparent.%s", path, steps == 2 ? "parent." : "");
}

/* What goes before the name of a member of this object. */
static const char *prefix(pattern_scope *scope, const expression *object) {
    const char *path = scope->in_item ? "parent." : "";
    if (object->kind == EXPR_SELF)
        return scope->self ? scope->self : path;
    if (scope->self && (object->kind == EXPR_PARENT || object->kind == EXPR_ROOT))
        return NULL;
    if (object->kind == EXPR_PARENT) {
        const expression *child = object->operands.items[0];
        bool upward = child->kind == EXPR_SELF || child->kind == EXPR_PARENT;
        return upward && child->type.type ? step_up(scope, prefix(scope, child), child->type.type)
                                          : NULL;
    }
    if (object->kind == EXPR_ROOT) {
        const type *from = scope->owner;
        for (unsigned depth = 0; path && from->outer; from = from->parent)
            path = depth++ < MAX_NODES ? step_up(scope, path, from) : NULL;
        return path && from == object->type.type ? path : NULL;
    }
    path = translate(scope, object);
    return path ? pool_format(scope->whole->memory, "%s.", path) : NULL;
}

static const char *translate_instance(pattern_scope *scope, const expression *value) {
    const expression *object = value->operands.items[0];
    const char *outer = scope->self;
    const char *self = object->kind == EXPR_SELF ? outer : prefix(scope, object);
    if (!self && object->kind != EXPR_SELF)
        return NULL;
    scope->self = self;
    const char *text = translate(scope, value->field->value);
    scope->self = outer;
    return text;
}

static const char *translate_field(pattern_scope *scope, const expression *value) {
    const field *member = value->field;
    if (member->kind == FIELD_VALUE)
        return translate_instance(scope, value);
    if (member->kind == FIELD_POSITIONED || member->process != PROCESS_NONE)
        return NULL;
    const char *path = prefix(scope, value->operands.items[0]);
    const char *name = member_path(scope->whole->memory, member);
    return path && name ? pool_format(scope->whole->memory, "%s%s", path, name) : NULL;
}

static const char *translate_subscript(pattern_scope *scope, const expression *value) {
    const expression *list = value->operands.items[0];
    if (list->kind != EXPR_FIELD || list->field->kind != FIELD_SEQ)
        return NULL;
    const char *path = translate(scope, list), *index = translate(scope, value->operands.items[1]);
    bool wrapped = pattern_is_wrapped(list->field);
    return path && index
               ? pool_format(scope->whole->memory, "%s[%s]%s", path, index, wrapped ? ".item" : "")
               : NULL;
}

static const char *translate_text(pattern_scope *scope, const expression *bytes) {
    bool stored = bytes->kind == EXPR_FIELD && bytes->field->kind == FIELD_SEQ &&
                  bytes->type.kind == VALUE_BYTES;
    const char *path = stored ? translate(scope, bytes) : NULL;
    return path ? pool_format(scope->whole->memory,
                              "std::mem::read_string(addressof(%s), sizeof(%s))", path, path)
                : NULL;
}

static const char *translate_stream(const pattern_scope *scope, const expression *value) {
    const expression *stream = value->operands.items[0];
    if (stream->kind != EXPR_IO || stream->operands.items[0]->kind != EXPR_SELF || scope->self)
        return NULL;
    pattern_type_of(scope->whole, scope->owner)->needs_stream = true;
    return value->kind == EXPR_IO_SIZE       ? "(io_end - io_start)"
           : value->kind == EXPR_IO_POSITION ? "($ - io_start)"
                                             : "($ >= io_end)";
}

static const char *translate_string(pool *memory, const expression *value) {
    for (size_t i = 0; i < value->size; i++)
        if (value->text[i] < ' ' || value->text[i] > '~' || strchr("\"\\", value->text[i]))
            return NULL;
    return pool_format(memory, "\"%s\"", pool_copy(memory, value->text, value->size));
}

static const char *translate_operator(pattern_scope *scope, const expression *value) {
    static const char *const symbols[EXPR_UNRESOLVED] = {[EXPR_NEGATE] = "-",
                                                         [EXPR_INVERT] = "~",
                                                         [EXPR_NOT] = "!",
                                                         [EXPR_ADD] = "+",
                                                         [EXPR_SUBTRACT] = "-",
                                                         [EXPR_MULTIPLY] = "*",
                                                         [EXPR_DIVIDE] = "/",
                                                         [EXPR_MODULO] = "%",
                                                         [EXPR_SHIFT_LEFT] = "<<",
                                                         [EXPR_SHIFT_RIGHT] = ">>",
                                                         [EXPR_BIT_AND] = "&",
                                                         [EXPR_BIT_OR] = "|",
                                                         [EXPR_BIT_XOR] = "^",
                                                         [EXPR_EQUAL] = "==",
                                                         [EXPR_NOT_EQUAL] = "!=",
                                                         [EXPR_LESS] = "<",
                                                         [EXPR_LESS_EQUAL] = "<=",
                                                         [EXPR_GREATER] = ">",
                                                         [EXPR_GREATER_EQUAL] = ">=",
                                                         [EXPR_AND] = "&&",
                                                         [EXPR_OR] = "||",
                                                         [EXPR_CHOOSE] = "?"};
    pool *memory = scope->whole->memory;
    const char *symbol = symbols[value->kind], *parts[3] = {"", "", ""};
    if (!symbol)
        return NULL;
    EACH(const expression, operand, value->operands)
        if (operand->type.kind == VALUE_BYTES ||
            !(parts[operand_index] = translate(scope, operand)))
            return NULL;
    if (value->operands.count == 1)
        return pool_format(memory, "(%s%s)", symbol, parts[0]);
    if (value->kind == EXPR_CHOOSE)
        return pool_format(memory, "(%s ? %s : %s)", parts[0], parts[1], parts[2]);
    /* A schema's remainder is never negative, as `-_io.pos % 4` relies on. */
    const expression *left = value->operands.items[0];
    if (value->kind == EXPR_MODULO && (left->kind == EXPR_NEGATE || left->kind == EXPR_SUBTRACT))
        return pool_format(memory, "((s128(%s) %% %s + %s) %% %s)", parts[0], parts[1], parts[1],
                           parts[1]);
    return pool_format(memory, "(%s %s %s)", parts[0], symbol, parts[1]);
}

static const char *integer_text(pool *memory, uint64_t bits, bool negative) {
    if (negative)
        return pool_format(memory, "(%" PRId64 ")", (int64_t)bits);
    return pool_format(memory, bits < 0xffff ? "%" PRIu64 : "0x%" PRIX64, bits);
}

static const char *translate(pattern_scope *scope, const expression *value) {
    pool *memory = scope->whole->memory;
    if (scope->budget == 0)
        return NULL;
    scope->budget--;
    switch (value->kind) {
    case EXPR_BOOL: return value->integer ? "true" : "false";
    case EXPR_INT:
        return integer_text(memory, value->integer,
                            !value->type.is_unsigned && (int64_t)value->integer < 0);
    case EXPR_LABEL: return integer_text(memory, value->label->value, value->label->negative);
    case EXPR_STRING: return translate_string(memory, value);
    case EXPR_ITEM: return scope->in_item ? "item" : NULL;
    case EXPR_INDEX: return scope->in_item ? "std::core::array_index()" : NULL;
    case EXPR_FIELD: return translate_field(scope, value);
    case EXPR_SUBSCRIPT: return translate_subscript(scope, value);
    case EXPR_TO_STRING: return translate_text(scope, value->operands.items[0]);
    case EXPR_IO_SIZE:
    case EXPR_IO_POSITION:
    case EXPR_IO_EOF: return translate_stream(scope, value);
    case EXPR_TO_INT:
    case EXPR_CAST: {
        value_kind from = value->operands.items[0]->type.kind;
        return from == VALUE_INT || from == VALUE_ENUM ? translate(scope, value->operands.items[0])
                                                       : NULL;
    }
    default: return translate_operator(scope, value);
    }
}

const char *pattern_expression(pattern_scope scope, const expression *value) {
    scope.budget = MAX_NODES;
    return translate(&scope, value);
}

const char *pattern_bare(pool *memory, const char *text) {
    return *text == '(' ? pool_copy(memory, text + 1, strlen(text) - 2) : text;
}
