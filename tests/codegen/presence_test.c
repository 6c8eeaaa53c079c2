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

TEST(a_missing_inlined_group_is_named_by_its_first_field) {
    check_edit(&p_format, &(example){"00 00", "flag=2", "first: is missing"});
}

TEST(a_member_of_an_absent_group_is_not_dropped) {
    bw_arena arena = {0};
    bw_error error;
    bw_bytes out;
    p file = {.has_second = true, .second = 7};
    ck_assert_int_eq(p_write(&file, &out, &arena, &error), BW_ERROR_UNWRITABLE);
    expect_error(&error, "second: only stored if `flag == 2`");
    bw_arena_free(&arena);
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
