/* Finds the views that alone describe their bytes, and makes them the owners of those. */
#ifndef RUNTIME_REFLECT_CLAIMS_H
#define RUNTIME_REFLECT_CLAIMS_H

#include "support.h"

typedef struct bw_claiming {
    bool (*allows)(void *user, const bw_field *view); /* NULL allows all */
    void *user;
    size_t count; /* of the claims that were made */
} bw_claiming;

/* For a tree that has just been read. After a failure it is of no more use. */
bw_status bw_claim_views(bw_claiming *claiming, const bw_type *type, bw_tree tree, bw_error *error);

#endif
