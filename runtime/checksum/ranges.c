/* Sums the bytes of fields, and reports a checksum that is wrong. */
#include "../core/error.h"

#include <bytewright/internal/summing.h>

/* Gives where the range starts. */
static size_t enter_range(bw_summing *summing, const bw_span *first, const bw_span *last) {
    const size_t start = first->offset - (first->shares && first->offset != summing->open_at);
    const size_t end = last->offset + last->size;
    if (first->shares || end > first->offset)
        summing->open_at = last->open ? end : 0;
    return start;
}

void bw_sum_range(bw_summing *summing, const uint8_t *stream, const bw_span *first,
                  const bw_span *last) {
    const size_t at = enter_range(summing, first, last);
    bw_sum_add(&summing->sum, stream + at, last->offset + last->size - at);
}

void bw_sum_around(bw_summing *summing, const uint8_t *stream, const bw_span *first,
                   const bw_span *last, size_t hole, size_t hole_size) {
    bw_sum *sum = &summing->sum;
    size_t at = enter_range(summing, first, last);
    const size_t end = last->offset + last->size;
    if (hole_size > 0 && hole >= at && hole <= end && hole_size <= end - hole) {
        bw_sum_add(sum, stream + at, hole - at);
        bw_sum_add_zeros(sum, hole_size);
        at = hole + hole_size;
    }
    bw_sum_add(sum, stream + at, end - at);
}

/* A view is read on demand, by callers that may only want to look. */
bool bw_wrong_sum(bw_context *c, const bw_stored *stored, size_t offset) {
    if (c->writing)
        return true;
    c->arena->wrong_values++;
    if (!c->verifies)
        return true;
    (void)bw_fail(c, BW_ERROR_INVALID, "is 0x%llx, but the data gives 0x%llx",
                  (unsigned long long)stored->value, (unsigned long long)stored->basis);
    bw_locate(c, offset);
    return false;
}
