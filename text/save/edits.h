/* The scalars that a user set, which have to read back as they were before the write. */
#ifndef BYTEWRIGHT_TEXT_SAVE_EDITS_H
#define BYTEWRIGHT_TEXT_SAVE_EDITS_H

#include <bytewright/save.h>

bw_status bw_edits_add(bw_edits *edits, const bw_path *path, bw_arena *arena, bw_error *error);

/* Keeps an assignment to a stand-in that does not apply yet. After each later one, bw_edits_resume
 * hands it to `assign` if it has come to apply; bw_edits_note refuses any that is left. */
typedef bw_status bw_resumer(void *user, const bw_match *match, bw_str source, char sign,
                             bw_error *error);
bw_status bw_edits_defer(bw_edits *edits, const bw_path *path, bw_str source, char sign,
                         bw_arena *arena, bw_error *error);
bw_status bw_edits_resume(bw_edits *edits, bw_value root, bw_resumer *assign, void *user,
                          bw_arena *arena, bw_error *error);

/* Notes which member the edit just added has set, if it was through a stand-in. */
void bw_edits_pin(bw_edits *edits, const bw_match *match);

/* Lists that are about to be rearranged. */
typedef struct bw_renumbering {
    bw_map members; /* by a list's address: its place in `lists` */
    size_t **lists; /* for each item its new index, or BW_NONE if it goes */
} bw_renumbering;

/* Lets the edits follow their items. */
bw_status bw_edits_renumber(bw_edits *edits, const bw_renumbering *numbers, bw_value root,
                            bw_arena *arena, bw_error *error);

/* Takes their values from the tree, and later compares those with the tree that was read back. */
bw_status bw_edits_note(bw_edits *edits, bw_value root, bw_arena *arena, bw_error *error);
bw_status bw_edits_check(const bw_edits *edits, bw_value root, bw_arena *arena, bw_error *error);

/* Adds to a map the address of each value in `root` that has this id, and was set or had a part
 * set. */
bw_status bw_edits_addresses(const bw_edits *edits, const char *id, bw_value root, bw_arena *arena,
                             bw_map *addresses);

#endif
