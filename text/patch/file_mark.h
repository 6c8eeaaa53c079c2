/* The `base` of a patch: the CRC-32 of the file that it was made from. */
#ifndef BYTEWRIGHT_TEXT_PATCH_FILE_MARK_H
#define BYTEWRIGHT_TEXT_PATCH_FILE_MARK_H

#include <bytewright/checksum.h>

#include <stdio.h>

typedef struct bw_file_mark {
    char text[sizeof "0x12345678"];
} bw_file_mark;

static inline bw_file_mark bw_file_mark_of(bw_bytes file) {
    bw_file_mark mark;
    const uint32_t crc = (uint32_t)bw_checksum_of(bw_checksum_find("CRC-32"), file.data, file.size);
    (void)snprintf(mark.text, sizeof mark.text, "0x%08lx", (unsigned long)crc);
    return mark;
}

#endif
