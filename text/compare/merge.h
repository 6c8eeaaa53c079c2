/* What the two halves of the three-way merge share: merge.c takes fields, merge_list.c lists. */
#ifndef BYTEWRIGHT_TEXT_COMPARE_MERGE_H
#define BYTEWRIGHT_TEXT_COMPARE_MERGE_H

#include "lines.h"
#include "reflect/equal.h"

typedef enum bw_version { BW_BASE, BW_OURS, BW_THEIRS, BW_VERSIONS } bw_version;

/* One thing in each of the trees. The result is made in ours. */
typedef struct bw_three {
    void *of[BW_VERSIONS]; /* the base's is NULL when the two have no ancestor */
} bw_three;

typedef struct bw_merger {
    bw_lines conflicts;
    bw_arena *arenas[BW_VERSIONS], scratch;
    bw_comparer comparer;
} bw_merger;

/* The merger's comparer, set up for two of the trees. */
bw_comparer *bw_merge_comparer(bw_merger *merger, bw_version left, bw_version right);

/* Whether two of three items have the same content. */
bool bw_merge_same_item(bw_merger *merger, const bw_shape *shape, bw_three items, bw_version left,
                        bw_version right);

/* Reports a conflict between three items, of which any may be NULL. */
bw_status bw_merge_item_conflict(bw_merger *merger, const bw_path *path, bw_three items);

/* Merges one item of `path->field` that both sides have. */
bw_status bw_merge_item(bw_merger *merger, const bw_path *path, bw_three items);

/* Merges the list `path->field` of three owners, which both sides have. */
bw_status bw_merge_list(bw_merger *merger, const bw_path *path, bw_three owners);

#endif
