/* The members that have `-bw-write`, and the spans that it may look at. */
#include "../core/integer.h"

#include <bytewright/internal/writer.h>

bool bw_compute(bw_writer *w, const bw_governor *governor, void *member, int64_t value,
                bw_stored stored) {
    const bw_range allowed = bw_range_of(governor->bits, governor->is_signed);
    if (stored.value != stored.basis && value == stored.basis)
        value = stored.value;
    if (value == BW_NO_VALUE && governor->bits < 64)
        return bw_doubt_error(w);
    if (value < allowed.min || value > allowed.max)
        return bw_doubt(w, "would be %lld, outside its range of %lld..%lld", (long long)value,
                        (long long)allowed.min, (long long)allowed.max);
    if (value == bw_get_integer(member, governor->size, governor->is_signed))
        return true;
    if (!bw_remember(&w->context, member, governor->size))
        return false;
    bw_set_integer(member, governor->size, (uint64_t)value);
    bw_changed(w, member);
    return !w->final || bw_doubt(w, "has a `-bw-write` that depends on its own result");
}

void bw_update_span(bw_writer *w, bw_span *span, size_t start, uint32_t crc) {
    const bw_span now = {start - w->out->start, w->size - start, crc};
    if (span->offset != now.offset || span->size != now.size || span->crc != now.crc)
        bw_changed(w, span);
    *span = now;
}
