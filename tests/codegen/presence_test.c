/* Optional fields, inlined groups and hints that govern nothing, directly and through JSON. */
#include "p.h"
#include "support.h"

static const example values[] = {
    {"00 09", "format", "9"},
    {"00 09", "choice", "null"},
    {"04 00 0102", "choice", "513"},
    {"05 00 cdcccc3d", "pace", "0.1"},
};

TEST_EACH(value, COUNT_OF(values)) {
    check_value(&p_format, &values[_i]);
}

TEST(a_cut_bit_field_is_placed_at_its_first_byte) {
    bw_arena arena = {0};
    bw_error error;
    p *file = NULL;
    ck_assert_int_eq(p_read(&file, "\6\0\xff", 3, &arena, &error), BW_ERROR_TRUNCATED);
    expect_error(&error, "bits[1]: needs 2 bytes, but the data ends after 1");
    ck_assert_uint_eq(error.offset, 2);
    bw_arena_free(&arena);
}
