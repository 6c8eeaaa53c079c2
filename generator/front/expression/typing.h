/* The type check, which also turns what the parser saw into the model's expressions. Whatever has
 * the type VALUE_ERROR has been reported, and is accepted everywhere. */
#ifndef GENERATOR_TYPING_H
#define GENERATOR_TYPING_H

#include "front/build/scopes.h"
#include "front/expression/parse.h"

/* Which key an expression is under, where that changes what it may say. */
typedef enum dialect { DIALECT_KAITAI, DIALECT_RULE, DIALECT_DETECT, DIALECT_WRITE } dialect;

typedef struct typing_scope {
    front *self;
    type *owner;
    const value_type *item; /* the type of `_`, where there is one */
    bool indexed;           /* whether there is an `_index` */
    dialect dialect;
    bool in_instance; /* of a value, which fails only when it is used */
    bool forgives;    /* under `.as<>` in one, where Kaitai does not check names */
} typing_scope;

/* A cast's type does not depend on its operand, which is therefore checked later. That is how an
 * instance can refer to itself in another object. */
typedef struct pending_cast {
    typing_scope in;
    expression *cast;
} pending_cast;

/* typing.c: operators and literals */

value_type check_expression(const typing_scope *in, expression *subject);
void check_pending_casts(front *self);

/* Reports at `where` unless a checked expression is of this kind. */
bool require_kind(const typing_scope *in, const expression *subject, value_kind kind,
                  location where, const char *role);

/* Reports at `where` unless two checked expressions can be compared with `==`. */
void require_comparable(const typing_scope *in, const expression *a, const expression *b,
                        location where);

/* Reports an error, and gives the type that says so. */
value_type type_error(const typing_scope *in, location where, const char *message);

/* typing_members.c: names, members and methods */

value_type check_name(const typing_scope *in, expression *name);
value_type check_member(const typing_scope *in, expression *access);
value_type check_function(const typing_scope *in, expression *call);
value_type check_sizeof_type(const typing_scope *in, expression *query);

/* typing_methods.c */

/* A method of a built-in type, on a checked receiver. */
value_type check_method(const typing_scope *in, expression *call);

/* typing_fields.c: each is worked out on first use */

value_type field_value_type(front *self, field *member, location used_at);
type *parent_type(front *self, type *child);
value_type check_parent_key(front *self, field *member);

/* value_types.c */

/* What can hold either; VALUE_ANY for a mix. */
value_type combine_types(pool *memory, value_type a, value_type b);
bool is_assignable(value_type from, value_type to);
bool is_number(value_type value);

/* For a message: "an integer", "an array of strings". */
const char *describe_type(pool *memory, value_type value);

/* Makes a literal such as `[1, 2]` an array of integers, when `wanted` is an array. */
void adapt_literal(pool *memory, expression *literal, value_type wanted);

#endif
