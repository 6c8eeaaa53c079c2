/* Compiles literals, conditions and conversions, and hands the other nodes to their own files. */
#include "emit/expression/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

value plain_value(const char *text, value_type held) {
    value result = {.text = text, .type = held, .min = INT64_MIN, .max = INT64_MAX};
    result.rank = held.is_unsigned ? RANK_UINT64 : RANK_INT64;
    if (held.kind == VALUE_OBJECT || held.kind == VALUE_STREAM)
        result.present = text;
    return result;
}

value integer_value(const char *text, rank width, int64_t min, int64_t max) {
    const value_type held = {.kind = VALUE_INT, .is_unsigned = width == RANK_UINT64};
    return (value){.text = text, .type = held, .rank = width, .min = min, .max = max};
}

const char *operand(const scope *at, value from) {
    return from.compound ? TEXT(at->f, "(%s)", from.text) : from.text;
}

const char *as_int64(const scope *at, value from) {
    return from.rank == RANK_UINT64 ? TEXT(at->f, "bw_signed(%s)", from.text) : from.text;
}

const char *as_uint64(const scope *at, value from) {
    const bool as_is = from.rank == RANK_UINT64 || from.rank == RANK_UINT32;
    return as_is ? from.text : TEXT(at->f, "(uint64_t)%s", operand(at, from));
}

value new_variable(scope *at, value_type held) {
    const char *name = function_local(at->f, "t");
    const bool pointer = held.kind == VALUE_OBJECT || held.kind == VALUE_STREAM;
    put(at->out, "%s = %s;", declaration(at->f->memory, value_c_type(at->f->memory, held), name),
        is_held_as_struct(held)   ? "{0}"
        : pointer                 ? "NULL"
        : held.kind == VALUE_BOOL ? "false"
                                  : "0");
    return plain_value(name, held);
}

value stable(scope *at, value from) {
    if (!from.compound && !strchr(from.text, '('))
        return from;
    value copy = from;
    if (from.type.kind == VALUE_INT || from.type.kind == VALUE_ENUM) {
        copy.type.is_unsigned = from.rank == RANK_UINT64;
        copy.rank = copy.type.is_unsigned ? RANK_UINT64 : RANK_INT64;
    }
    copy.text = function_local(at->f, "t");
    copy.compound = false;
    copy.present = from.present == from.text ? copy.text : from.present;
    put(at->out, "%s = %s;",
        declaration(at->f->memory, value_c_type(at->f->memory, copy.type), copy.text), from.text);
    return copy;
}

void fail_if(scope *at, const char *condition, const char *failure) {
    put_if(at->out, condition, TEXT(at->f, "return %s;", failure));
}

void attempt(scope *at, const char *call) {
    fail_if(at, TEXT(at->f, "!%s", call), "false");
}

value required(scope *at, value from, const char *what) {
    if (!from.present)
        return from;
    from = stable(at, from);
    fail_if(at, TEXT(at->f, "!%s", from.present),
            TEXT(at->f, "bw_no_value(c, %s)", quoted(at->f->memory, what)));
    from.present = NULL;
    return from;
}

typedef struct any_form {
    const char *type, *member;
} any_form;

const char *any_name(pool *memory, const type *owner) {
    const field *site = owner->plan->inlined_at;
    return site ? pool_format(memory, "%s.%s", any_name(memory, site->owner), site->name.id)
                : owner->plan->name;
}

/* An array's name says what it holds, so that a cast to other items fails. */
static const char *describe(pool *memory, value_type held) {
    static const char *const kinds[] = {
        [VALUE_BOOL] = "bools",     [VALUE_INT] = "integers",   [VALUE_ENUM] = "integers",
        [VALUE_FLOAT] = "floats",   [VALUE_STRING] = "strings", [VALUE_BYTES] = "byte arrays",
        [VALUE_STREAM] = "streams", [VALUE_ANY] = "values",     [VALUE_ERROR] = "values"};
    if (held.kind == VALUE_ARRAY)
        return pool_format(memory, "an array of %s", describe(memory, *held.element));
    return held.kind == VALUE_OBJECT ? any_name(memory, held.type) : kinds[held.kind];
}

