/* Patches: changes to a file as short YAML, which apply beside each other. docs/patches.md has the
 * form. Link libbytewright-text.a. */
#ifndef BYTEWRIGHT_PATCHES_H
#define BYTEWRIGHT_PATCHES_H

#include <bytewright/compare.h>
#include <bytewright/save.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the form, which every patch states. */
#define BW_PATCH_VERSION 1

/* Writes the patch that turns one tree into another, and counts its changes. The stream is flushed
 * and stays open. */
bw_status bw_patch_write(bw_text *text, const bw_format *format, bw_tree before, bw_tree after,
                         FILE *stream, size_t *changes, bw_error *error);

typedef struct bw_patch {
    const char *name; /* for conflicts */
    bw_str text;
} bw_patch;

typedef struct bw_apply_options {
    const bw_patch *patches;
    size_t count;
    const char *name; /* of the file, for conflicts; may be NULL */
    FILE *conflicts;  /* gets a line for each */
    bw_favour favour;
    bool lossy; /* drop the values that this variant of the format has no place for */
} bw_apply_options;

typedef struct bw_applied {
    bw_merged merged;
    bw_edits edits;        /* for bw_save */
    size_t made, unneeded; /* changes, and those that the file or an earlier patch had made */
    size_t dropped;        /* values, with `lossy` */
    bool foreign;          /* a patch names another format */
    size_t culprit;        /* the index of the patch that an error lies in, or BW_NONE */
} bw_applied;

/* Reads a file and applies patches to it, in order. A conflict is not an error. The resulting tree
 * is to be written with bw_save; it lies in `arena`, and points into the file but not into the
 * patches. `error` may be NULL. */
bw_status bw_apply(bw_text *text, const bw_format *format, bw_bytes file,
                   const bw_apply_options *options, bw_applied *applied, bw_arena *arena,
                   bw_text_error *error);

#ifdef __cplusplus
}
#endif

#endif
