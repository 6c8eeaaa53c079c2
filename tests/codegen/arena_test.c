/* The arena keeps its memory over a reset, and keeps to its limit. */
#include "sizes.h"
#include "support.h"

#include <string.h>

TEST(a_reset_hands_out_the_same_memory_zeroed) {
    bw_arena arena = {0};
    uint8_t *first = bw_arena_alloc(&arena, 3 << 20);
    memset(first, 0xff, 3 << 20);
    bw_arena_reset(&arena);
    uint8_t *second = bw_arena_alloc(&arena, 3 << 20);
#ifndef BW_ARENA_EXACT
    ck_assert_ptr_eq(second, first);
#endif
    ck_assert_uint_eq(second[(3 << 20) - 1], 0);
    ck_assert_ptr_null(bw_arena_alloc(&arena, SIZE_MAX - 3));
    bw_arena_free(&arena);
}

TEST(the_limit_refuses_a_read_until_it_is_raised) {
    const uint8_t million_items[] = {0x16, 0x40, 0x42, 0x0f, 0x00};
    bw_arena arena = {.limit = 1 << 20};
    bw_error error;
    sizes *file = NULL;
    ck_assert_int_eq(sizes_read(&file, million_items, 5, &arena, &error), BW_ERROR_LIMIT);
    expect_error(&error, "it.items: limit of 1048576 bytes");
    ck_assert_uint_eq(error.offset, 5);
    arena.limit = 32 << 20;
    ck_assert_int_eq(sizes_read(&file, million_items, 5, &arena, &error), BW_OK);
    ck_assert_uint_eq(file->it.empties.items.count, 1000000);
    bw_arena_free(&arena);
}

#ifndef BW_ARENA_EXACT
TEST(small_allocations_share_blocks_up_to_the_limit) {
    bw_arena arena = {.limit = 3 << 20};
    size_t given = 0;
    while (bw_arena_alloc(&arena, 16))
        given += 16;
    ck_assert_uint_gt(given, arena.limit / 100 * 99);
    bw_arena_free(&arena);
}
#endif

TEST(an_input_past_4_gib_is_refused_unread) {
    bw_arena arena = {0};
    sizes *file = NULL;
    ck_assert_int_eq(sizes_read(&file, "", (size_t)BW_MAX_INPUT + 1, &arena, NULL), BW_ERROR_LIMIT);
    bw_arena_free(&arena);
}
