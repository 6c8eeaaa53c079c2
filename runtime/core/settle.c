/* Stores what a size, count, position or `-bw-write` calls for, or says why that cannot be. */
#include <bytewright/internal/writer.h>

bool bw_store_settled(bw_writer *w, const bw_governor *governor, void *member, const bw_held *value,
                      int64_t actual) {
    /* Of a parameter, the caller can better tell why its argument does not follow. */
    if (w->final && governor->passed && w->passed != member)
        w->passed = member;
    else if (w->final && !governor->early)
        return bw_doubt(w, "takes %lld %s, so `%s` would be %lld, but other data needs it at %lld",
                        (long long)actual, governor->unit, governor->id,
                        (long long)bw_get_integer(value, governor->size, governor->is_signed),
                        (long long)bw_get_integer(member, governor->size, governor->is_signed));
    if (!bw_prepare(w, member, governor->size))
        return false;
    memcpy(member, value, governor->size);
    if (!governor->early)
        bw_changed(w, member);
    return true;
}

bool bw_store_computed(bw_writer *w, void *member, const bw_held *value, size_t size) {
    return w->final ? bw_doubt(w, "has a `-bw-write` that depends on its own result")
                    : bw_correct(w, member, value, size);
}

#ifndef BW_NO_MESSAGES

bool bw_no_governor(bw_writer *w, const bw_governor *governor, int64_t actual) {
    return bw_doubt(w, "takes %lld %s, but is governed by `%s`, which is not there",
                    (long long)actual, governor->unit, governor->id);
}

bool bw_between_steps(bw_writer *w, const bw_governor *governor, int64_t actual) {
    return bw_doubt(w, "takes %lld %s, but `%s` counts them %lld at a time", (long long)actual,
                    governor->unit, governor->id, (long long)governor->times);
}

bool bw_cannot_state(bw_writer *w, const bw_governor *governor, int64_t actual, int64_t value,
                     int64_t min) {
    return bw_doubt(w, "takes %lld %s, so `%s` would be %lld, outside its range of %lld..%lld",
                    (long long)actual, governor->unit, governor->id, (long long)value,
                    (long long)min,
                    (long long)bw_range_of(governor->bits, governor->is_signed).max);
}

bool bw_cannot_hold(bw_writer *w, const bw_governor *governor, int64_t value) {
    const bw_range allowed = bw_range_of(governor->bits, governor->is_signed);
    return bw_doubt(w, "would be %lld, outside its range of %lld..%lld", (long long)value,
                    (long long)allowed.min, (long long)allowed.max);
}

#endif
