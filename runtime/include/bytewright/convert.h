/* Moving a tree to a related format by field name. Link libbytewright-text.a. */
#ifndef BYTEWRIGHT_CONVERT_H
#define BYTEWRIGHT_CONVERT_H

#include <bytewright/text.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_converted {
    void *root;  /* to be written in the new format */
    size_t lost; /* values that were dropped or cut to range; 1 if a loss was refused */
} bw_converted;

/* Builds a tree of type `to` in `arena`, which is that of `root`; the two trees share memory.
 * New fields take their `-bw-default`. A value that has no place in the new type is refused with
 * BW_ERROR_UNWRITABLE, unless it is its default, or else zero. With `lossy` it is dropped or cut to
 * range instead, and `text->note` gets a line for each field that lost some. */
bw_status bw_convert(bw_text *text, const bw_type *from, void *root, const bw_type *to, bool lossy,
                     bw_converted *converted, bw_arena *arena, bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
