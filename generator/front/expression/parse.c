/* A recursive-descent parser for expressions. Operators bind as in Python, not as in C. */
#include "front/expression/parse.h"

#include "front/build/key_shapes.h"
#include "front/expression/literals.h"
#include "front/expression/scanner.h"

#include <string.h>

enum {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARE,
    LEVEL_BIT_OR,
    LEVEL_BIT_XOR,
    LEVEL_BIT_AND,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_UNARY
};

typedef struct binary_operator {
    const char *spelling;
    expression_kind kind;
    int level;
} binary_operator;

/* A spelling comes before any that it starts with. */
static const binary_operator operators[] = {
    {"or", EXPR_OR, LEVEL_OR},
    {"and", EXPR_AND, LEVEL_AND},
    {"<<", EXPR_SHIFT_LEFT, LEVEL_SHIFT},
    {">>", EXPR_SHIFT_RIGHT, LEVEL_SHIFT},
    {"==", EXPR_EQUAL, LEVEL_COMPARE},
    {"!=", EXPR_NOT_EQUAL, LEVEL_COMPARE},
    {"<=", EXPR_LESS_EQUAL, LEVEL_COMPARE},
    {">=", EXPR_GREATER_EQUAL, LEVEL_COMPARE},
    {"<", EXPR_LESS, LEVEL_COMPARE},
    {">", EXPR_GREATER, LEVEL_COMPARE},
    {"|", EXPR_BIT_OR, LEVEL_BIT_OR},
    {"^", EXPR_BIT_XOR, LEVEL_BIT_XOR},
    {"&", EXPR_BIT_AND, LEVEL_BIT_AND},
    {"+", EXPR_ADD, LEVEL_SUM},
    {"-", EXPR_SUBTRACT, LEVEL_SUM},
    {"*", EXPR_MULTIPLY, LEVEL_PRODUCT},
    {"/", EXPR_DIVIDE, LEVEL_PRODUCT},
    {"%", EXPR_MODULO, LEVEL_PRODUCT},
};
enum { OPERATOR_COUNT = sizeof operators / sizeof *operators };

const char *operator_spelling(expression_kind kind) {
    for (size_t i = 0; i < OPERATOR_COUNT; i++)
        if (operators[i].kind == kind)
            return operators[i].spelling;
    return kind == EXPR_NOT ? "not" : kind == EXPR_INVERT ? "~" : "-";
}

static void add_operand(pool *memory, expression *parent, expression *operand) {
    PUSH(memory, parent->operands, operand);
    if (operand->depth >= parent->depth)
        parent->depth = operand->depth + 1;
}

bool is_spelt_alike(const expression *a, const expression *b) {
    bool alike = a->kind == b->kind && a->integer == b->integer && a->real == b->real &&
                 a->operands.count == b->operands.count &&
                 strcmp(a->text ? a->text : "", b->text ? b->text : "") == 0;
    for (size_t i = 0; alike && i < a->operands.count; i++)
        alike = is_spelt_alike(a->operands.items[i], b->operands.items[i]);
    return alike;
}

expression *expression_new(pool *memory, expression_kind kind, location where, expression *a,
                           expression *b) {
    expression *result = POOL_NEW(memory, expression);
    *result = (expression){.kind = kind, .where = where, .start = where};
    if (a)
        add_operand(memory, result, a);
    if (b)
        add_operand(memory, result, b);
    return result;
}

expression *expression_integer(pool *memory, location where, uint64_t value) {
    expression *literal = expression_new(memory, EXPR_INT, where, NULL, NULL);
    literal->integer = value;
    literal->type = (value_type){.kind = VALUE_INT, .is_unsigned = value > INT64_MAX};
    return literal;
}

bool is_negative_literal(const expression *literal) {
    return literal->kind == EXPR_INT && !literal->type.is_unsigned && literal->integer > INT64_MAX;
}

static expression *parse_choice(scanner *in);

static expression *parse_argument(scanner *in, const expression *parent) {
    expression *first = parse_choice(in);
    if (parent->syntax != SYNTAX_FUNCTION || !scan_accept(in, ".."))
        return first;
    expression *range =
        expression_new(in->memory, EXPR_UNRESOLVED, first->where, first, parse_choice(in));
    range->syntax = SYNTAX_RANGE;
    return range;
}

/* The opening bracket has been read. Only a list may end in a comma. */
static void parse_operands(scanner *in, expression *parent, const char *closing) {
    if (scan_accept(in, closing))
        return;
    do
        add_operand(in->memory, parent, parse_argument(in, parent));
    while (scan_accept(in, ",") && !(*closing == ']' && scan_peek(in) == ']'));
    scan_expect(in, closing);
}

static const char *scan_type_name(scanner *in) {
    buffer name = {.memory = in->memory};
    buffer_add(&name, scan_path(in, "::"));
    for (unsigned depth = 1; scan_accept(in, "["); depth++) {
        scan_expect(in, "]");
        buffer_add(&name, "[]");
        scan_check_depth(in, depth);
    }
    return buffer_text(&name);
}

