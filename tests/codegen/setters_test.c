/* Setters of value instances, and a variable-length integer, as a program uses them. */
#include "setters.h"

#include "harness.h"

TEST(a_program_sets_instances_and_a_varint) {
    bw_arena arena = {0};
    bw_error error;
    bw_bytes out;
    setters file = {.count = 300};
    ck_assert_int_eq(setters_set_level(&file, -3, &arena, &error), BW_OK);
    ck_assert_int_eq(setters_set_level(&file, 1 << 23, &arena, &error), BW_ERROR_UNWRITABLE);
    ck_assert_str_eq(error.path, "level");
    ck_assert_int_eq(setters_set_speed(&file, 1.5, &arena, NULL), BW_ABSENT);
    file.kind = 1;
    ck_assert_int_eq(setters_set_speed(&file, 1e300, &arena, NULL), BW_ERROR_UNWRITABLE);
    ck_assert_int_eq(setters_set_speed(&file, 1.5, &arena, NULL), BW_OK);
    ck_assert_int_eq(setters_write(&file, &out, &arena, &error), BW_OK);
    ck_assert_uint_eq(out.size, 10);
    ck_assert_mem_eq(out.data, "\xfd\xff\xff\xac\x02\x01\x00\x00\xc0\x3f", 10);
    bw_arena_free(&arena);
}
