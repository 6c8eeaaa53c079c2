/* The members that have `-bw-write`, and the spans that it may look at. */
#include "../core/integer.h"

#include <bytewright/internal/writer.h>

bool bw_lack_value(bw_writer *w) {
    w->lacks_value = true;
    return bw_may_go_on(w);
}

bool bw_computed_value(bw_writer *w, int64_t *value, bw_stored stored) {
    const bool lacks_value = w->lacks_value;
    const bool kept = stored.value != stored.basis && *value == stored.basis;
    w->lacks_value = false;
    w->looks_ahead = true;
    if (kept)
        *value = stored.value;
    return kept || !lacks_value;
}

bool bw_compute(bw_writer *w, const bw_governor *governor, void *member, int64_t value,
                bw_stored stored) {
    const bw_range allowed = bw_range_of(governor->bits, governor->is_signed);
    if (!bw_computed_value(w, &value, stored))
        return bw_doubt_error(w);
    if (value < allowed.min || value > allowed.max)
        return bw_doubt(w, "would be %lld, outside its range of %lld..%lld", (long long)value,
                        (long long)allowed.min, (long long)allowed.max);
    if (value == bw_get_integer(member, governor->size, governor->is_signed))
        return true;
    if (w->final)
        return bw_doubt(w, "has a `-bw-write` that depends on its own result");
    if (!bw_remember(&w->context, member, governor->size))
        return false;
    bw_set_integer(member, governor->size, (uint64_t)value);
    bw_changed(w, member);
    return true;
}

bool bw_update_span(bw_writer *w, bw_span *span, const bw_span *now) {
    if (span->offset == now->offset && span->size == now->size && span->shares == now->shares &&
        span->open == now->open)
        return true;
    if (!bw_prepare(w, span, sizeof *span))
        return false;
    *span = *now;
    return true;
}
