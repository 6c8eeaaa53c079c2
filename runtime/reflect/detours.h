/* What a walk needs in order to follow positioned instances, which may loop or chain without end.
 */
#ifndef RUNTIME_REFLECT_DETOURS_H
#define RUNTIME_REFLECT_DETOURS_H

#include "support.h"

/* A view that waits its turn. */
typedef struct bw_detour {
    const bw_field *field;
    bw_value owner;
    const bw_path *parent; /* of a long path, more than an error can show */
    size_t outer_size;
    struct bw_detour *next;
} bw_detour;

/* Start one as `{0}`, and end it by freeing `memory`. */
typedef struct bw_detours {
    bw_arena memory;
    bw_map seen;
    bw_detour *waiting;
    size_t outer_size; /* of the stream of the outermost view that the walk is in, or 0 */
} bw_detours;

/* Notes a view that was just read. BW_ABSENT if it lies within its own kind, and those bytes have
 * been entered before. */
bw_status bw_detour_enter(bw_detours *self, const bw_path *view, void *owner);

/* False without memory. */
bool bw_detour_postpone(bw_detours *self, const bw_field *field, bw_value owner,
                        const bw_path *parent);

/* Whether the failure of a view says that the file is cut, and not just that the view may not
 * apply: it lacks bytes, and lies in no other view or runs over the end of that one's stream. */
bool bw_detour_is_cut(const bw_detours *self, const bw_field *field, void *owner,
                      const bw_error *error);

#endif
