/* The fields of each type that a walk has to look at, picked once, so that a walk over many records
 * spends nothing on the others. */
#ifndef RUNTIME_REFLECT_SELECTION_H
#define RUNTIME_REFLECT_SELECTION_H

#include "support.h"

typedef struct bw_selection {
    const bw_type *type;
    struct bw_selection *next;
    void *note; /* the user's; starts as NULL */
    size_t count;
    const bw_field *fields[];
} bw_selection;

enum { BW_SELECTION_CHAINS = 31 };

/* Start one as `{wants, user}`, and free its `memory`. */
typedef struct bw_selections {
    bool (*wants)(const void *user, const bw_field *field);
    const void *user;
    bw_arena memory;
    bw_selection *chains[BW_SELECTION_CHAINS];
} bw_selections;

bw_selection *bw_select_fields(bw_selections *all, bw_selection **chain, const bw_type *type);

/* NULL if there is no memory. */
static inline bw_selection *bw_selection_of(bw_selections *all, const bw_type *type) {
    bw_selection **chain = &all->chains[(uintptr_t)type / sizeof(void *) % BW_SELECTION_CHAINS];
    for (bw_selection *known = *chain; known; known = known->next)
        if (known->type == type)
            return known;
    return bw_select_fields(all, chain, type);
}

#endif
