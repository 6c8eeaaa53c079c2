/* Reading and editing a tree by paths such as `items[level>50].name`. Link libbytewright-text.a.
 *
 * `arena` is always that of the tree, since instances are read into it. */
#ifndef BYTEWRIGHT_PATH_H
#define BYTEWRIGHT_PATH_H

#include <bytewright/save.h>
#include <bytewright/text.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Visits what a path reaches, in file order. A wrong path is BW_ERROR_TEXT, and so is one that
 * reaches nothing, unless that is because `[*]` met an empty list. Anything but BW_OK from the
 * visitor ends the walk. */
bw_status bw_path_visit(bw_text *text, const bw_type *type, void *root, const char *path,
                        bw_match_visitor visit, void *user, bw_arena *arena, bw_error *error);

/* Prints a path's value as one line of JSON. What is absent is `null`. A path that can pick several
 * items gives an array, but one whose `=` conditions pick just one gives that value. The stream is
 * flushed and stays open, and a path that fails prints nothing. */
bw_status bw_path_get(bw_text *text, const bw_type *type, void *root, const char *path,
                      FILE *stream, bw_arena *arena, bw_error *error);

/* Whether text has the form PATH=VALUE, with `=`, `+=`, `-=`, `*=` or `/=`. */
bool bw_is_assignment(const char *assignment);

/* Applies one assignment, which may be `LIST+=VALUE` or `_ID_case=TYPE`, and adds it to the `edits`
 * that bw_save is to be given. After a failure the tree may be partly edited. */
bw_status bw_path_edit(bw_text *text, const bw_type *type, void *root, const char *assignment,
                       bw_edits *edits, bw_arena *arena, bw_error *error);

typedef enum bw_list_edit { BW_LIST_REMOVE, BW_LIST_COPY, BW_LIST_MOVE } bw_list_edit;

/* As bw_path_edit, for whole items. `order` is a path whose items are removed, or whose copies are
 * appended to their lists. To move or copy one item to a place, it is `ITEM=INDEX`, `ITEM=LIST` or
 * `ITEM=OTHER_ITEM`, in front of which it then goes. */
bw_status bw_path_edit_list(bw_text *text, const bw_type *type, void *root, bw_list_edit edit,
                            const char *order, bw_edits *edits, bw_arena *arena, bw_error *error);

typedef struct bw_set_result {
    size_t matched, changed; /* values, over all the assignments */
    bw_bytes bytes;          /* the edited file; the arena owns it */
} bw_set_result;

/* bw_path_edit for each assignment in turn, and then bw_save. */
bw_status bw_path_set(bw_text *text, const bw_format *format, void *root,
                      const char *const *assignments, size_t count, bw_set_result *result,
                      bw_arena *arena, bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
