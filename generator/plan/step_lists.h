/* What the files that choose steps share. */
#ifndef GENERATOR_STEP_LISTS_H
#define GENERATOR_STEP_LISTS_H

#include "plan/step.h"

typedef struct planner {
    pool *memory;
    bool writes, traced;
} planner;

/* A step of the same field and case as `outer`: on its own, or at the end of outer's list. */
step *new_step(const planner *p, const step *outer, step_kind kind);
step *add_step(const planner *p, step *outer, step_kind kind);

/* The same, for another field or for none. */
step *add_step_for(const planner *p, step *outer, step_kind kind, field *member);

/* An ITEM of the same field, on its own. */
step *new_item(const planner *p, const step *outer);

/* Takes out of a reader's steps all that the end of its data does not depend on. */
void skim(step *all);

/* The functions below add to the list of `to`, for its field. */

/* Its value or items, whatever its `if` and count say. */
void add_field(const planner *p, step *to);

/* A job for the structs in it that have one. */
void add_descent(const planner *p, step *to, job task);

/* A BOUNDARY, if `varies` and views may point into the stream. */
void add_boundary(const planner *p, step *to, bool varies);

/* Gives the step under which expressions see the whole tree, as they do after reading. */
step *add_unwatched(const planner *p, step *to);

static inline bool has_watch(const field *member) {
    return member->plan->watched && member->plan->held != HELD_ARRAY;
}

static inline bool spans_bits(const field *member) {
    return member->plan->bit_order || member->owner->schema->plan->loose_bits;
}

#endif
