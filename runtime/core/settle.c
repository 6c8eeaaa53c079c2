/* The members that the writer computes. */
#include "integer.h"

#include <bytewright/evaluate.h>
#include <bytewright/writer.h>

typedef struct range {
    int64_t min, max;
} range;

static range range_of(const bw_governor *governor) {
    if (governor->bits == 64)
        return (range){INT64_MIN, INT64_MAX};
    const int64_t max = INT64_MAX >> (63 - governor->bits + governor->is_signed);
    return (range){governor->is_signed ? -max - 1 : 0, max};
}

bool bw_settle(bw_writer *w, const bw_governor *governor, void *member, int64_t stated,
               int64_t actual) {
    if (!member)
        return bw_doubt(w, "is governed by `%s`, which is not there", governor->id);
    const int64_t old = bw_get_integer(member, governor->size, governor->is_signed);
    const int64_t change = bw_multiply(bw_subtract(actual, stated), governor->per);
    const int64_t value = bw_add(old, bw_divide(change, governor->times));
    const range allowed = range_of(governor);
    if (bw_modulo(change, governor->times) != 0)
        return bw_doubt(w, "takes %lld %s, but `%s` counts them %lld at a time", (long long)actual,
                        governor->unit, governor->id, (long long)governor->times);
    if (value < allowed.min || value > allowed.max)
        return bw_doubt(w, "takes %lld %s, so `%s` would be %lld, outside its range of %lld..%lld",
                        (long long)actual, governor->unit, governor->id, (long long)value,
                        (long long)allowed.min, (long long)allowed.max);
    if (w->final && !governor->early)
        return bw_doubt(w, "takes %lld %s, so `%s` would be %lld, but other data needs it at %lld",
                        (long long)actual, governor->unit, governor->id, (long long)value,
                        (long long)old);
    bw_set_integer(member, governor->size, (uint64_t)value);
    w->changed |= !governor->early;
    return true;
}

bool bw_compute(bw_writer *w, const bw_governor *governor, void *member, int64_t value,
                bw_stored stored) {
    const range allowed = range_of(governor);
    if (stored.value != stored.basis && value == stored.basis)
        value = stored.value;
    if (value == BW_NO_VALUE && governor->bits < 64)
        return bw_doubt_error(w);
    if (value < allowed.min || value > allowed.max)
        return bw_doubt(w, "would be %lld, outside its range of %lld..%lld", (long long)value,
                        (long long)allowed.min, (long long)allowed.max);
    if (value == bw_get_integer(member, governor->size, governor->is_signed))
        return true;
    bw_set_integer(member, governor->size, (uint64_t)value);
    w->changed = true;
    return !w->final || bw_doubt(w, "has a `-bw-write` that depends on its own result");
}

void bw_update_span(bw_writer *w, bw_span *span, size_t start, uint32_t crc) {
    const bw_span now = {start - w->out->start, w->size - start, crc};
    w->changed |= span->offset != now.offset || span->size != now.size || span->crc != now.crc;
    *span = now;
}