/* Takes `word<TYPE>` if it comes next. */
static bool accept_with_type(scanner *in, const char *word, expression *result) {
    const char *start = in->at;
    if (!scan_accept(in, word) || !scan_accept(in, "<")) {
        in->at = start;
        return false;
    }
    result->where = scan_place(in);
    result->text = scan_type_name(in);
    scan_expect(in, ">");
    return true;
}

static void set_string(expression *literal, const buffer *text) {
    literal->kind = EXPR_STRING;
    literal->text = buffer_text(text);
    literal->size = text->size;
}

/* Strings that follow each other are joined. */
static void parse_strings(scanner *in, expression *literal) {
    buffer text = {.memory = in->memory};
    while (scan_peek(in) == '"' || *in->at == '\'') {
        const char quote[] = {*in->at++, '\0'};
        scan_text(in, quote, *quote == '"', &text);
        scan_expect(in, quote);
    }
    set_string(literal, &text);
}

static void parse_format(scanner *in, expression *format) {
    format->kind = EXPR_FORMAT;
    for (;;) {
        buffer text = {.memory = in->memory};
        scan_text(in, "{\"", true, &text);
        if (text.size) {
            expression *piece = expression_new(in->memory, EXPR_STRING, format->where, NULL, NULL);
            set_string(piece, &text);
            add_operand(in->memory, format, piece);
        }
        if (!scan_accept(in, "{"))
            break;
        add_operand(in->memory, format, parse_choice(in));
        scan_expect(in, "}");
    }
    scan_expect(in, "\"");
    if (!format->operands.count)
        set_string(format, &(buffer){0});
}

static void parse_word(scanner *in, expression *result) {
    static const char *const truth_words[] = {"true", "false", "True", "False",
                                              "TRUE", "FALSE", NULL};
    const bool in_bytes = accept_with_type(in, "sizeof", result);
    if (in_bytes || accept_with_type(in, "bitsizeof", result)) {
        result->syntax = SYNTAX_SIZEOF;
        result->integer = in_bytes ? 8 : 1;
        return;
    }
    result->text = scan_path(in, "::");
    result->syntax = strchr(result->text, ':') ? SYNTAX_PATH : SYNTAX_NAME;
    if (is_listed(truth_words, result->text)) {
        result->kind = EXPR_BOOL;
        result->integer = (*result->text | ' ') == 't';
    } else if (scan_accept(in, "(")) {
        result->syntax = SYNTAX_FUNCTION;
        parse_operands(in, result, ")");
    }
}

static expression *parse_atom(scanner *in) {
    if (scan_accept(in, "(")) {
        expression *inner = parse_choice(in);
        scan_expect(in, ")");
        return inner;
    }
    expression *result = expression_new(in->memory, EXPR_UNRESOLVED, scan_place(in), NULL, NULL);
    const char next = *in->at;
    if (scan_accept(in, "[")) {
        result->kind = EXPR_ARRAY;
        parse_operands(in, result, "]");
    } else if (scan_accept(in, "f\"")) {
        parse_format(in, result);
    } else if (next == '"' || next == '\'') {
        parse_strings(in, result);
    } else if (is_digit(next) || (next == '.' && is_digit(in->at[1]))) {
        scan_number(in, result);
    } else if (is_name_start(next) || (next == ':' && in->at[1] == ':')) {
        parse_word(in, result);
    } else {
        scan_fail_expecting(in, "a value");
    }
    return result;
}

static expression *parse_postfix(scanner *in) {
    expression *result = parse_atom(in);
    while (scan_peek(in) == '[' || (*in->at == '.' && in->at[1] != '.')) {
        const bool subscript = *in->at++ == '[';
        result = expression_new(in->memory, EXPR_UNRESOLVED, scan_place(in), result, NULL);
        if (subscript) {
            result->kind = EXPR_SUBSCRIPT;
            add_operand(in->memory, result, parse_choice(in));
            scan_expect(in, "]");
        } else if (accept_with_type(in, "as", result)) {
            result->syntax = SYNTAX_CAST;
        } else {
            result->text = scan_name(in);
            result->syntax = scan_accept(in, "(") ? SYNTAX_METHOD : SYNTAX_MEMBER;
            if (result->syntax == SYNTAX_METHOD)
                parse_operands(in, result, ")");
        }
        scan_check_depth(in, result->depth);
    }
    return result;
}

static expression *negate(scanner *in, location where, expression *operand) {
    if (operand->kind == EXPR_FLOAT) {
        operand->real = -operand->real;
    } else if (operand->kind == EXPR_INT && operand->integer <= (uint64_t)INT64_MAX + 1 &&
               !is_negative_literal(operand)) {
        operand->integer = 0 - operand->integer;
        operand->type.is_unsigned = false;
    } else {
        return expression_new(in->memory, EXPR_NEGATE, where, operand, NULL);
    }
    operand->where = where;
    return operand;
}

