/* The limits as a C program meets them, under ASan too: a status, a path and no tree. */
#include "harness.h"
#include "hostile.h"

#include <string.h>

#define INPUT(literal) literal, sizeof(literal) - 1

static const struct {
    const char *data;
    size_t size;
    bw_status status;
    const char *path;
} unreadable[] = {
    {INPUT("\x01\xff\xff\xff\xff\0\0\0\0"), BW_ERROR_TRUNCATED, "it.items"},
    /* 2^61 + 1 items of 8 bytes would wrap around to 8. */
    {INPUT("\x01\x01\0\0\0\0\0\0\x20--------"), BW_ERROR_TRUNCATED, "it.items"},
    {INPUT("\x01\xff\xff\xff\xff\xff\xff\xff\xff"), BW_ERROR_INVALID, "it.items"},
    {INPUT("\x02\xff\xff\xff\xff"), BW_ERROR_TRUNCATED, "it.data"},
    {INPUT("\x05\0-"), BW_ERROR_INVALID, "it.items[0]"},
};

/* The limit is far below what any of them asks for, so it would be met first by an allocation. */
TEST_EACH(a_count_is_checked_before_anything_is_allocated, COUNT_OF(unreadable)) {
    bw_arena arena = {.limit = 4096};
    bw_error error;
    hostile *file = NULL;
    ck_assert_int_eq(hostile_read(&file, unreadable[_i].data, unreadable[_i].size, &arena, &error),
                     unreadable[_i].status);
    ck_assert_str_eq(error.path, unreadable[_i].path);
    ck_assert_ptr_null(file);
    bw_arena_free(&arena);
}

TEST(packed_data_is_refused_past_the_limit_and_read_below_it) {
    enum { PLAIN = 4 << 20 };
    bw_arena own = {0}, arena = {.limit = 1 << 20};
    hostile made = {0};
    hostile_set_it_packed(&made, &own)->data = (bw_bytes){bw_arena_alloc(&own, PLAIN), PLAIN};
    hostile *file = NULL;
    bw_bytes bytes;
    ck_assert_int_eq(hostile_write(&made, &bytes, &own, NULL), BW_OK);
    ck_assert_uint_lt(bytes.size, PLAIN / 500);
    ck_assert_int_eq(hostile_read(&file, bytes.data, bytes.size, &arena, NULL), BW_ERROR_LIMIT);
    arena.limit = 0;
    ck_assert_int_eq(hostile_read(&file, bytes.data, bytes.size, &arena, NULL), BW_OK);
    ck_assert_uint_eq(file->it.packed.data.size, PLAIN);
    bw_arena_free(&arena);
    bw_arena_free(&own);
}

static hostile *read_file(const void *data, size_t size, bw_arena *arena) {
    hostile *file = NULL;
    ck_assert_int_eq(hostile_read(&file, data, size, arena, NULL), BW_OK);
    return file;
}

TEST(offsets_that_fan_out_are_followed_up_to_the_limit) {
    uint8_t data[61] = {0x0a};
    bw_arena arena = {.limit = 1 << 20};
    int64_t leaves = 0;
    for (uint8_t i = 1; i <= 5; i++)
        data[i] = i;
    hostile *file = read_file(data, sizeof data, &arena);
    ck_assert_int_eq(hostile_fork_leaves(&file->it.fork, &leaves, &arena, NULL), BW_OK);
    ck_assert_int_eq(leaves, 32);

    for (uint8_t i = 1; i < 60; i++)
        data[i] = i;
    file = read_file(data, sizeof data, &arena);
    ck_assert_int_eq(hostile_fork_leaves(&file->it.fork, &leaves, &arena, NULL), BW_ERROR_LIMIT);
    bw_arena_free(&arena);
}

TEST(instances_that_refer_to_each_other_meet_the_depth_limit) {
    bw_arena arena = {0};
    bw_error error;
    int64_t value = 0;
    hostile *file = read_file(INPUT("\x0b\0\x01"), &arena);
    ck_assert_int_eq(hostile_partner_value(&file->it.mutual.a, &value, &arena, &error),
                     BW_ERROR_LIMIT);
    ck_assert_ptr_nonnull(strstr(error.message, "limit of 256"));
    bw_arena_free(&arena);
}

TEST(an_output_past_4_gib_is_refused_unwritten) {
    bw_arena arena = {.limit = 1 << 20};
    bw_error error;
    bw_bytes out;
    hostile file = {0};
    *hostile_set_it_padded(&file, &arena) = (hostile_padded){.width = 65535, .height = 65537};
    ck_assert_int_eq(hostile_write(&file, &out, &arena, &error), BW_ERROR_LIMIT);
    ck_assert_ptr_nonnull(strstr(error.message, "limit of 4 GiB"));
    bw_arena_free(&arena);
}
