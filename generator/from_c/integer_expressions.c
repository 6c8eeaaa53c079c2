/* Reads integer expressions: constants are worked out, and the rest becomes schema text. */
#include "from_c/declarations.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPERANDS = C_MAX_DEPTH };

typedef struct evaluator {
    c_unit *unit;
    c_type *owner;
    const c_token *token;
    unsigned operands;
    c_problem *problem;
} evaluator;

typedef struct operand {
    c_value value;
    bool compound; /* its text needs parentheses inside another expression */
} operand;

static operand parse_binary(evaluator *in, int least);

static operand constant(const evaluator *in, uint64_t bits) {
    int64_t number = (int64_t)bits;
    return (operand){{true, number, pool_format(in->unit->memory, "%" PRId64, number)}, false};
}

/* `before` and `after` surround the token's text in the message. */
static operand refuse(evaluator *in, const c_token *token, const char *before, const char *after) {
    if (!in->problem) {
        in->problem = POOL_NEW(in->unit->memory, c_problem);
        *in->problem = (c_problem){
            token->where, pool_format(in->unit->memory, "%s`%s`%s", before, token->text, after)};
    }
    return constant(in, 0);
}

static const c_token *take(evaluator *in) {
    const c_token *token = in->token;
    in->token = token->next;
    return token;
}

static operand parse_number(evaluator *in, const c_token *token) {
    if (token->text[0] == '\'')
        return constant(in, (unsigned char)token->text[1]);
    bool binary = token->text[0] == '0' && (token->text[1] == 'b' || token->text[1] == 'B');
    char *end;
    errno = 0;
    uint64_t number = strtoull(token->text + (binary ? 2 : 0), &end, binary ? 2 : 0);
    if (errno != 0 || end[strspn(end, "uUlL")] != '\0')
        return refuse(in, token, "", " is not a 64-bit integer");
    return constant(in, number);
}

static operand parse_member(evaluator *in, const c_token *token, c_field *field) {
    const char *text = field->id;
    while (c_is(in->token, ".") && field->type && !field->count) {
        take(in);
        token = take(in);
        field = table_get(&field->type->fields_by_name, token->text);
        if (!field)
            return refuse(in, token, "there is no member ", "");
        text = pool_format(in->unit->memory, "%s.%s", text, field->id);
    }
    if (!field->type || field->type->kind != C_INTEGER || field->size || field->count)
        return refuse(in, token, "", " is not an integer, so it cannot be a length");
    field->is_length = true;
    return (operand){{false, 0, text}, false};
}

static operand parse_name(evaluator *in, const c_token *token) {
    c_field *field = in->owner ? table_get(&in->owner->fields_by_name, token->text) : NULL;
    if (field)
        return parse_member(in, token, field);
    const c_name *named = table_get(&in->unit->constants, token->text);
    if (!named)
        return refuse(in, token, "",
                      in->owner ? " is neither a known constant nor an earlier member"
                                : " is not a known constant");
    if (named->rival)
        return refuse(in, token, "", " is defined in more than one way");
    return constant(in, (uint64_t)named->value);
}

static operand parse_unary(evaluator *in) {
    const c_token *token = in->token;
    if (++in->operands > MAX_OPERANDS)
        return refuse(in, token, "the expression is too long at ", "");
    if (token->kind == C_NUMBER)
        return parse_number(in, take(in));
    if (token->kind == C_WORD)
        return parse_name(in, take(in));
    if (token->kind == C_END || !strchr("(+-~", token->text[0]))
        return refuse(in, token, "expected a number or a name, not ", "");
    take(in);
    if (c_is(token, "(")) {
        operand inner = parse_binary(in, 1);
        if (!c_is(in->token, ")"))
            return refuse(in, in->token, "expected `)`, not ", "");
        take(in);
        return inner;
    }
    operand inner = parse_unary(in);
    if (!inner.value.constant)
        return refuse(in, token, "", " can only stand before a constant");
    uint64_t bits = (uint64_t)inner.value.number;
    return constant(in, c_is(token, "-") ? 0 - bits : c_is(token, "~") ? ~bits : bits);
}

/* 0 for a token that is no binary operator. */
static int precedence(const c_token *token) {
    static const struct {
        const char *text;
        int level;
    } operators[] = {{"|", 1}, {"^", 2}, {"&", 3}, {"<<", 4}, {">>", 4},
                     {"+", 5}, {"-", 5}, {"*", 6}, {"/", 6},  {"%", 6}};
    for (size_t i = 0; i < sizeof operators / sizeof *operators; i++)
        if (c_is(token, operators[i].text))
            return operators[i].level;
    return 0;
}

static operand fold(evaluator *in, const c_token *sign, int64_t left, int64_t right) {
    uint64_t a = (uint64_t)left, b = (uint64_t)right;
    char symbol = sign->text[0];
    if ((strchr("/%", symbol) && right <= 0) || (strchr("<>", symbol) && b > 63))
        return refuse(in, sign, "the right side of ", " is out of range");
    switch (symbol) {
    case '|': return constant(in, a | b);
    case '^': return constant(in, a ^ b);
    case '&': return constant(in, a & b);
    case '<': return constant(in, a << b);
    case '>': return constant(in, left < 0 ? ~(~a >> b) : a >> b);
    case '+': return constant(in, a + b);
    case '-': return constant(in, a - b);
    case '*': return constant(in, a * b);
    case '/': return constant(in, (uint64_t)(left / right));
    default: return constant(in, (uint64_t)(left % right));
    }
}

static const char *enclosed(const evaluator *in, operand side) {
    return side.compound ? pool_format(in->unit->memory, "(%s)", side.value.text) : side.value.text;
}

static operand parse_binary(evaluator *in, int least) {
    operand left = parse_unary(in);
    while (!in->problem && precedence(in->token) >= least) {
        const c_token *sign = take(in);
        operand right = parse_binary(in, precedence(sign) + 1);
        if (left.value.constant && right.value.constant) {
            left = fold(in, sign, left.value.number, right.value.number);
        } else {
            const char *text = pool_format(in->unit->memory, "%s %s %s", enclosed(in, left),
                                           sign->text, enclosed(in, right));
            left = (operand){{false, 0, text}, true};
        }
    }
    return left;
}

c_problem *c_evaluate(c_unit *unit, const c_token **cursor, c_type *owner, c_value *value) {
    evaluator in = {.unit = unit, .owner = owner, .token = *cursor};
    *value = parse_binary(&in, 1).value;
    *cursor = in.token;
    return in.problem;
}
