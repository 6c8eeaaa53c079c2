/* The edits of views. One pass of the writer collects them, and the next puts them in. */
#ifndef RUNTIME_PLACEMENT_PATCH_H
#define RUNTIME_PLACEMENT_PATCH_H

#include "stream.h"

/* Hands in a view that has a `patch`. */
bool bw_collect_patch(bw_writer *w, const bw_view *view, const bw_view_rule *rule);

/* A doubt about a view that the edit of another would damage. `written` is its own new bytes. */
bool bw_check_neighbours(bw_writer *w, const bw_view *view, const bw_view_rule *rule,
                         bw_bytes written);

/* The advice for two edits that are each right alone. */
#define BW_ONE_AT_A_TIME "make one edit, and read the new file before the other"

#endif
