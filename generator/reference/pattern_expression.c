/* Translates schema expressions to ImHex's pattern language. Its integers have 128 bits, and an
 * operation is unsigned if either operand is, so signs matter only where `is_signed` is asked. */
#include "reference/pattern.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_NODES = 256 };

#define TEXT(scope, ...) pool_format((scope)->whole->memory, __VA_ARGS__)

static const char *translate(pattern_scope *scope, const expression *value);

static const expression *part_of(const expression *value, size_t index) {
    return value->operands.items[index];
}

/* Adds the steps from a type to its `_parent`. */
static const char *step_up(const pattern_scope *scope, const char *path, const type *from) {
    unsigned steps = from->parent ? pattern_type_of(scope->whole, from)->parent_steps : 0;
    return path && steps > 0 ? TEXT(scope, "%sparent.%s", path, steps == 2 ? "parent." : "") : NULL;
}

/* What goes before the name of a member of this object. */
static const char *prefix(pattern_scope *scope, const expression *object) {
    const char *path = scope->self ? scope->self : scope->in_item ? "parent." : "";
    if (object->kind == EXPR_SELF)
        return path;
    if (scope->below && (object->kind == EXPR_PARENT || object->kind == EXPR_ROOT))
        return NULL;
    if (object->kind == EXPR_PARENT) {
        const expression *child = part_of(object, 0);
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
    return path ? TEXT(scope, "%s.", path) : NULL;
}

static bool is_above(const expression *object) {
    return object->kind == EXPR_PARENT || object->kind == EXPR_ROOT;
}

/* Whether ImHex has a field by now. It reads an instance with its owner, and not on demand. */
static bool is_read(const pattern_scope *scope, const expression *object, const field *member) {
    if (member->kind != FIELD_SEQ || scope->below ||
        (object->kind != EXPR_SELF && !is_above(object)))
        return true;
    if (member->owner == scope->reader)
        return member != scope->in_item;
    for (size_t i = scope->in_instance ? 0 : member->index; i <= member->index; i++)
        if (pattern_leads_to(scope->whole, member->owner->seq.items[i], scope->reader))
            return false;
    return true;
}

/* Translates an expression of another field, which is one of `object`. */
static const char *expand(pattern_scope *scope, const expression *object, const field *member,
                          const expression *value) {
    pattern_scope inner = *scope;
    inner.self = prefix(scope, object);
    inner.owner = member->owner;
    inner.below = scope->below || (object->kind != EXPR_SELF && !is_above(object));
    inner.expanded = true;
    const char *text = inner.self ? translate(&inner, value) : NULL;
    scope->budget = inner.budget;
    scope->may_fail = scope->may_fail || inner.may_fail;
    return text;
}

/* An absent field counts as zero or empty, where ImHex would not find it. */
static const char *if_present(pattern_scope *scope, const expression *use, value_kind held,
                              const char *text) {
    const field *member = use->kind == EXPR_FIELD ? use->field : NULL;
    if (!text || !member || !member->condition || held > VALUE_ENUM)
        return text;
    const char *condition = expand(scope, part_of(use, 0), member, member->condition);
    if (!condition)
        return member->kind == FIELD_VALUE ? NULL : text;
    return TEXT(scope, "(%s ? %s : %s)", condition, text,
                held == VALUE_STRING || held == VALUE_BYTES ? "\"\""
                : held == VALUE_BOOL                        ? "false"
                                                            : "0");
}

/* ImHex gives strings with their terminator and padding, and enums and bytes as no value at all. */
static const char *stored_value(pattern_scope *scope, const field *member, value_type held,
                                const char *path) {
    const storage *stored = member->cases.items[0];
    if (member->process != PROCESS_NONE)
        return NULL;
    if (held.kind == VALUE_ENUM && pattern_has_labels(member))
        return TEXT(scope, "%s(%s)", pattern_helper(scope->whole, HELPER_NUMBER), path);
    if (held.kind != VALUE_STRING && held.kind != VALUE_BYTES)
        return path;
    const framing *frame = &stored->frame;
    if (member->selector || frame->terminator_size > 1 || pattern_is_wide(stored) || frame->include)
        return NULL;
    if (!frame->terminator_size && !frame->padded)
        return TEXT(scope, "builtin::std::mem::read_string(addressof(%s), sizeof(%s))", path, path);
    return TEXT(scope, "%s(addressof(%s), sizeof(%s), %d, %d)",
                pattern_helper(scope->whole, HELPER_TEXT), path, path,
                frame->terminator_size ? frame->terminator[0] : -1,
                frame->padded ? frame->pad : -1);
}

static const char *field_path(pattern_scope *scope, const expression *value) {
    const field *member = value->field;
    const expression *object = part_of(value, 0);
    const bool outer = object->kind != EXPR_SELF || scope->in_item;
    if (member->kind == FIELD_POSITIONED || pattern_is_left_out(scope->whole, member) ||
        !is_read(scope, object, member))
        return NULL;
    pattern_type *known = pattern_type_of(scope->whole, member->owner);
    if (member->kind == FIELD_PARAMETER && (outer || member->owner != scope->reader))
        known->lends_parameters = true;
    scope->may_fail = scope->may_fail || member->condition || member->selector;
    const char *path = prefix(scope, object);
    return path ? TEXT(scope, "%s%s", path, pattern_member(scope->whole->memory, member)) : NULL;
}

static const char *translate_field(pattern_scope *scope, const expression *value) {
    const field *member = value->field;
    const char *text = member->kind == FIELD_VALUE
                           ? expand(scope, part_of(value, 0), member, member->value)
                           : field_path(scope, value);
    if (text && member->kind == FIELD_SEQ)
        text = stored_value(scope, member, value->type, text);
    return if_present(scope, value, value->type.kind, text);
}

/* Of a list in a seq, or of bytes or ASCII. */
static const char *length_of(pattern_scope *scope, const expression *value) {
    const bool listed = value->type.kind == VALUE_ARRAY;
    if (listed && (value->kind != EXPR_FIELD || value->field->kind != FIELD_SEQ))
        return NULL;
    if (value->type.kind == VALUE_STRING &&
        (value->kind != EXPR_FIELD || value->field->kind != FIELD_SEQ ||
         strcmp(value->field->cases.items[0]->encoding, "ASCII") != 0))
        return NULL;
    const char *text = translate(scope, value);
    if (text && listed)
        return if_present(scope, value, VALUE_INT,
                          TEXT(scope, "builtin::std::core::member_count(%s)", text));
    return text ? TEXT(scope, "builtin::std::string::length(%s)", text) : NULL;
}

static const char *translate_item(pattern_scope *scope, const expression *value) {
    const expression *list = part_of(value, 0);
    const char *path = translate(scope, list), *length = length_of(scope, list);
    const char *index = value->kind == EXPR_SUBSCRIPT ? translate(scope, part_of(value, 1))
                        : value->kind == EXPR_FIRST   ? "0"
                        : length                      ? TEXT(scope, "%s - 1", length)
                                                      : NULL;
    scope->may_fail = true;
    if (!path || !length || !index)
        return NULL;
    if (list->type.kind == VALUE_BYTES)
        return TEXT(scope, "u8(builtin::std::string::at(%s, %s))", path, index);
    return stored_value(
        scope, list->field, value->type,
        TEXT(scope, "%s[%s]%s", path, index, pattern_is_wrapped(list->field) ? ".item" : ""));
}

bool pattern_stream(pattern_scope scope, const expression *io, const char **start,
                    const char **end) {
    const expression *object = io->kind == EXPR_IO ? part_of(io, 0) : NULL;
    scope.budget = MAX_NODES;
    *start = "io_start";
    *end = "io_end";
    if (!object || scope.below)
        return false;
    if (object->kind == EXPR_SELF)
        return scope.owner == scope.reader && !scope.elsewhere;
    if (object->kind == EXPR_ROOT) {
        *start = "0";
        *end = "builtin::std::mem::size()";
        return scope.owner->schema == scope.whole->unit;
    }
    const field *member = object->kind == EXPR_FIELD ? object->field : NULL;
    const char *path = member && pattern_has_stream(member) ? field_path(&scope, object) : NULL;
    if (path) {
        *start = TEXT(&scope, "%s__start", path);
        *end = TEXT(&scope, "%s__end", path);
    }
    return path != NULL;
}

static const char *translate_stream(pattern_scope *scope, const expression *value) {
    const char *start, *end;
    if (!pattern_stream(*scope, part_of(value, 0), &start, &end))
        return NULL;
    if (value->kind == EXPR_IO_SIZE)
        return TEXT(scope, "(%s - %s)", end, start);
    /* A value instance keeps the position of its first use, and ImHex has just one cursor. */
    if (scope->expanded || scope->in_instance || part_of(part_of(value, 0), 0)->kind != EXPR_SELF)
        return NULL;
    return value->kind == EXPR_IO_POSITION ? "($ - io_start)" : "($ >= io_end)";
}

/* Outside ASCII, a literal is in UTF-8 and the file's text need not be. */
static const char *translate_literal(pattern_scope *scope, const expression *value) {
    buffer text = {.memory = scope->whole->memory};
    for (size_t i = 0; i < value->size; i++) {
        const unsigned char byte = (unsigned char)value->text[i];
        if (byte > '~' && value->kind == EXPR_STRING)
            return NULL;
        const bool plain = byte >= ' ' && byte <= '~' && !strchr("\"\\#/", byte);
        buffer_format(&text, plain ? "%c" : "\\x%02X", byte);
    }
    return TEXT(scope, "\"%s\"", buffer_text(&text));
}

/* Whether an integer may be below zero. */
static bool is_signed(const expression *value) {
    switch (value->kind) {
    case EXPR_INT: return !value->type.is_unsigned && (int64_t)value->integer < 0;
    case EXPR_LABEL: return value->label->negative;
    case EXPR_FIELD:
        EACH(const storage, stored, value->field->cases)
            if (stored->kind == STORE_SIGNED)
                return true;
        return value->field->kind == FIELD_VALUE || value->field->kind == FIELD_PARAMETER;
    case EXPR_NEGATE:
    case EXPR_INVERT:
    case EXPR_SUBTRACT:
    case EXPR_ITEM: return true;
    case EXPR_LENGTH: return false;
    case EXPR_TO_INT:
        if (part_of(value, 0)->type.kind == VALUE_STRING)
            return true;
        break;
    default: break;
    }
    EACH(const expression, operand, value->operands)
        if (is_signed(operand))
            return true;
    return false;
}

static const char *join(pattern_scope *scope, const expression *value, const char *left,
                        const char *symbol, const char *right) {
    const expression_kind kind = value->kind;
    const value_kind held = part_of(value, 0)->type.kind;
    const bool divides = kind == EXPR_DIVIDE || kind == EXPR_MODULO;
    const bool orders = kind >= EXPR_LESS && kind <= EXPR_GREATER_EQUAL;
    scope->may_fail = scope->may_fail || divides;
    if (held != VALUE_INT || !(is_signed(part_of(value, 0)) || is_signed(part_of(value, 1))))
        return TEXT(scope, "(%s %s %s)", left, symbol, right);
    if (divides)
        return TEXT(
            scope, "%s(%s, %s)",
            pattern_helper(scope->whole, kind == EXPR_DIVIDE ? HELPER_DIVIDE : HELPER_MODULO), left,
            right);
    return orders || kind == EXPR_SHIFT_RIGHT
               ? TEXT(scope, "(s128(%s) %s s128(%s))", left, symbol, right)
               : TEXT(scope, "(%s %s %s)", left, symbol, right);
}

static const char *translate_operator(pattern_scope *scope, const expression *value) {
    /* In the order of the kinds. */
    static const char *const symbols[] = {"-",  "~",  "!",  "+",  "-",  "*",  "/",  "%",
                                          "<<", ">>", "&",  "|",  "^",  "==", "!=", "<",
                                          "<=", ">",  ">=", "&&", "||", "?"};
    _Static_assert(sizeof symbols / sizeof *symbols == EXPR_CHOOSE - EXPR_NEGATE + 1,
                   "a symbol each");
    if (value->kind < EXPR_NEGATE || value->kind > EXPR_CHOOSE)
        return NULL;
    const char *symbol = symbols[value->kind - EXPR_NEGATE], *parts[3] = {"", "", ""};
    bool earlier_may_fail = false;
    EACH(const expression, operand, value->operands) {
        const value_kind held = operand->type.kind;
        earlier_may_fail = earlier_may_fail || scope->may_fail;
        scope->may_fail = false;
        if (held == VALUE_FLOAT || held > VALUE_ENUM ||
            !(parts[operand_index] = translate(scope, operand)))
            return NULL;
    }
    /* ImHex works out both sides of `&&` and `||`. */
    const bool guarded = scope->may_fail && (value->kind == EXPR_AND || value->kind == EXPR_OR);
    scope->may_fail = scope->may_fail || earlier_may_fail;
    if (guarded)
        return TEXT(scope, value->kind == EXPR_AND ? "(%s ? %s : false)" : "(%s ? true : %s)",
                    parts[0], parts[1]);
    if (value->operands.count == 1)
        return TEXT(scope, "(%s%s)", symbol, parts[0]);
    if (value->kind == EXPR_CHOOSE)
        return TEXT(scope, "(%s ? %s : %s)", parts[0], parts[1], parts[2]);
    return join(scope, value, parts[0], symbol, parts[1]);
}

static const char *translate_conversion(pattern_scope *scope, const expression *value) {
    const value_kind from = part_of(value, 0)->type.kind;
    const char *text = from == VALUE_FLOAT ? NULL : translate(scope, part_of(value, 0));
    scope->may_fail = true;
    if (!text || (value->kind == EXPR_TO_STRING &&
                  (from != VALUE_BYTES || !strncmp(value->text, "UTF-16", 6))))
        return NULL;
    if (value->kind == EXPR_TO_INT && from == VALUE_BOOL)
        return TEXT(scope, "(%s ? 1 : 0)", text);
    if (value->kind == EXPR_TO_INT && from == VALUE_STRING) {
        const char *radix = value->operands.count > 1 ? translate(scope, part_of(value, 1)) : "10";
        return radix ? TEXT(scope, "builtin::std::string::parse_int(%s, %s)", text, radix) : NULL;
    }
    return from == VALUE_ANY && value->type.kind != VALUE_OBJECT ? NULL : text;
}

static const char *integer_text(pattern_scope *scope, uint64_t bits, bool negative) {
    if (negative)
        return TEXT(scope, "(%" PRId64 ")", (int64_t)bits);
    return TEXT(scope,
                bits < 0xffff       ? "%" PRIu64
                : bits <= INT64_MAX ? "0x%" PRIX64
                                    : "0x%" PRIX64 "U",
                bits);
}

static const char *translate(pattern_scope *scope, const expression *value) {
    if (scope->budget == 0)
        return NULL;
    scope->budget--;
    switch (value->kind) {
    case EXPR_BOOL: return value->integer ? "true" : "false";
    case EXPR_INT: return integer_text(scope, value->integer, is_signed(value));
    case EXPR_LABEL: return integer_text(scope, value->label->value, value->label->negative);
    case EXPR_STRING:
    case EXPR_BYTES: return translate_literal(scope, value);
    case EXPR_ITEM:
        return scope->in_item ? stored_value(scope, scope->in_item, value->type, "item") : NULL;
    case EXPR_INDEX: return scope->in_item ? "builtin::std::core::array_index()" : NULL;
    case EXPR_FIELD: return translate_field(scope, value);
    case EXPR_SUBSCRIPT:
    case EXPR_FIRST:
    case EXPR_LAST: return translate_item(scope, value);
    case EXPR_LENGTH: return length_of(scope, part_of(value, 0));
    case EXPR_IO_SIZE:
    case EXPR_IO_POSITION:
    case EXPR_IO_EOF: return translate_stream(scope, value);
    case EXPR_TO_STRING:
    case EXPR_TO_INT:
    case EXPR_CAST: return translate_conversion(scope, value);
    default: return translate_operator(scope, value);
    }
}

const char *pattern_expression(pattern_scope scope, const expression *value) {
    scope.budget = MAX_NODES;
    return translate(&scope, value);
}

const char *pattern_count(pattern_scope scope, const expression *value) {
    const char *text = pattern_expression(scope, value);
    return text && is_signed(value) ? TEXT(&scope, "s128(%s) < 0 ? 0 : %s", text, text) : text;
}

const char *pattern_bare(pool *memory, const char *text) {
    return *text == '(' ? pool_copy(memory, text + 1, strlen(text) - 2) : text;
}
