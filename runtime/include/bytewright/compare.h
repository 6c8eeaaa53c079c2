/* Comparing and merging trees by key and field. Link libbytewright-text.a. */
#ifndef BYTEWRIGHT_COMPARE_H
#define BYTEWRIGHT_COMPARE_H

#include <bytewright/text.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Prints a line for each changed value and for each added or removed record, and counts the lines.
 * Where data lies in the file is not compared. The stream is flushed and stays open. */
bw_status bw_diff(bw_text *text, const bw_type *type, bw_tree before, bw_tree after, FILE *stream,
                  size_t *differences, bw_error *error);

/* Prints all that bw_diff compares, as `path: value` lines for a line-based diff. */
bw_status bw_list_values(bw_text *text, const bw_type *type, bw_tree tree, FILE *stream,
                         bw_error *error);

/* Text shows some lengths and checksums that the writer corrects, such as those held as digits.
 * This gives the ones in `after` that only followed other changes their values from `before`, so
 * that a patch or a merge takes them for no change. Keep `before` as long as `after`. */
bw_status bw_leave_to_writer(const bw_format *format, bw_tree before, bw_tree after,
                             bw_error *error);

typedef struct bw_merged {
    void *root; /* to be written; NULL when there are conflicts */
    size_t conflicts;
    size_t settled; /* the conflicts that a favour decided, which do not count above */
    void *clean;    /* with all changes that do not conflict, and ours where they do */
} bw_merged;

/* Combines the changes that `ours` and `theirs` made to `base`, whose root is NULL if they have no
 * common ancestor. Each conflict is a line on `conflicts`, and is not an error. The result lies in
 * our arena and shares memory with our tree and theirs: keep both, and do not use them again. */
bw_status bw_merge(bw_text *text, const bw_type *type, bw_tree base, bw_tree ours, bw_tree theirs,
                   FILE *conflicts, bw_merged *merged, bw_error *error);

/* Who wins a conflict. Among patches, ours is the file or the earlier patch. */
typedef enum bw_favour { BW_FAVOUR_NONE, BW_FAVOUR_OURS, BW_FAVOUR_THEIRS } bw_favour;

/* The same with conflicts settled for one side. They are still listed. */
bw_status bw_merge_favouring(bw_text *text, const bw_type *type, bw_tree base, bw_tree ours,
                             bw_tree theirs, bw_favour favour, FILE *conflicts, bw_merged *merged,
                             bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
