/* Corrects the member that a size, count or position is linear in. */
#include "integer.h"

#include <bytewright/internal/evaluate.h>
#include <bytewright/internal/writer.h>

bool bw_settle_in_steps(bw_writer *w, const bw_governor *governor, void *member, int64_t change,
                        int64_t actual) {
    if (member && bw_modulo(change, governor->times) != 0)
        return bw_doubt(w, "takes %lld %s, but `%s` counts them %lld at a time", (long long)actual,
                        governor->unit, governor->id, (long long)governor->times);
    return bw_settle_by(w, governor, member, bw_divide(change, governor->times), actual);
}

bool bw_settle_by(bw_writer *w, const bw_governor *governor, void *member, int64_t change,
                  int64_t actual) {
    if (!member)
        return bw_doubt(w, "takes %lld %s, but is governed by `%s`, which is not there",
                        (long long)actual, governor->unit, governor->id);
    const int64_t old = bw_get_integer(member, governor->size, governor->is_signed);
    const int64_t value = bw_add(old, change);
    bw_range allowed = bw_range_of(governor->bits, governor->is_signed);
    if (!governor->is_signed && old >= 0 && actual >= 0)
        allowed.min = 0; /* a `u8` does not wrap round either, unless to give such a position */
    if (value < allowed.min || value > allowed.max)
        return bw_doubt(w, "takes %lld %s, so `%s` would be %lld, outside its range of %lld..%lld",
                        (long long)actual, governor->unit, governor->id, (long long)value,
                        (long long)allowed.min, (long long)allowed.max);
    /* Of a parameter, the caller can better tell why its argument does not follow. */
    if (w->final && governor->passed && w->passed != member)
        w->passed = member;
    else if (w->final && !governor->early)
        return bw_doubt(w, "takes %lld %s, so `%s` would be %lld, but other data needs it at %lld",
                        (long long)actual, governor->unit, governor->id, (long long)value,
                        (long long)old);
    if (!bw_prepare(w, member, governor->size))
        return false;
    bw_set_integer(member, governor->size, (uint64_t)value);
    if (!governor->early)
        bw_changed(w, member);
    return true;
}
