/* Why a value of the wrong size, or one that would end its list, cannot be written. */
#include <bytewright/internal/writer.h>

bool bw_is_terminator(bw_writer *w, uint64_t value, bool is_signed, int64_t min, uint64_t max) {
    const bool negative = is_signed && value > INT64_MAX;
    return bw_doubt(w, "may be any other value in %lld..%llu, but %s%llu would end the list",
                    (long long)min + (value == (uint64_t)min),
                    (unsigned long long)(max - (value == max)), negative ? "-" : "",
                    (unsigned long long)(negative ? 0 - value : value));
}

bool bw_mismatch(bw_writer *w, const char *unit, const char *source, const char *inputs,
                 int64_t stated, int64_t actual) {
    if (!source)
        return bw_doubt(w, "takes %lld %s, but has to take %lld", (long long)actual, unit,
                        (long long)stated);
    return bw_doubt(w, "takes %lld %s, but `%s` gives %lld%s%s%s", (long long)actual, unit, source,
                    (long long)stated, inputs ? "; change " : "", inputs ? inputs : "",
                    inputs ? " to match, by hand or with `-bw-write`" : "");
}

bool bw_store_unusual(bw_writer *w, uint8_t *p, size_t room, bw_bytes value) {
    memset(p, 0, room);
    return !value.data || bw_mismatch(w, "bytes", NULL, NULL, (int64_t)room, (int64_t)value.size);
}
