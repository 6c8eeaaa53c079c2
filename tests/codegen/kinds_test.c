/* Lists, structs and values of mixed kinds pass through instances, parameters and casts. */
#include "kinds.h"
#include "support.h"

/* [1, 200], [-2, 300], [-2.5], ["a", "b"], and points at 5 and 6. */
#define LISTS "01 01c8 feff2c01 000020c0 6162 0506"

static const example values[] = {
    {LISTS, "it.same_bytes", "[1, 200]"},
    {LISTS, "it.same_shorts", "[-2, 300]"},
    {LISTS, "it.same_floats", "[-2.5]"},
    {LISTS, "it.same_points[1].x", "6"},
    {LISTS, "it.chosen", "[-2, 300]"},
    {LISTS, "it.built", "\"0x0107\""},
    {LISTS, "it.widened", "[-2, 300]"},
    {LISTS, "it.remainder", "1.5"},
    {LISTS, "it.by_zero", "it.by_zero: division by zero"},
    {LISTS, "it.either", "-2"},
    {LISTS, "it.user.total", "304"},
    {LISTS, "it.user.joined", "\"ba\""},
    {LISTS, "it.user.past_end", "it.user.past_end: there is no item 2 among 2"},
    {"02 00 07", "it.same.x", "7"},
    {"02 01 ffffffffffffffff", "it.same", "18446744073709551615"},
    {"02 02 000000000000d0bf", "it.same", "-0.25"},
    {"02 03 616200", "it.same", "\"ab\""},
    {"02 09", "it.same", "null"},
    {"02 01 0300000000000000", "it.as_real", "3"},
    {"02 03 616200", "it.as_real", "it.as_real: cannot be cast"},
    {"02 04 61", "it.parents_tag", "4"},
    {"02 04 61", "it.stream_size", "2"},
    {"03 01 02 03", "it.up", "2"},
    {"03 01 02 03", "it.top", "2"},
};

TEST_EACH(value, COUNT_OF(values)) {
    check_value(&kinds_format, &values[_i]);
}
