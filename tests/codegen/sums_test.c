/* Expressions have Kaitai's meaning in 64 bits, and fail with an error rather than a signal. */
#include "sums.h"
#include "support.h"

static const char input[] = "ffffffff fb 00 ffffffffffffffff 0000000000000080 050902 6631 b0a1 07";

static const char *const results[][2] = {
    {"wide_product", "42949672950000"},
    {"floor_division", "-2"},
    {"floor_modulo", "1"},
    {"negative_modulo", "-1"},
    {"by_zero", "by_zero: division by zero"},
    {"guarded", "false"},
    {"least_by_minus_one", "-9223372036854775808"},
    {"negated_least", "-9223372036854775808"},
    {"mixed_signs", "true"},
    {"unsigned_shift", "15"},
    {"masked_unsigned", "-1275"},
    {"reduced_unsigned", "-6"},
    {"signed_shift", "-3"},
    {"shifted_out", "0"},
    {"binding", "true"},
    {"inverted", "-4294967296"},
    {"real", "-2.5"},
    {"truncated", "-2"},
    {"too_large", "too_large: does not fit an integer"},
    {"extremes", "902"},
    {"past_end", "past_end: there is no item 4294967295 among 3"},
    {"reals[1]", "-5"},
    {"joined", "\"1f-5\xea\xb0\x80\""},
    {"formatted", "\"f1=18446744073709551615\""},
    {"characters", "2"},
    {"parsed", "241"},
    {"not_a_number", "not_a_number: not an integer in base 10"},
    {"absent", "null"},
    {"through_absent", "through_absent: maybe has no value"},
    {"cast", "\"cat\""},
    {"bad_cast", "bad_cast: sums_pet cannot be cast to sums_other"},
    {"from_parent", "-10"},
    {"sized", "4"},
};

TEST_EACH(expression, COUNT_OF(results)) {
    check_value(&sums_format, &(example){input, results[_i][0], results[_i][1]});
}
