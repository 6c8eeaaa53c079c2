/* The planning passes, and the walks that they share. */
#ifndef GENERATOR_PASSES_H
#define GENERATOR_PASSES_H

#include "plan/plan.h"

void plan_filled_in(program *all);
void plan_varints(program *all);
void plan_uses(program *all);
void plan_areas(program *all);
void plan_recursion(program *all);
void plan_sentinels(program *all);
void plan_governors(program *all);
void plan_following(program *all);
void plan_roles(program *all);
void plan_stand_ins(program *all);
void plan_setters(program *all);
void plan_links(program *all);
void plan_watches(program *all);
void plan_views(program *all);
void plan_holding(program *all);
void plan_patching(program *all);
void plan_view_edits(program *all);
void plan_memos(program *all);
void plan_records(program *all);
void plan_refusals(program *all);
void plan_names(program *all);

/* When an expression is evaluated. */
typedef enum moment {
    WHILE_READING, /* and while writing, with the stream's cursor at hand */
    WHEN_PLACING,  /* of a movable instance */
    WHEN_WRITING,  /* `-bw-write` */
    ON_DEMAND,     /* of other instances */
    WHEN_CHECKING  /* `-bw-warn`, `-bw-detect` and `to-string` */
} moment;

typedef struct visit {
    program *all;
    type *owner;
    field *member; /* NULL for the type's own expressions */
    moment when;
} visit;

/* Returns whether to go on into the node's operands. */
typedef bool visitor(const visit *at, expression *node);

/* Calls the visitor on every node of every expression that generated code evaluates. */
void visit_expressions(program *all, visitor *function);
void visit_type(program *all, type *owner, visitor *function);

/* Calls the function on every use of a type until it reports no change. */
void propagate(program *all, bool (*function)(type *owner, field *member, storage *store));

/* Sets a flag, and gives whether that was a change. */
static inline bool raise_flag(bool *flag, bool condition) {
    const bool changed = condition && !*flag;
    *flag |= condition;
    return changed;
}

expression *new_expression(pool *memory, expression_kind kind, value_type result, location where,
                           expression *operand);

/* An expression of another object's, as it reads from where `self` names that object. */
expression *substitute(pool *memory, const expression *node, expression *self);

/* `a` and `b` under an operator that gives a value of that kind. */
expression *new_operation(pool *memory, expression_kind kind, value_kind result, expression *a,
                          expression *b);
/* An expression of some type, as it reads from where `object` names one of that type. */
expression *seen_from(pool *memory, expression *node, expression *object);

/* A value instance's expression, as it reads from where `reference` names the instance. */
expression *expand_instance(pool *memory, const expression *reference);

/* Whether the node, or the value instances that it uses, has a node that passes the test. */
bool depends_on(const expression *node, bool (*test)(const expression *node));

/* The same walk, with a test that has something to go by. A search that is too long says yes. */
bool search_expression(const expression *node, bool (*test)(const expression *node, void *user),
                       void *user);

/* The member that `whole` is linear in, if the writer could change it; or NULL. */
governor *plan_invert(pool *memory, const field *site, expression *whole);

/* How the setter of a case can give the selector a value; or NULL. */
governor *plan_selector_rule(pool *memory, const field *member);

/* Whether text has all that an expression reads by the end of its owner; if so, flags those fields.
 */
bool plan_selectors(const expression *node, const type *owner);

/* Whether the bit fields that end the type may leave some of a byte to whatever comes next. */
bool spills_bits(const type *owner);

/* The only use of a type in its schema, or NULL. */
const use *only_use(const type *used);

/* For plan_links: shares out the work of an EXPR_CHECKSUM among the objects that it covers. */
void plan_checksum(const visit *at, const expression *checksum);

#endif