static any_form any_form_of(pool *memory, value_type held) {
    switch (held.kind) {
    case VALUE_BOOL: return (any_form){"BW_ANY_BOOL", "truth"};
    case VALUE_FLOAT: return (any_form){"BW_ANY_REAL", "real"};
    case VALUE_STRING: return (any_form){"BW_ANY_TEXT", "text"};
    case VALUE_BYTES: return (any_form){"BW_ANY_BYTES", "bytes"};
    case VALUE_STREAM: return (any_form){"BW_ANY_IO", "io"};
    case VALUE_ARRAY: return (any_form){quoted(memory, describe(memory, held)), "array"};
    case VALUE_OBJECT: return (any_form){quoted(memory, describe(memory, held)), "object"};
    default: return (any_form){"BW_ANY_INTEGER", "integer"};
    }
}

static const char *into_any(scope *at, value from) {
    any_form form = any_form_of(at->f->memory, from.type);
    const bool is_integer = from.type.kind == VALUE_INT || from.type.kind == VALUE_ENUM;
    if (is_integer && from.rank == RANK_UINT64)
        form.type = "BW_ANY_UNSIGNED";
    if (from.type.kind == VALUE_OBJECT && from.present)
        form.type = TEXT(at->f, "%s ? %s : NULL", from.present, form.type);
    return TEXT(at->f, "((bw_any){%s, {.%s = %s}})", form.type, form.member,
                is_integer ? as_int64(at, from) : from.text);
}

static value out_of_any(scope *at, value from, value_type to) {
    const any_form form = any_form_of(at->f->memory, to);
    const char *name = function_local(at->f, "any");
    put(at->out, "bw_any %s = %s;", name, from.text);
    attempt(at, TEXT(at->f, "bw_cast(c, &%s, %s)", name, form.type));
    const char *text = TEXT(at->f, "%s.as.%s", name, form.member);
    if (to.kind == VALUE_OBJECT)
        text = TEXT(at->f, "((%s)%s)", value_c_type(at->f->memory, to), text);
    to.is_unsigned = false;
    return plain_value(text, to);
}

static bool held_alike(value_type a, value_type b) {
    if (a.kind == VALUE_ARRAY && b.kind == VALUE_ARRAY)
        return held_alike(*a.element, *b.element);
    if (a.kind == VALUE_OBJECT && b.kind == VALUE_OBJECT)
        return a.type->plan->host == b.type->plan->host;
    return (a.kind == VALUE_ENUM ? VALUE_INT : a.kind) ==
           (b.kind == VALUE_ENUM ? VALUE_INT : b.kind);
}

const char *convert(scope *at, value from, value_type to) {
    from = readable(at, from);
    const value_kind kind = from.type.kind;
    const bool is_integer = kind == VALUE_INT || kind == VALUE_ENUM;
    if (is_integer && (to.kind == VALUE_INT || to.kind == VALUE_ENUM))
        return to.is_unsigned ? as_uint64(at, from) : as_int64(at, from);
    if (is_integer && to.kind == VALUE_FLOAT)
        return TEXT(at->f, "(double)%s", operand(at, from));
    if (held_alike(from.type, to) && kind == VALUE_OBJECT && from.present &&
        from.present != from.text)
        return TEXT(at->f, "(%s ? %s : NULL)", from.present, from.text);
    if (held_alike(from.type, to))
        return from.text;
    if (to.kind == VALUE_ANY)
        return into_any(at, from);
    if ((kind == VALUE_ARRAY || kind == VALUE_BYTES) &&
        (to.kind == VALUE_ARRAY || to.kind == VALUE_BYTES)) {
        from = stable(at, from);
        const sequence items = {
            .items = from.text,
            .count = TEXT(at->f, "%s.%s", from.text, kind == VALUE_BYTES ? "size" : "count"),
            .type = from.type};
        return sequence_as_array(at, &items, to).text;
    }
    /* Whatever else is cast goes through bw_any, and fails there if it has to. */
    if (kind != VALUE_ANY)
        from = plain_value(into_any(at, from), (value_type){.kind = VALUE_ANY});
    return convert(at, out_of_any(at, from, to), to);
}

