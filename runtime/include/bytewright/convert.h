/* Moving a tree to a related format by field name. Link libbytewright-text.a. */
#ifndef BYTEWRIGHT_CONVERT_H
#define BYTEWRIGHT_CONVERT_H

#include <bytewright/text.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_converted {
    void *root;  /* to be written in the new format */
    size_t lost; /* values that were dropped or cut to range, or would have been */
} bw_converted;

/* Builds a tree of type `to` in `arena`, which is that of `root`; the two trees share memory.
 * New fields take their `-bw-default`. A value that has no place in the new type is a loss, unless
 * it is its field's default, or zero where there is none. `text->note` gets a line for each field
 * with losses. They are BW_ERROR_UNWRITABLE; with `lossy` they are dropped or cut to range.
 * Where one type is a container around the other, the tree is wrapped or unwrapped. */
bw_status bw_convert(bw_text *text, const bw_type *from, void *root, const bw_type *to, bool lossy,
                     bw_converted *converted, bw_arena *arena, bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
