/* Sorts digests and finds them. Unlike a hash table, no choice of values makes it slow. */
#include "census.h"

#include <stdlib.h>

enum { FEW = 48, DIGIT_BITS = 10, DIGITS = 1 << DIGIT_BITS };

bw_status bw_tally_start(bw_tally *tally, size_t most, bw_arena *scratch, bw_error *error) {
    *tally = (bw_tally){bw_arena_items(scratch, most, sizeof *tally->pairs), 0};
    return tally->pairs ? BW_OK : bw_out_of_memory(error);
}

bw_status bw_tally_sort(bw_tally *tally, bw_error *error) {
    uint64_t *pairs = tally->pairs;
    if (tally->count <= FEW) {
        for (size_t i = 1, j; i < tally->count; i++) {
            const uint64_t pair = pairs[i];
            for (j = i; j > 0 && pairs[j - 1] > pair; j--)
                pairs[j] = pairs[j - 1];
            pairs[j] = pair;
        }
        return BW_OK;
    }
    uint64_t *spare = malloc(tally->count * sizeof *spare);
    if (!spare)
        return bw_out_of_memory(error);
    for (unsigned shift = 32; shift < 32 + BW_DIGEST_BITS; shift += DIGIT_BITS) {
        uint32_t starts[DIGITS + 1] = {0};
        memcpy(spare, pairs, tally->count * sizeof *spare);
        for (size_t i = 0; i < tally->count; i++)
            starts[(spare[i] >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < tally->count; i++)
            pairs[starts[(spare[i] >> shift) % DIGITS]++] = spare[i];
    }
    free(spare);
    return BW_OK;
}

size_t bw_tally_seek(const bw_tally *tally, bw_digest digest) {
    size_t low = 0;
    for (size_t high = tally->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (tally->pairs[middle] >> 32 < digest)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t bw_tally_find(const bw_tally *tally, bw_digest digest, size_t *first) {
    const size_t low = bw_tally_seek(tally, digest);
    size_t found = 0;
    while (found < 2 && low + found < tally->count && tally->pairs[low + found] >> 32 == digest)
        found++;
    *first = found > 0 ? (uint32_t)tally->pairs[low] : BW_NONE;
    return found;
}

size_t bw_roll_named(const bw_roll *roll, uint64_t name, bw_entry **first) {
    const bw_tally *tally = &roll->by_name;
    const bw_digest digest = bw_digest_of(name);
    size_t found = 0;
    *first = NULL;
    for (size_t at = bw_tally_seek(tally, digest);
         found < 2 && at < tally->count && tally->pairs[at] >> 32 == digest; at++) {
        bw_entry *entry = &roll->entries[(uint32_t)tally->pairs[at]];
        if (entry->name == name && found++ == 0)
            *first = entry;
    }
    return found;
}
