/* What a writer does when `if`, `switch-on`, `valid` or `repeat-until` disagrees with the tree. */
#include <bytewright/descriptor.h>
#include <bytewright/internal/writer.h>

bool bw_doubt_error(bw_writer *w) {
    w->doubted = true;
    return !w->final && !bw_is_fatal(&w->context);
}

bool bw_settle_presence(bw_writer *w, bool *has, bw_presence rule, const char *condition) {
    if (*has && rule != BW_PRESENCE_COMPUTED)
        return bw_doubt(w, "has a value, but is only stored if `%s`", condition);
    if (rule == BW_PRESENCE_GIVEN || (rule == BW_PRESENCE_ZEROED && w->strict))
        return bw_doubt(w, "is missing, but `%s` calls for it", condition);
    if (w->final)
        return bw_doubt(w, "turns `%s` by being there, and back by being left out", condition);
    return bw_correct(w, has, &(bool){!*has}, sizeof *has);
}

bool bw_settle_case(bw_writer *w, uint32_t *kind, const void *cases, size_t size, uint32_t wanted,
                    const char *selector) {
    if (*kind == BW_UNPARSED && w->strict)
        return true;
    if (*kind != 0 || (w->strict && wanted != 0))
        return bw_doubt(w, "does not hold the type that `%s` calls for", selector);
    if (wanted != 0)
        return bw_correct(w, kind, &wanted, sizeof *kind);
    const uint8_t *first = cases, *last = (const uint8_t *)kind + size - 1;
    if (!w->strict && (*first || memcmp(first, first + 1, (size_t)(last - first)) != 0))
        return bw_doubt(w, "holds a value, but `%s` calls for none", selector);
    return true;
}

bool bw_null_struct(bw_writer *w) {
    return bw_doubt(w, "is missing");
}

bool bw_breaks_rule(bw_writer *w, const char *rule) {
    return bw_doubt(w, "%s", rule);
}

bool bw_out_of_range(bw_writer *w, uint64_t value, bool is_signed, int64_t min, uint64_t max) {
    const bool negative = is_signed && value > INT64_MAX;
    w->edits++; /* no value that was read is, even if its low bits give the same bytes */
    return bw_doubt(w, "is %s%llu, outside its range of %lld..%llu", negative ? "-" : "",
                    (unsigned long long)(negative ? 0 - value : value), (long long)min,
                    (unsigned long long)max);
}

bool bw_wrong_end(bw_writer *w, bool ends, const char *condition) {
    return bw_doubt(w,
                    ends ? "would end the list early, since `%s`"
                         : "the list has to end with an item for which `%s`",
                    condition);
}
