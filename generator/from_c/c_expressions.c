/* Parses C's expressions, and the few functions of a template that a schema can say. */
#include "from_c/struct_builder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPERANDS = C_MAX_DEPTH };

typedef struct evaluator {
    c_builder *in;
    c_unit *unit;
    const c_token *token;
    unsigned operands;
} evaluator;

static c_value parse_choice(evaluator *in);
static c_value parse_unary(evaluator *in);

#define REFUSE(in, token, format) c_unknown(c_new_problem((in)->unit, token, format, (token)->text))

static const c_token *take(evaluator *in) {
    const c_token *token = in->unit->reading = in->token;
    in->token = token->next;
    return token;
}

/* A constant of several characters, such as 'RIFF', has the first in its highest byte. */
static c_value parse_characters(evaluator *in, const c_token *token) {
    static const char escapes[] = "0\0n\nr\rt\t\\\\''";
    uint64_t number = 0;
    for (const char *at = token->text + 1; at[1]; at++) {
        const char *escape = *at == '\\' ? memchr(escapes, *++at, sizeof escapes - 1) : at - 1;
        if (!escape || (at[-1] == '\\' && at[2]))
            return REFUSE(in, token, "%s is not understood");
        number = number << 8 | (unsigned char)escape[1];
    }
    return c_constant(in->unit, (int64_t)number);
}

static c_value parse_number(evaluator *in, const c_token *token) {
    const char *text = token->text;
    if (*text == '\'')
        return parse_characters(in, token);
    const bool suffixed = in->unit->is_template && (text[strlen(text) - 1] | 0x20) == 'h';
    const bool binary = !suffixed && text[0] == '0' && (text[1] | 0x20) == 'b';
    char *end;
    errno = 0;
    const uint64_t number = strtoull(text + (binary ? 2 : 0), &end, binary ? 2 : suffixed ? 16 : 0);
    if (errno != 0 || end[strspn(end, suffixed ? "hH" : "uUlL")] != '\0' || c_is(in->token, "."))
        return REFUSE(in, token, "`%s` is not a 64-bit integer");
    return c_constant(in->unit, (int64_t)number);
}

static c_value parse_string(evaluator *in, const c_token *token) {
    for (const char *at = token->text; *at; at++)
        if (*at < ' ' || *at > '~' || *at == '\\')
            return REFUSE(in, token, "only plain ASCII can be compared, not %s");
    return (c_value){.kind = C_TEXT, .text = token->text};
}

/* The type that is named from `first` to a `)`, or NULL. */
static c_type *type_at(evaluator *in, const c_token *first) {
    const c_token *token = first;
    c_type *type = c_read_type(in->unit, in->in->scope, &token);
    return type && c_is(token, ")") && (type->kind != C_NAMED || c_find_type(in->unit, type))
               ? type
               : NULL;
}

static c_value size_of_type(evaluator *in, c_type *type, const c_token *place) {
    c_resolved found = {0};
    const c_problem *problem = c_resolve(in->unit, &(c_name){.type = type}, place, &found);
    if (problem)
        return c_unknown(problem);
    if (found.type->kind >= C_ENUM && !in->in->type)
        return REFUSE(in, place,
                      "the `%s` of a struct or enum is only known inside another struct");
    if (!c_lay_out_type(in->in, found.type, place) || found.type->size < 0 ||
        found.type->state == C_OPEN)
        return REFUSE(in, place, "this `%s` is not constant");
    c_value size = c_constant(in->unit, found.type->size);
    EACH(const c_token, length, found.lengths)
        size = c_combine(in->unit, size, "*", c_read_at(in->in, length->next));
    return size;
}

/* `sizeof` or `startof`. */
static c_value parse_measure(evaluator *in, const c_token *name) {
    const c_token *first = in->token->next, *token = first;
    c_builder *out = in->in;
    in->token = c_after_group(in->token);
    const bool start = c_is(name, "startof");
    if (start && c_is(first, "this") && out->type)
        return c_bookmark(out, 0);
    const bool is_member = out->type && table_get(&out->type->fields_by_name, first->text);
    c_type *type = is_member ? NULL : type_at(in, first);
    if (type && !start)
        return size_of_type(in, type, name);
    const c_reference found = c_read_reference(out, &token);
    if (found.problem)
        return c_unknown(found.problem);
    const c_field *field = found.field;
    const bool own = is_member && token == first->next && !field->outer_name && !field->is_local;
    if (start && own)
        return field->position ? (c_value){.compound = true, .text = field->position}
                               : c_bookmark(out, field->index);
    if (!start && found.is_item && field->type && field->type->size > 0 && !field->size)
        return c_constant(in->unit, field->type->size);
    if (!start && !found.is_item && !field->is_local && field->bytes.text &&
        (own || field->bytes.constant))
        return field->bytes;
    return REFUSE(in, name, "this `%s` is only known while a file is read");
}

static c_value parse_call(evaluator *in, const c_token *name) {
    const c_token *opening = in->token;
    in->token = c_after_group(opening);
    if (in->in->type && c_is(name, "FTell"))
        return c_tell(in->in);
    if (in->in->type && c_is(name, "FileSize"))
        return (c_value){.text = "_io.size"};
    if (in->in->type && c_is(name, "FEof"))
        return c_combine(in->unit, c_tell(in->in), ">=", (c_value){.text = "_io.size"});
    c_value result;
    if (in->in->type && c_call(in->in, name, opening, &result))
        return result;
    return strncmp(name->text, "Read", 4) == 0
               ? REFUSE(in, name,
                        "`%s` looks at bytes without declaring them; declare a member for them")
               : REFUSE(in, name, "the layout depends on a call of `%s`, which is a program");
}

