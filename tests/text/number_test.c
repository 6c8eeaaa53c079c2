/* Numbers to and from text, against known spellings and against libc. */
#include "support.h"

#include "print/number.h"
#include "text/scalar/parse_number.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef struct spelling {
    char text[BW_NUMBER_SIZE + 1];
} spelling;

static spelling spell(const void *member, size_t size) {
    spelling result;
    *bw_format_float(result.text, member, size) = '\0';
    return result;
}

static const struct {
    uint32_t bits;
    const char *text;
} floats[] = {{0x3dcccccd, "0.1"},        {0x3f020000, "0.5078125"},
              {0x00000000, "0"},          {0x80000000, "-0.0"},
              {0x42c80000, "100"},        {0x7f7fffff, "3.4028235e+38"},
              {0x00000001, "1e-45"},      {0x358637bd, "0.000001"},
              {0x33d6bf95, "1e-7"},       {0x5a0e1bca, "1e+16"},
              {0xff800000, "-inf"},       {0x7fc00000, "nan"},
              {0x4b800000, "16777216"},   {0xffc00000, "nan:0xffc00000"},
              {0xc0490fdb, "-3.1415927"}, {0x7fa00001, "nan:0x7fa00001"}};

TEST_EACH(floats_have_their_known_spelling, COUNT_OF(floats)) {
    const spelling spelt = spell(&floats[_i].bits, sizeof(float));
    ck_assert_str_eq(spelt.text, floats[_i].text);
    uint32_t bits = 1234;
    ck_assert_int_eq(bw_parse_float(bw_str_from(floats[_i].text), &bits, sizeof bits), BW_PARSED);
    ck_assert_uint_eq(bits, floats[_i].bits);
}

static double read_with_libc(const char *text, size_t size) {
    return size == sizeof(float) ? (double)strtof(text, NULL) : strtod(text, NULL);
}

static int significant_digits(const char *text) {
    int count = 0, zeros = 0;
    for (text += strspn(text, "-0."); *text && *text != 'e'; text++) {
        count += *text != '.';
        zeros = *text == '0' ? zeros + 1 : *text == '.' ? zeros : 0;
    }
    return count - zeros;
}

/* It reads back, one digit less does not, and it is the nearest of its length if that reads back.
 */
static bool is_shortest(double value, size_t size) {
    const float narrow = size == sizeof(float) ? (float)value : 0;
    const void *member = size == sizeof(float) ? (const void *)&narrow : (const void *)&value;
    const spelling spelt = spell(member, size);
    const int digits = significant_digits(spelt.text);
    char parsed[sizeof(double)], shorter[64], nearest[64];
    snprintf(shorter, sizeof shorter, "%.*e", digits - 2, value);
    snprintf(nearest, sizeof nearest, "%.*e", digits - 1, value);
    return read_with_libc(spelt.text, size) == value &&
           bw_parse_float(bw_str_from(spelt.text), parsed, size) == BW_PARSED &&
           memcmp(parsed, member, size) == 0 &&
           (digits < 2 || read_with_libc(shorter, size) != value) &&
           (read_with_libc(nearest, size) != value ||
            strtold(nearest, NULL) == strtold(spelt.text, NULL));
}

TEST(random_floats_and_doubles_are_shortest_and_exact) {
    uint64_t seed = 1;
    for (int i = 0; i < 40000; i++) {
        const uint64_t bits = next_random(&seed);
        double wide;
        float narrow;
        memcpy(&wide, &bits, sizeof wide);
        memcpy(&narrow, &bits, sizeof narrow);
        if ((isfinite(wide) && !is_shortest(wide, sizeof wide)) ||
            (isfinite(narrow) && !is_shortest(narrow, sizeof narrow)))
            ck_abort_msg("wrong for the bits %" PRIx64, bits);
    }
}

