/* Parses the expression language. Names and types are left for the type check. */
#ifndef GENERATOR_PARSE_H
#define GENERATOR_PARSE_H

#include "front/front.h"

/* A scalar as an expression; SYNTAX_INVALID after an error, and NULL only for a NULL node. */
expression *parse_expression(front *self, const node *scalar);

/* A scalar such as `a::b(1, 2)` or `a.b`, as a SYNTAX_FUNCTION whose operands are the arguments.
 * `separator` is what may join the parts of the name. NULL after an error. */
expression *parse_call(front *self, const node *scalar, const char *separator);

/* A scalar such as `u4` or `a::b[]`, without its spaces. NULL after an error. */
const char *parse_type_name(front *self, const node *scalar);

/* A new node with the operands that are not NULL. */
expression *expression_new(pool *memory, expression_kind kind, location where, expression *a,
                           expression *b);
expression *expression_integer(pool *memory, location where, uint64_t value);

/* Whether a node is an integer literal below zero. */
bool is_negative_literal(const expression *literal);

/* How an operator is written. */
const char *operator_spelling(expression_kind kind);

#endif
