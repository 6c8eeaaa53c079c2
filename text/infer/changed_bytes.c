/* Finds the bytes that an edit has changed, from the other version of a file or from its digest. */
#include "changed_bytes.h"

#include <bytewright/checksum.h>

#include <string.h>

enum { LONGEST_STEP = 4096, STEP_RATIO = 16 };

/* The first place from `start` at which the file differs from the other one moved by `shift`. */
static size_t first_difference(const bw_changes *changes, size_t start, size_t end, size_t shift) {
    const uint8_t *here = changes->file.data, *there = changes->other.data;
    if (start + shift >= changes->other.size)
        return start;
    const size_t room = changes->other.size - (start + shift);
    end = end - start < room ? end : start + room;
    for (size_t step = LONGEST_STEP; step > 0; step /= STEP_RATIO)
        while (end - start >= step && memcmp(here + start, there + (start + shift), step) == 0)
            start += step;
    return start;
}

bool bw_changes_from(bw_changes *changes, bw_bytes file, bw_bytes other) {
    *changes = (bw_changes){file, other, file.size != other.size, .last = file.size};
    if (changes->resized)
        return true;
    changes->first = first_difference(changes, 0, file.size, 0);
    for (size_t step = LONGEST_STEP; step > 0; step /= STEP_RATIO)
        while (changes->last - changes->first >= step &&
               memcmp(file.data + changes->last - step, other.data + changes->last - step, step) ==
                   0)
            changes->last -= step;
    return changes->first < changes->last;
}

bw_changes bw_changes_reversed(const bw_changes *changes) {
    return (bw_changes){changes->other, changes->file, changes->resized, .first = changes->first,
                        .last = changes->resized ? changes->other.size : changes->last};
}

static size_t block_start(uint64_t size, size_t block) {
    return (size_t)(size * block / BW_BLOCKS);
}

static uint64_t hash_of(const uint8_t *data, size_t size) {
    static const bw_checksum crc = BW_CRC_LSB(32, 0x1edc6f41, 0xffffffff, 0xffffffff);
    return bw_checksum_of(&crc, data, size);
}

void bw_digest_of(bw_bytes file, uint64_t digest[BW_DIGEST_SIZE]) {
    digest[0] = file.size;
    for (size_t i = 0; i < BW_BLOCKS; i++) {
        const size_t start = block_start(file.size, i);
        digest[1 + i] = hash_of(file.data + start, block_start(file.size, i + 1) - start);
    }
}

bool bw_changes_from_digest(bw_changes *changes, bw_bytes file,
                            const uint64_t digest[BW_DIGEST_SIZE]) {
    const uint64_t size = digest[0] <= BW_MAX_INPUT ? digest[0] : 0;
    *changes = (bw_changes){file, .resized = file.size != size, .last = file.size};
    size_t reached = 0;
    bool seam = changes->resized;
    for (size_t i = 0; i < BW_BLOCKS; i++) {
        const size_t length = block_start(size, i + 1) - block_start(size, i);
        for (unsigned moved = 0; moved <= changes->resized; moved++) {
            const size_t start = block_start(size, i) + (moved ? file.size - (size_t)size : 0);
            if (length == 0 || start < reached || start > file.size || length > file.size - start ||
                hash_of(file.data + start, length) != digest[1 + i])
                continue;
            /* Whole blocks may have gone from just before the first that has moved. */
            reached = start + length;
            changes->kept[changes->kept_count++] =
                (struct bw_stretch){start + (moved && seam), reached};
            seam = seam && !moved;
            break;
        }
    }
    return changes->resized || changes->kept_count < BW_BLOCKS;
}

size_t bw_first_change(const bw_changes *changes, size_t start, size_t end) {
    if (!changes)
        return start;
    start = start > changes->first ? start : changes->first;
    end = end < changes->last ? end : changes->last;
    for (size_t i = 0; i < changes->kept_count && changes->kept[i].start <= start; i++)
        start = changes->kept[i].end > start ? changes->kept[i].end : start;
    if (start >= end || !changes->other.data)
        return start < end ? start : BW_NONE;
    const size_t shift = changes->other.size - changes->file.size;
    const size_t kept = first_difference(changes, start, end, 0);
    const size_t moved = shift ? first_difference(changes, start, end, shift) : kept;
    return kept == end || moved == end ? BW_NONE : kept > moved ? kept : moved;
}
