/* The checksums that have names. */
#include <bytewright/checksum.h>
#include <bytewright/internal/checksum_list.h>

#define NAMED_CHECKSUM(names, bits, kind, ...) {names, kind(bits, __VA_ARGS__)},

const bw_named_checksum bw_checksums[] = {BW_EACH_CHECKSUM(NAMED_CHECKSUM)};
const size_t bw_checksum_count = sizeof bw_checksums / sizeof bw_checksums[0];

const bw_checksum *bw_checksum_find(const char *name) {
    for (size_t i = 0; i < bw_checksum_count; i++)
        if (bw_checksum_is_named(bw_checksums[i].names, name))
            return &bw_checksums[i].algorithm;
    return NULL;
}