TEST(every_power_of_two_and_its_neighbours_are_shortest_and_exact) {
    for (uint64_t exponent = 1; exponent < 0x7ff; exponent++) {
        for (uint64_t bits = (exponent << 52) - 1; bits <= (exponent << 52) + 1; bits++) {
            double value;
            memcpy(&value, &bits, sizeof value);
            if (!is_shortest(value, sizeof value))
                ck_abort_msg("wrong for the bits %" PRIx64, bits);
        }
    }
    ck_assert(is_shortest(DBL_MAX, sizeof(double)) && is_shortest(DBL_TRUE_MIN, sizeof(double)));
}

TEST(a_digit_far_past_a_halfway_point_rounds_up) {
    char text[1200];
    float value;
    snprintf(text, sizeof text, "16777217.%01000d", 0);
    ck_assert_int_eq(bw_parse_float(bw_str_from(text), &value, sizeof value), BW_PARSED);
    ck_assert_float_eq(value, 16777216.0F);
    snprintf(text, sizeof text, "16777217.%01000d", 1);
    ck_assert_int_eq(bw_parse_float(bw_str_from(text), &value, sizeof value), BW_PARSED);
    ck_assert_float_eq(value, 16777218.0F);
}

TEST(floats_that_cannot_be_stored_are_refused) {
    static const char *const wrong[] = {"",
                                        "-",
                                        ".",
                                        "1,5",
                                        "1.2.3",
                                        "1e",
                                        "0x10",
                                        "1 ",
                                        "infx",
                                        "nan:0x7f800000",
                                        "nan:0x17fc00000"};
    float value = 5;
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_int_eq(bw_parse_float(bw_str_from(wrong[i]), &value, 4), BW_PARSED_NOT_NUMBER);
    ck_assert_int_eq(bw_parse_float(bw_str_from("1e39"), &value, 4), BW_PARSED_RANGE);
    ck_assert_int_eq(bw_parse_float(bw_str_from("1e-99999999999999999999"), &value, 4),
                     BW_PARSED_RANGE);
    ck_assert_float_eq(value, 5);
}

static const struct {
    const char *text;
    bw_parsed parsed;
    uint64_t magnitude;
} integers[] = {{"007", BW_PARSED, 7},
                {"-0x1F", BW_PARSED, 31},
                {"0b101", BW_PARSED, 5},
                {"+100.0", BW_PARSED, 100},
                {"1.25e3", BW_PARSED, 1250},
                {"0e999", BW_PARSED, 0},
                {"18446744073709551615", BW_PARSED, UINT64_MAX},
                {"1.8446744073709551615e19", BW_PARSED, UINT64_MAX},
                {"18446744073709551616", BW_PARSED_RANGE, 0},
                {"1e20", BW_PARSED_RANGE, 0},
                {"1.5", BW_PARSED_FRACTION, 0},
                {"1,000", BW_PARSED_NOT_NUMBER, 0},
                {"0x", BW_PARSED_NOT_NUMBER, 0}};

TEST_EACH(integers_are_read_exactly, COUNT_OF(integers)) {
    bool negative;
    uint64_t magnitude;
    const bw_parsed parsed =
        bw_parse_integer(bw_str_from(integers[_i].text), &negative, &magnitude);
    ck_assert_int_eq(parsed, integers[_i].parsed);
    ck_assert_uint_eq(parsed == BW_PARSED ? magnitude : 0, integers[_i].magnitude);
}

TEST(integers_are_written_as_printf_writes_them) {
    uint64_t seed = 2;
    for (unsigned i = 0; i < 20000; i++) {
        const int64_t magnitude = (int64_t)(next_random(&seed) >> (1 + i % 63));
        const int64_t value = i == 0 ? INT64_MIN : i % 2 ? magnitude : -magnitude;
        char ours[BW_NUMBER_SIZE + 1], theirs[BW_NUMBER_SIZE];
        *bw_format_signed(ours, value) = '\0';
        snprintf(theirs, sizeof theirs, "%" PRId64, value);
        if (strcmp(ours, theirs) != 0)
            ck_abort_msg("%s is written as %s", theirs, ours);
    }
}