static value converted(scope *at, value from, value_type to) {
    const bool is_integer = from.type.kind == VALUE_INT || from.type.kind == VALUE_ENUM;
    if (is_integer && held_alike(from.type, to) && from.rank != RANK_UINT64 && !to.is_unsigned) {
        from.type = to;
        return from;
    }
    value result = plain_value(convert(at, from, to), to);
    result.compound = from.compound && result.text == from.text;
    if (to.kind == VALUE_OBJECT && !from.present && result.text == from.text)
        result.present = NULL;
    if (to.is_unsigned && from.rank == RANK_UINT32)
        result.text = TEXT(at->f, "(uint64_t)%s", operand(at, from));
    return result;
}

/* Whether the C names anything but types and constants, whose names are in capitals. */
static bool names_a_variable(const char *text) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    static const char *const fixed[] = {"true", "false", "double", "int64_t", "uint64_t"};
    for (size_t size = 0; *text; text += size ? size : 1) {
        size = strspn(text, letters);
        bool varies = *text >= 'a' && *text <= 'z';
        for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++)
            varies &= strlen(fixed[i]) != size || strncmp(text, fixed[i], size) != 0;
        if (varies)
            return true;
    }
    return false;
}

/* tcc 0.9.27 miscompiles `&&`, `||` and `?:` around a constant truth value. */
static value unfolded(const scope *at, value from) {
    if (from.type.kind != VALUE_BOOL || names_a_variable(from.text))
        return from;
    unit_include(at->f->file, "internal/evaluate");
    return plain_value(TEXT(at->f, "bw_truth(%s)", from.text), from.type);
}

/* Compiles an operand that is evaluated only under a condition; its statements go to `*out`. */
static value compile_branch(const scope *at, const expression *node, value_type to, code *out) {
    scope inner = *at;
    *out = code_at(at->f->memory, at->out->depth + 1);
    inner.out = out;
    return unfolded(at, converted(&inner, compile(&inner, node), to));
}

static bool tests_a_member(const expression *node) {
    return (node->kind == EXPR_EQUAL || node->kind == EXPR_NOT_EQUAL) &&
           operand_at(node, 0)->kind == EXPR_FIELD;
}

static value compile_logic(scope *at, const expression *node) {
    const bool is_and = node->kind == EXPR_AND;
    const expression *first = node->operands.items[0];
    value a = unfolded(at, converted(at, compile(at, first), node->type));
    code later;
    value b = compile_branch(at, node->operands.items[1], node->type, &later);
    if (later.text.size == 0) {
        /* gcc would test both members with one load, which has to wait for their stores. */
        if (tests_a_member(first) && tests_a_member(node->operands.items[1]) &&
            operand_at(first, 0)->field != operand_at(node->operands.items[1], 0)->field)
            b = plain_value(TEXT(at->f, "bw_truth(%s)", b.text), b.type);
        a.compound &= first->kind != node->kind;
        value result = plain_value(
            TEXT(at->f, "%s %s %s", operand(at, a), is_and ? "&&" : "||", operand(at, b)),
            node->type);
        result.compound = true;
        return result;
    }
    const char *name = function_local(at->f, "t");
    put(at->out, "bool %s = %s;", name, a.text);
    open_block(at->out, "if (%s%s)", is_and ? "" : "!", name);
    put_code(at->out, &later);
    put(at->out, "%s = %s;", name, b.text);
    close_block(at->out, "");
    return plain_value(name, node->type);
}

static value compile_choice(scope *at, const expression *node) {
    const value test = unfolded(
        at, converted(at, compile(at, node->operands.items[0]), (value_type){.kind = VALUE_BOOL}));
    code before[2];
    value arms[2];
    for (size_t i = 0; i < 2; i++)
        arms[i] = compile_branch(at, node->operands.items[i + 1], node->type, &before[i]);
    if (before[0].text.size == 0 && before[1].text.size == 0) {
        const bool is_integer = node->type.kind == VALUE_INT || node->type.kind == VALUE_ENUM;
        const char *cast = is_integer && !node->type.is_unsigned ? "(int64_t)" : "";
        value result = plain_value(TEXT(at->f, "(%s ? %s%s : %s%s)", operand(at, test), cast,
                                        operand(at, arms[0]), cast, operand(at, arms[1])),
                                   node->type);
        if (*cast) {
            result.min = arms[0].min < arms[1].min ? arms[0].min : arms[1].min;
            result.max = arms[0].max > arms[1].max ? arms[0].max : arms[1].max;
        }
        return result;
    }
    const value result = new_variable(at, node->type);
    open_block(at->out, "if (%s)", test.text);
    for (size_t i = 0; i < 2; i++) {
        put_code(at->out, &before[i]);
        put(at->out, "%s = %s;", result.text, arms[i].text);
        if (i == 0)
            chain_block(at->out, "else");
    }
    close_block(at->out, "");
    return result;
}

