/* Which bytes of a file differ from those of another version of it. Where the size has changed,
 * bytes may have kept their distance from either end. */
#ifndef BYTEWRIGHT_TEXT_INFER_CHANGED_BYTES_H
#define BYTEWRIGHT_TEXT_INFER_CHANGED_BYTES_H

#include <bytewright/reflect.h>

/* Without the other version, its size and a hash of each of so many blocks stand for it. */
enum { BW_BLOCKS = 64, BW_DIGEST_SIZE = 1 + BW_BLOCKS };

typedef struct bw_changes {
    bw_bytes file, other; /* the second has NULL data if only its digest is known */
    bool resized;
    size_t first, last; /* no change lies outside these */
    struct bw_stretch {
        size_t start, end;
    } kept[BW_BLOCKS]; /* by a digest, in order */
    size_t kept_count;
} bw_changes;

void bw_digest_of(bw_bytes file, uint64_t digest[BW_DIGEST_SIZE]);

/* Each gives false if nothing has changed. */
bool bw_changes_from(bw_changes *changes, bw_bytes file, bw_bytes other);
bool bw_changes_from_digest(bw_changes *changes, bw_bytes file,
                            const uint64_t digest[BW_DIGEST_SIZE]);

/* What bw_changes_from gives with its two files the other way round. */
bw_changes bw_changes_reversed(const bw_changes *changes);

/* The first changed byte from `start` up to `end`, or BW_NONE. With NULL, all have changed. */
size_t bw_first_change(const bw_changes *changes, size_t start, size_t end);

#endif
