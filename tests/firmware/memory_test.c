/* Memory that the caller supplies: a buffer, an allocator, and the bytes of the output. */
#include "frame.h"
#include "harness.h"
#include "pool.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t hello[] = {0xaa, 0x55, 0x93, 9, 6, 2, 'h', 'e', 'l', 'l', 'o', 0xc7, 0xba};
static const uint8_t llo[] = {0xaa, 0x55, 0x93, 9, 4, 2, 'l', 'l', 'o', 0xe5, 0xd9};

static frame *read_and_shorten(const uint8_t *data, bw_arena *arena) {
    frame *message = NULL;
    ck_assert_int_eq(frame_read(&message, data, sizeof hello, arena, NULL), BW_OK);
    message->body.log.text = (bw_str){message->body.log.text.data + 2, 3};
    return message;
}

TEST_EACH(a_buffer_of_any_size_and_alignment_serves_or_runs_out, 8) {
    const size_t skew = (size_t)_i;
    size_t served = 0;
    for (size_t size = 0; size < 800; size++) {
        uint8_t *memory = malloc(skew + size + 1);
        memory[skew + size] = 0x5a;
        bw_arena arena = bw_arena_on(memory + skew, size);
        bw_error error;
        bw_bytes out;
        frame *message = NULL;
        bw_status status = frame_read(&message, hello, sizeof hello, &arena, &error);
        if (status == BW_OK) {
            ck_assert((uint8_t *)message >= memory + skew && (uintptr_t)message % 8 == 0);
            message->body.log.text = bw_str_from("llo");
            status = frame_write(message, &out, &arena, &error);
            ck_assert_uint_eq(message->len_body, status == BW_OK ? 4 : 6);
        }
        if (status == BW_OK) {
            served++;
            ck_assert_uint_eq(out.size, sizeof llo);
            ck_assert_mem_eq(out.data, llo, sizeof llo);
        } else {
            ck_assert_int_eq(status, BW_ERROR_MEMORY);
            ck_assert_ptr_nonnull(strstr(error.message, "the arena's buffer of"));
        }
        ck_assert_uint_eq(memory[skew + size], 0x5a);
        bw_arena_free(&arena);
        free(memory);
    }
    ck_assert(served > 100 && served < 700);
}

TEST(a_buffer_gives_its_last_byte_and_all_again_after_a_reset) {
    uint64_t memory[8];
    bw_arena arena = bw_arena_on(memory, sizeof memory), empty = bw_arena_on(NULL, 0);
    for (int round = 0; round < 3; round++) {
        ck_assert_ptr_eq(bw_arena_alloc(&arena, sizeof memory), memory);
        ck_assert_ptr_null(bw_arena_alloc(&arena, 1));
        ck_assert_ptr_null(bw_arena_alloc(&empty, 1));
        (round ? bw_arena_free : bw_arena_reset)(&arena);
        bw_arena_reset(&empty);
    }
}

typedef struct small_heap {
    size_t left, calls;
} small_heap;

static void *take_memory(void *user, size_t size) {
    small_heap *heap = user;
    if (size > heap->left)
        return NULL;
    heap->left -= size;
    heap->calls++;
    return malloc(size);
}

static void return_memory(void *user, void *memory, size_t size) {
    ((small_heap *)user)->left += size;
    free(memory);
}

TEST(an_allocator_gets_back_all_that_it_gave) {
    small_heap heap = {2048, 0};
    const bw_allocator allocator = {take_memory, return_memory, &heap};
    bw_arena arena = bw_arena_from(&allocator);
    bw_bytes out;
    for (int round = 0; round < 20; round++) {
        ck_assert_int_eq(frame_write(read_and_shorten(hello, &arena), &out, &arena, NULL), BW_OK);
        ck_assert_mem_eq(out.data, llo, sizeof llo);
        bw_arena_reset(&arena);
    }
    ck_assert_ptr_null(bw_arena_alloc(&arena, 2048));
    bw_arena_free(&arena);
    ck_assert_uint_gt(heap.calls, 0);
    ck_assert_uint_eq(heap.left, 2048);
}

