/* The members that have `-bw-write`, and the spans that it may look at. */
#include "../core/integer.h"

#include <bytewright/internal/writer.h>

bool bw_lack_value(bw_writer *w) {
    w->lacks_value = true;
    return bw_may_go_on(w);
}

bool bw_compute(bw_writer *w, const bw_governor *governor, void *member, int64_t value,
                bw_stored stored) {
    const bw_range allowed = bw_range_of(governor->bits, governor->is_signed);
    const bool lacks_value = w->lacks_value;
    w->lacks_value = false;
    w->looks_ahead = true;
    if (stored.value != stored.basis && value == stored.basis)
        value = stored.value;
    else if (lacks_value)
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

const uint8_t *bw_span_bytes(const bw_writer *w, const bw_span *span) {
    const bw_out *out = w->out;
    return span->open && out->whole && span->offset + span->size <= out->io->size
               ? out->io->data + span->offset
               : w->data + (out->start + span->offset);
}

bool bw_update_span(bw_writer *w, bw_span *span, const bw_span *now) {
    if (span->offset == now->offset && span->size == now->size && span->crc == now->crc &&
        span->shares == now->shares && span->open == now->open && span->shared == now->shared)
        return true;
    if (!bw_prepare(w, span, sizeof *span))
        return false;
    *span = *now;
    return true;
}
