/* A place in a reader or writer where one field is handled: how to evaluate its expressions, how to
 * fail with its path, and how to call its type. */
#ifndef GENERATOR_SITE_H
#define GENERATOR_SITE_H

#include "emit/expression/value.h"

/* What the steps of one value share. */
typedef struct enclosure {
    const char *start;  /* where it starts, in a reader's stream or a writer's output */
    const char *bytes;  /* reading: those that were cut out for it, or NULL */
    const char *stated; /* writing: what `size` gives, once that is evaluated */
    bool stream;        /* writing: it has a stream of its own */
} enclosure;

typedef struct site {
    scope names;
    function *f;
    code *out;
    field *member;
    const char *failure; /* an expression that adds the field to the error's path, and is false */
    const char *io;

    /* What outer steps hand to inner ones. */
    const char *item;  /* the place of the item at hand; see item_place */
    const char *count; /* in a writer's loop: of all items */
    const char *kind;  /* the case that a selector calls for */
    enclosure *room;
    bool alone; /* the item is a record: it is in no loop, and its list keeps no hints */
} site;

/* `io` is the reader's cursor, or NULL where there is none. */
site site_start(function *f, field *member, const char *io, bool linked);

/* The same site, within the loop over the field's items. */
site site_of_item(const site *at, const char *index, const char *io);

/* Opens a loop over `count` items, and gives the site within it. `close_items` takes `begun`. */
site open_items(const site *at, const char *count, const char *io, size_t *begun);
void close_items(const site *at, size_t begun);

/* The place of the item at hand, or of the whole field; and of one case within that. */
const char *item_place(const site *at);
const char *value_place(const site *at, size_t index);

/* What a `-bw-write` field holds, as an int64_t. */
const char *held_number(pool *memory, const field *member);
const char *number_at(pool *memory, const field *member, const char *place); /* of an item */

/* In a traced reader, steps into the field or item, and out again to the depth that this gave. */
const char *trace_enter(const site *at);
void trace_leave(const site *at, const char *depth);

/* In a traced reader, reports the value that was just read. */
void trace_value(const site *at);

/* The field's id as a literal, or NULL for an inlined field. */
const char *path_step(const site *at);

/* `if (condition) return failure;`, and the same for a call that has to succeed. */
void fail_when(const site *at, const char *condition);
void check_call(const site *at, const char *format, ...) PRINTF_LIKE(2, 3);

/* For writers: when `condition` holds, the call has to succeed. */
void doubt_when(const site *at, const char *condition, const char *format, ...) PRINTF_LIKE(3, 4);

/* A function of its own for something that a site does with `node`. It takes what the site's names
 * need, and last `c_type *result`. If it is new, `inner->f` is set, for the caller to finish. */
function *find_helper(const site *at, const char *purpose, const expression *node,
                      const char *c_type, const char *result, scope *inner);
const char *helper_call(const site *at, const function *helper, const char *result);

/* An expression's value: in place if it cannot fail, and else from a function of its own. */
value evaluate(const site *at, const expression *node, value_type held);
const char *evaluate_integer(const site *at, const expression *node);

/* The field's size or count. A count below zero gives 0, and a reader notes it. */
const char *evaluate_length(const site *at, const expression *node);

/* Whether its size or count says that the field takes no bytes. */
const char *evaluate_emptiness(const site *at);

const char *evaluate_condition(const site *at, const expression *node);
const char *evaluate_negation(const site *at, const expression *node);

/* As evaluate_integer, but a failure gives BW_NO_VALUE unless it is fatal. */
const char *evaluate_leniently(const site *at, const expression *node);

/* The address of a governed member, or of a movable instance's area. NULL at run time if a doubt
 * stands in for a failure. */
const char *evaluate_address(const site *at, const expression *target);
const char *evaluate_area(const site *at);

/* A variable with the tag of the case that the field's selector calls for, or 0. */
const char *evaluate_case(const site *at);

/* Sets the owner's `_little` from its `endian` switch. */
void evaluate_order(function *f);

/* Gives a member of `self` that is not the user's a value. In a writer that has to be an lvalue. */
void store_member(function *f, const char *member, const char *given);

/* `const int64_t name = text;`, giving the name. */
const char *remember(const site *at, const char *c_type, const char *wanted, const char *text);

#endif
