/* The file as it was before the edit that is being saved. */
#ifndef BYTEWRIGHT_TEXT_SAVE_ORIGINAL_H
#define BYTEWRIGHT_TEXT_SAVE_ORIGINAL_H

#include <bytewright/save.h>

static inline const bw_format *bw_original_format(const bw_format *result,
                                                  const bw_save_options *options) {
    return options->original_format ? options->original_format : result;
}

/* Reads it into the tree's arena. BW_ABSENT if there is none. */
static inline bw_status bw_read_original(const bw_format *result, const bw_save_options *options,
                                         bw_tree *tree) {
    const bw_bytes bytes = options->original;
    return bytes.data ? bw_original_format(result, options)
                            ->read(&tree->root, bytes.data, bytes.size, tree->arena, NULL)
                      : BW_ABSENT;
}

#endif
