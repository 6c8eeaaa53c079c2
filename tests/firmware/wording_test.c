/* The runtime formats messages as printf would. */
#include "harness.h"

#include <bytewright/bytewright.h>

#include <limits.h>
#include <stdio.h>
#include <string.h>

#define EXPECT_AS_PRINTF(...)                                                                      \
    (void)snprintf(wanted, sizeof wanted, __VA_ARGS__);                                            \
    (void)bw_error_set(&error, BW_ERROR_INVALID, __VA_ARGS__);                                     \
    ck_assert_str_eq(error.message, wanted)

TEST(integers_and_text_come_out_as_from_printf) {
    bw_error error;
    char wanted[sizeof error.message];
    EXPECT_AS_PRINTF("%d %i %u %d%%", INT_MIN, -1, UINT_MAX, 0);
    EXPECT_AS_PRINTF("%lld %llu %llx %llo", LLONG_MIN, ULLONG_MAX, ULLONG_MAX, ULLONG_MAX);
    EXPECT_AS_PRINTF("%ld %zu %td %jd %hu", LONG_MIN, SIZE_MAX, PTRDIFF_MIN, INTMAX_MAX, USHRT_MAX);
    EXPECT_AS_PRINTF("%04X %02x %05d %5d %*d", 0xabcU, 0x123U, -42, -42, 3, 7);
    EXPECT_AS_PRINTF("%s|%.3s|%.*s|%.*s|%c", "all", "three", 0, "none", 9, "short", 'c');
}

TEST(a_long_message_is_cut_and_a_float_ends_the_arguments) {
    bw_error error;
    (void)bw_error_set(&error, BW_ERROR_INVALID, "%0300d%s", 1, "more");
    ck_assert_uint_eq(strspn(error.message, "0"), sizeof error.message - 1);
    ck_assert_uint_eq(strlen(error.message), sizeof error.message - 1);
    (void)bw_error_set(&error, BW_ERROR_INVALID, "%d, %g and %s", 1, 2.5, "text");
    ck_assert_str_eq(error.message, "1, %g and %s");
}
