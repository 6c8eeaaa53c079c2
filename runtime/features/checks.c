/* Why a count, or a value with a rule, is refused when it is read. */
#include "../core/error.h"

/* Items that may take no bytes cannot be checked against the bytes left, so they cost steps. */
enum { STEPS_PER_ITEM = 8 };

bool bw_invalid(bw_context *c, const bw_io *io, size_t position, const char *rule) {
    (void)bw_fail(c, BW_ERROR_INVALID, "%s", rule);
    bw_locate(c, bw_offset(io, position));
    return false;
}

bool bw_invalid_integer(bw_context *c, const bw_io *io, size_t position, const char *rule,
                        uint64_t value, bool is_signed) {
    const bool negative = is_signed && value > INT64_MAX;
    (void)bw_fail(c, BW_ERROR_INVALID, "is %s%llu, but %s", negative ? "-" : "",
                  (unsigned long long)(negative ? 0 - value : value), rule);
    bw_locate(c, bw_offset(io, position));
    return false;
}

bool bw_check_count(bw_context *c, const bw_io *io, int64_t count, uint64_t item_bits) {
    const uint64_t left = (uint64_t)bw_left(io) * 8 + bw_bits_left(io);
    if (count < 0)
        return bw_fail(c, BW_ERROR_INVALID, "has a count of %lld", (long long)count);
    if ((uint64_t)count <= (item_bits ? left / item_bits : c->steps / STEPS_PER_ITEM)) {
        c->steps -= item_bits ? 0 : (size_t)count * STEPS_PER_ITEM;
        return true;
    }
    c->starved = io->open && item_bits > 0;
    return bw_fail(c, BW_ERROR_TRUNCATED, "%lld items do not fit in the %llu bytes that are left",
                   (long long)count, (unsigned long long)bw_left(io));
}
