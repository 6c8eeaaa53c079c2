/* The `base` of a patch: a hash of the file that it was made from. A CRC will not do: in a file
 * that holds its own, as a PNG does, it stays the same after an edit. */
#ifndef BYTEWRIGHT_TEXT_PATCH_FILE_MARK_H
#define BYTEWRIGHT_TEXT_PATCH_FILE_MARK_H

#include "reflect/map.h"

#include <bytewright/internal/endian.h>

#include <stdio.h>

typedef struct bw_file_mark {
    char text[sizeof "0x12345678"];
} bw_file_mark;

static inline bw_file_mark bw_file_mark_of(bw_bytes file) {
    uint64_t hash = file.size;
    size_t at = 0;
    for (; file.size - at >= sizeof hash; at += sizeof hash)
        hash = bw_hash_word(hash, bw_load_u8le(file.data + at));
    for (; at < file.size; at++)
        hash = bw_hash_word(hash, file.data[at]);
    bw_file_mark mark;
    (void)snprintf(mark.text, sizeof mark.text, "0x%08lx", (unsigned long)(uint32_t)hash);
    return mark;
}

#endif