TEST(an_arena_takes_smaller_blocks_near_the_end_of_the_heap) {
    small_heap heap = {8192, 0};
    const bw_allocator allocator = {take_memory, return_memory, &heap};
    bw_arena arena = bw_arena_from(&allocator);
    while (bw_arena_alloc(&arena, 64))
        continue;
    ck_assert_uint_lt(heap.left, 256);
    bw_arena_free(&arena);
}

TEST_EACH(too_little_room_is_refused_with_the_size_and_changes_no_member, 2) {
    uint8_t memory[2048];
    bw_arena arena = _i ? bw_arena_on(memory, sizeof memory) : (bw_arena){0};
    for (size_t room = 0; room <= sizeof llo; room++, bw_arena_reset(&arena)) {
        uint8_t out[sizeof llo + 1] = {0};
        size_t used = 0;
        frame *message = read_and_shorten(hello, &arena);
        const bool fits = room == sizeof llo;
        ck_assert_int_eq(frame_write_into(message, room ? out : NULL, room, &used, &arena, NULL),
                         fits ? BW_OK : BW_ERROR_LIMIT);
        ck_assert_uint_eq(used, sizeof llo);
        ck_assert_uint_eq(message->len_body, fits ? 4 : 6);
        ck_assert_uint_eq(out[room], 0);
        ck_assert(!fits || memcmp(out, llo, sizeof llo) == 0);
    }
    bw_arena_free(&arena);
}

TEST(a_write_that_corrects_nothing_takes_no_memory) {
    bw_arena arena = {0}, none = bw_arena_on(NULL, 0);
    uint8_t out[sizeof hello];
    size_t used = 0;
    frame *message = NULL;
    ck_assert_int_eq(frame_read(&message, hello, sizeof hello, &arena, NULL), BW_OK);
    ck_assert_int_eq(frame_write_into(message, out, sizeof out, &used, &none, NULL), BW_OK);
    ck_assert_mem_eq(out, hello, sizeof hello);
    ck_assert_int_eq(frame_write_into(message, out, 4, &used, &none, NULL), BW_ERROR_MEMORY);
    ck_assert_uint_eq(used, 0);
    bw_arena_free(&arena);
}

TEST(a_write_may_go_over_the_input_that_its_strings_point_into) {
    bw_arena arena = {0};
    uint8_t data[sizeof hello];
    size_t used = 0;
    frame *message = read_and_shorten(memcpy(data, hello, sizeof hello), &arena);
    ck_assert_int_eq(frame_write_into(message, data, sizeof data, &used, &arena, NULL), BW_OK);
    ck_assert_mem_eq(data, llo, sizeof llo);
    bw_arena_free(&arena);
}

TEST(lists_and_movable_data_need_no_heap_either) {
    const uint8_t before[] = {0, 8, 1, 1, 6, 2, 'b', 'b', 'a'};
    const uint8_t after[] = {0, 9, 1, 1, 6, 3, 'c', 'c', 'c', 'a'};
    uint8_t memory[4096], out[sizeof after];
    size_t served = 0, used = 0;
    for (size_t size = 0; size <= sizeof memory; size += 8) {
        bw_arena arena = bw_arena_on(memory, size);
        pool *file = NULL;
        bw_status status = pool_read(&file, before, sizeof before, &arena, NULL);
        if (status == BW_OK) {
            file->entries.items[1].name = bw_bytes_from("ccc", 3);
            status = pool_write_into(file, out, sizeof out, &used, &arena, NULL);
        }
        served += status == BW_OK;
        ck_assert(status == BW_OK ? used == sizeof after && memcmp(out, after, used) == 0
                                  : status == BW_ERROR_MEMORY);
    }
    ck_assert(served > 100 && served < 500);
}
