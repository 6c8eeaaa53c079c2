/* Writing an edited tree with every check that the bytewright command makes. Link
 * libbytewright-text.a. */
#ifndef BYTEWRIGHT_SAVE_H
#define BYTEWRIGHT_SAVE_H

#include <bytewright/infer.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What bw_path_edit has set in a tree, whose arena owns it. Start one as `bw_edits edits = {0}`. */
typedef struct bw_edits {
    size_t matched, changed;      /* values, over all the assignments */
    size_t added, removed, moved; /* items of lists */

    /* A positioned instance was edited. A program that does so directly sets this itself. */
    bool views;

    struct bw_edit *first, *last; /* private, as is the next */
    size_t deferred;
} bw_edits;

/* A plain number that no longer is what it was before the edit. Valid during the call only. */
typedef struct bw_stale {
    const bw_format *format;
    const bw_relation *relation;
    const bw_path *path;
    char value[32]; /* that it should have, as an assignment takes it */
} bw_stale;

/* Start from `{0}`. */
typedef struct bw_save_options {
    bw_edits *edits; /* values that the writer may not correct; may be NULL */

    /* Gets each `-bw-warn` rule and key that the result breaks, and the original does not. These do
     * not fail the save. When it is NULL, they are not looked for. */
    void (*on_breach)(void *user, const bw_breach *breach);

    /* Gets each number that the edit leaves stale. These fail the save, with the first as its
     * error. They are looked for if there is an `original` or `relations`. May be NULL. */
    void (*on_stale)(void *user, const bw_stale *stale);
    void *user;

    /* What the result will be called, without its folder, or NULL. A name that the schema's
     * `-bw-file-name` does not allow is a breach too. */
    const char *file_name;

    /* The file before the edit, if there is one. A NULL format is that of the result. */
    bw_bytes original;
    const bw_format *original_format;

    /* What an export says under `_text.relations`. Unless NULL, it replaces a search of `original`.
     */
    const char *relations;

    /* The tree combines several people's edits, so a number that one of them set can be stale. */
    bool combined;
} bw_save_options;

/* Writes a tree, reads the bytes back, and fails with BW_ERROR_UNWRITABLE unless they hold the
 * tree's data. An edited positioned instance overwrites other fields by design, so then only the
 * `edits` are compared. Unlike ID_write it keeps to a memory budget when the arena has no limit, so
 * a small tree cannot ask for gigabytes. `options` may be NULL. The arena owns the bytes. */
bw_status bw_save(const bw_format *format, void *root, const bw_save_options *options,
                  bw_bytes *bytes, bw_arena *arena, bw_error *error);

/* Gives `on_wrong`, which may be NULL, each verified field that is wrong, and counts those. It
 * looks into positioned instances if `views` is set. */
size_t bw_wrong_checksums(const bw_type *type, bw_tree tree, bool views,
                          void (*on_wrong)(void *user, const bw_breach *breach), void *user);

/* Has the next write put right the field of such a breach. Give bw_save the `edits`. */
void bw_repair_checksum(const bw_breach *wrong, bw_edits *edits);

#ifdef __cplusplus
}
#endif

#endif