static value literal_integer(const char *text, uint64_t bits, bool is_signed) {
    if (!is_signed && bits > INT64_MAX)
        return integer_value(text, RANK_UINT64, 0, INT64_MAX);
    const int64_t number = bits <= INT64_MAX ? (int64_t)bits : -(int64_t)~bits - 1;
    const bool small = number > INT32_MIN && number <= INT32_MAX;
    value result = integer_value(text, small ? RANK_INT : RANK_INT64, number, number);
    result.compound = text[0] == '-';
    return result;
}

static const char *real_literal(pool *memory, double real) {
    if (isinf(real))
        return real > 0 ? "(1e308 * 10)" : "(-1e308 * 10)";
    const char *text = "";
    for (int digits = 15; digits <= 17 && (!*text || strtod(text, NULL) != real); digits++)
        text = pool_format(memory, "%.*g", digits, real);
    return pool_format(memory, text[0] == '-' ? "(%s%s)" : "%s%s", text,
                       strpbrk(text, ".e") ? "" : ".0");
}

static value compile_literal(const scope *at, const expression *node) {
    pool *memory = at->f->memory;
    const bool is_signed = !node->type.is_unsigned;
    value result;
    switch (node->kind) {
    case EXPR_BOOL: return plain_value(node->integer ? "true" : "false", node->type);
    case EXPR_FLOAT: return plain_value(real_literal(memory, node->real), node->type);
    case EXPR_INT:
        return literal_integer(integer_literal(memory, node->integer, is_signed), node->integer,
                               is_signed);
    case EXPR_LABEL:
        result = literal_integer(label_literal(memory, node->label), node->label->value,
                                 node->label->negative);
        result.type = node->type;
        return result;
    default:
        result = plain_value(TEXT(at->f, "BW_%s(%s)", node->kind == EXPR_STRING ? "STR" : "BYTES",
                                  c_string(memory, node->text, node->size)),
                             node->type);
        /* Some Japanese encodings have other characters in the places of these two. */
        result.ascii = node->kind == EXPR_STRING;
        for (size_t i = 0; i < node->size; i++)
            result.ascii &= (unsigned char)node->text[i] < '~' && node->text[i] != '\\';
        return result;
    }
}

value compile_stored(scope *at, const expression *node) {
    switch (node->kind) {
    case EXPR_BOOL:
    case EXPR_INT:
    case EXPR_FLOAT:
    case EXPR_STRING:
    case EXPR_BYTES:
    case EXPR_LABEL: return compile_literal(at, node);
    case EXPR_AND:
    case EXPR_OR: return compile_logic(at, node);
    case EXPR_CHOOSE: return compile_choice(at, node);
    case EXPR_CAST: return converted(at, compile(at, node->operands.items[0]), node->type);
    case EXPR_ARRAY:
    case EXPR_SUBSCRIPT:
    case EXPR_FIRST:
    case EXPR_LAST:
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_ALL:
    case EXPR_ANY:
    case EXPR_COUNT:
    case EXPR_SUM:
    case EXPR_LEAST:
    case EXPR_GREATEST: return compile_items(at, node);
    case EXPR_CHECKSUM: return compile_checksum(at, node);
    default:
        if (node->kind >= EXPR_SELF && node->kind <= EXPR_IO)
            return compile_access(at, node);
        if (node->kind >= EXPR_NEGATE && node->kind <= EXPR_GREATER_EQUAL)
            return compile_arithmetic(at, node);
        return compile_method(at, node);
    }
}

value compile(scope *at, const expression *node) {
    return readable(at, compile_stored(at, node));
}
