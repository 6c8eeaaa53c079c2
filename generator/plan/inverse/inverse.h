/* Works an expression backwards: which stores into the tree would give it a wanted value.
 * The answers are guesses, which generated code checks by evaluating the expression. */
#ifndef GENERATOR_INVERSE_H
#define GENERATOR_INVERSE_H

#include "plan/passes.h"

typedef enum inverting {
    INVERT_LINEAR,   /* only sums and constant factors */
    INVERT_POSITION, /* the same, and factors that the data gives */
    INVERT_COUNT,    /* linear, and a size that is divided by that of an item */
    INVERT_LENGTH,   /* anything, through plain integers and text */
    INVERT_INSTANCE  /* also through flags, enums and floats, as the user asked for the value */
} inverting;

typedef struct inverses {
    VECTOR(governor) all;
} inverses;

/* One for each member that could give `whole` its value, or each group that does so together. */
inverses inverses_of(pool *memory, expression *whole, inverting how);

/* Whether the member is within the object that the expression belongs to. */
bool is_within(const expression *target);

/* Whether some way of the rule stores into the member. */
bool rule_changes(const governor *rule, const field *member);

/* Whether the field's size has the form of padding's; and, once all rules are chosen, sets
 * `padding` and `implied`. */
bool may_be_padding(const field *member);
void plan_padding(field *member);

/* --- For the files of this folder --- */

typedef struct inverter {
    pool *memory;
    inverting how;
    expression *whole;
    int expansions, steps;
} inverter;

/* What is asked of a part of the expression. */
typedef struct goal {
    expression *value;
    uint64_t bits; /* those of it that reach the result */
} goal;

inverses invert(inverter *state, expression *node, goal wanted);

/* Of `a ? b : c`; and of operands that hold different bits of one number. */
inverses invert_choice(inverter *state, expression *node, goal wanted);
inverses invert_parts(inverter *state, expression *a, goal of_a, expression *b, goal of_b);

/* The bits that an integer may have set. */
uint64_t possible_bits(const expression *node);

/* Whether the node, or a value instance that it uses, names the member. */
bool names_member(const expression *node, const field *member);

expression *literal(const inverter *state, uint64_t bits);
expression *operation(const inverter *state, expression *a, expression_kind kind, expression *b);
change *new_change(const inverter *state, change_kind kind, expression *target, expression *value);

#endif