static expression *parse_binary(scanner *in, int level);

static expression *parse_prefix(scanner *in, int level) {
    const location where = scan_place(in);
    const char sign = *in->at;
    const bool negation = level <= LEVEL_NOT && scan_accept(in, "not");
    if (!negation && !scan_accept(in, "-") && !scan_accept(in, "+") && !scan_accept(in, "~"))
        return parse_postfix(in);
    scan_check_depth(in, ++in->depth);
    expression *operand = parse_binary(in, negation ? LEVEL_NOT : LEVEL_UNARY);
    in->depth--;
    if (sign == '+')
        return operand;
    if (sign == '-')
        return negate(in, where, operand);
    return expression_new(in->memory, negation ? EXPR_NOT : EXPR_INVERT, where, operand, NULL);
}

/* Takes the next operator if it binds at `level` or tighter. */
static const binary_operator *accept_operator(scanner *in, int level) {
    const char *start = in->at;
    if (strncmp(start, "&&", 2) == 0 || strncmp(start, "||", 2) == 0)
        return NULL;
    for (size_t i = 0; i < OPERATOR_COUNT; i++) {
        if (!scan_accept(in, operators[i].spelling))
            continue;
        if (operators[i].level >= level)
            return &operators[i];
        break;
    }
    in->at = start;
    return NULL;
}

static expression *parse_binary(scanner *in, int level) {
    expression *left = parse_prefix(in, level);
    for (;;) {
        scan_check_depth(in, left->depth);
        const location where = scan_place(in);
        const binary_operator *found = accept_operator(in, level);
        if (!found)
            return left;
        left = expression_new(in->memory, found->kind, where, left,
                              parse_binary(in, found->level + 1));
    }
}

static expression *parse_choice(scanner *in) {
    scan_check_depth(in, in->depth++);
    expression *result = parse_binary(in, LEVEL_OR);
    const location where = scan_place(in);
    if (scan_accept(in, "?")) {
        result = expression_new(in->memory, EXPR_CHOOSE, where, result, parse_choice(in));
        scan_expect(in, ":");
        add_operand(in->memory, result, parse_choice(in));
    }
    in->depth--;
    return result;
}

/* Whether all of the text was read without an error. */
static bool finish(scanner *in, const char *expected) {
    if (scan_peek(in) || !scan_at_end(in))
        scan_fail_expecting(in, expected);
    return !in->failed;
}

/* The text on one line. */
static const char *tidy_source(pool *memory, const node *scalar) {
    buffer text = {.memory = memory};
    const char *end = scalar->text + scalar->size;
    for (const char *at = scalar->text; at < end; at++) {
        if (*at == '\n') {
            at += strspn(at, " \n") - 1;
            buffer_add(&text, at + 1 < end ? " " : "");
        } else {
            buffer_append(&text, *at ? at : "\\0", *at ? 1 : 2);
        }
    }
    return buffer_text(&text);
}

expression *parse_expression(front *self, const node *scalar) {
    if (!scalar)
        return NULL;
    expression *result = NULL;
    if (scalar->kind == NODE_SCALAR) {
        scanner in = scanner_start(self, scalar);
        result = parse_choice(&in);
        if (!finish(&in, "an operator"))
            result = NULL;
    }
    expect_kind(self, scalar, NODE_SCALAR);
    if (!result)
        result = expression_new(self->memory, EXPR_UNRESOLVED, scalar->where, NULL, NULL);
    result->start = scalar->where;
    result->source = tidy_source(self->memory, scalar);
    return result;
}

expression *parse_call(front *self, const node *scalar, const char *separator) {
    if (!expect_kind(self, scalar, NODE_SCALAR))
        return NULL;
    scanner in = scanner_start(self, scalar);
    expression *call = expression_new(self->memory, EXPR_UNRESOLVED, scan_place(&in), NULL, NULL);
    call->syntax = SYNTAX_FUNCTION;
    call->text = scan_path(&in, separator);
    if (scan_accept(&in, "(") && !scan_accept(&in, ")")) {
        do {
            const location start = scan_place(&in);
            const char *text = in.at;
            expression *argument = parse_choice(&in);
            argument->start = start;
            argument->source = pool_copy(self->memory, text, (size_t)(in.at - text));
            add_operand(self->memory, call, argument);
        } while (scan_accept(&in, ","));
        scan_expect(&in, ")");
    }
    return finish(&in, "a name with optional arguments in parentheses") ? call : NULL;
}

const char *parse_type_name(front *self, const node *scalar) {
    if (!expect_kind(self, scalar, NODE_SCALAR))
        return NULL;
    scanner in = scanner_start(self, scalar);
    const char *name = scan_type_name(&in);
    return finish(&in, "the end of the type's name") ? name : NULL;
}
