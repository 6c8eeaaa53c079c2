/* What an audit remembers of breaches, to tell old ones from new ones. All goes by names and
 * values, so that it holds across the variants of a format. */
#ifndef RUNTIME_REFLECT_AUDIT_H
#define RUNTIME_REFLECT_AUDIT_H

#include "support.h"

/* Sums up a tree's breaches in one quick pass. Each is 0 if there are none of its kind, and trees
 * with equal digests have the same ones. */
typedef struct bw_digests {
    uint64_t rules, keys;
} bw_digests;

/* Of `audit`, only `views` and `on_error` count. */
bw_digests bw_audit_digests(bw_audit audit, const bw_type *type, bw_tree tree);

/* Hashes of a broken rule: with its path, and with what it is about. */
typedef struct bw_breach_marks {
    uint64_t place, content;
    bool of_record; /* the content is a whole record, which other edits change too */
} bw_breach_marks;

uint64_t bw_mark_path(uint64_t mark, const bw_path *path);

/* The count under a mark, which starts at 0 and moves at the next call. NULL without memory. */
size_t *bw_mark_count(bw_map *map, uint64_t mark, bw_arena *arena);
size_t bw_marks_counted(const bw_map *map, uint64_t mark);

/* A baseline gets each old breach. A later tree's breaches all go first to bw_marks_tally and then
 * to bw_marks_are_old, with one `tally`. The first two give false without memory. */
bool bw_marks_learn(bw_map *baseline, bw_breach_marks marks, bw_arena *arena);
bool bw_marks_tally(const bw_map *baseline, bw_map *tally, bw_breach_marks marks, bw_arena *arena);
bool bw_marks_are_old(const bw_map *baseline, bw_map *tally, bw_breach_marks marks,
                      bw_arena *arena);

#endif