static c_value parse_name(evaluator *in) {
    while (c_is(in->token->next, "::") && in->token->next->next->kind == C_WORD) {
        const c_name *owner =
            c_find_type(in->unit, &(c_type){.name = take(in), .scope = in->in->scope});
        take(in);
        const c_name *label = owner ? table_get(&owner->type->constants, in->token->text) : NULL;
        if (label && take(in))
            return c_constant(in->unit, label->value);
    }
    const c_token *name = in->token;
    if (c_is(name->next, "(") && !c_is(name, "parentof"))
        return c_is_among(take(in), " sizeof startof ") ? parse_measure(in, name)
                                                        : parse_call(in, name);
    return c_value_of(in->in, c_read_reference(in->in, &in->token), name);
}

/* A cast to less than an int would cut the value. */
static c_value parse_group(evaluator *in) {
    const c_token *opening = take(in), *after = c_after_group(opening);
    const bool may_cast = after->kind == C_WORD || after->kind == C_NUMBER || c_is(after, "(");
    c_type *cast = may_cast ? type_at(in, in->token) : NULL;
    c_resolved found = {0};
    if (cast && !c_resolve(in->unit, &(c_name){.type = cast}, opening, &found)) {
        in->token = after;
        const c_value value = parse_unary(in);
        if (found.type->kind == C_ENUM || (found.type->kind == C_INTEGER && found.type->size >= 4))
            return value;
        return found.type->kind == C_INTEGER && !found.type->is_signed
                   ? c_combine(in->unit, value, "&",
                               c_constant(in->unit, (1 << 8 * found.type->size) - 1))
                   : REFUSE(in, opening->next, "a cast to `%s` is not understood");
    }
    const c_value inner = parse_choice(in);
    const c_token *closing = in->token;
    in->token = after;
    return inner.problem || c_is(closing, ")") ? inner
                                               : REFUSE(in, closing, "expected `)`, not `%s`");
}

static c_value parse_unary(evaluator *in) {
    const c_token *token = in->token;
    if (++in->operands > MAX_OPERANDS)
        return REFUSE(in, token, "the expression is too long at `%s`");
    if (token->kind == C_NUMBER)
        return parse_number(in, take(in));
    if (token->kind == C_STRING)
        return parse_string(in, take(in));
    if (token->kind == C_WORD)
        return parse_name(in);
    if (c_is(token, "("))
        return parse_group(in);
    if (!c_is_among(token, " + - ~ ! "))
        return REFUSE(in, token, "expected a number or a name, not `%s`");
    take(in);
    const c_value inner = parse_unary(in);
    if (c_is(token, "!"))
        return c_not(in->unit, inner);
    return c_is(token, "+")
               ? inner
               : c_combine(in->unit, c_constant(in->unit, c_is(token, "-") ? 0 : -1), "-", inner);
}

/* 0 for a token that is no binary operator. */
static size_t precedence(const c_token *token) {
    static const char *const levels[] = {" || ",    " && ",        " | ",     " ^ ",   " & ",
                                         " == != ", " < <= > >= ", " << >> ", " + - ", " * / % "};
    if (token->closes || (c_is(token, "<") && c_is(token->next->next, "=")))
        return 0;
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++)
        if (c_is_among(token, levels[i]))
            return i + 1;
    return 0;
}

static c_value parse_binary(evaluator *in, size_t least) {
    c_value left = parse_unary(in);
    while (in->operands <= MAX_OPERANDS && precedence(in->token) >= least) {
        const c_token *sign = take(in);
        const c_value right = parse_binary(in, precedence(sign) + 1);
        in->unit->reading = sign;
        left = c_combine(in->unit, left, sign->text, right);
    }
    return left;
}

static c_value parse_choice(evaluator *in) {
    const c_value test = parse_binary(in, 1);
    if (!c_is(in->token, "?") || in->operands > MAX_OPERANDS)
        return test;
    take(in);
    const c_value yes = parse_choice(in);
    if (!c_is(in->token, ":"))
        return yes.problem ? yes : REFUSE(in, in->token, "expected `:`, not `%s`");
    take(in);
    return c_choose(in->unit, test, yes, parse_choice(in));
}

c_value c_read(c_builder *in, const c_token **cursor) {
    evaluator reading = {.in = in, .unit = in->unit, .token = in->unit->reading = *cursor};
    if (in->unit->nesting >= C_MAX_DEPTH || ++in->unit->work > C_MAX_WORK)
        return REFUSE(&reading, *cursor, "the expressions are too many, or nest too deep, at `%s`");
    in->unit->nesting++;
    const c_value value = parse_choice(&reading);
    in->unit->nesting--;
    *cursor = reading.token;
    return value;
}

c_value c_read_at(c_builder *in, const c_token *first) {
    const c_value value = c_read(in, &first);
    if (value.problem || c_is_among(first, " ) ] , ; : > < { = ") || first->starts_line ||
        first->kind == C_WORD)
        return value;
    return c_unknown(
        c_new_problem(in->unit, first, "`%s` is not understood in an expression", first->text));
}

c_value c_evaluate(c_unit *unit, c_type *scope, const c_token **cursor) {
    return c_read(&(c_builder){.unit = unit, .scope = scope}, cursor);
}
