/* The writer computes sizes and counts where it can, and refuses where it cannot. */
#include "sizes.h"
#include "support.h"

#include <string.h>

static const example values[] = {
    {"12 0102 00ee", "it.with_end", "2"},
    {"1a 6100 0000 02", "it.after_name", "2"},
    {"12 0102 00ee", "it.last_value", "238"},
    {"16 03000000", "it.items", "[\"0x\", \"0x\", \"0x\"]"},
    {"01 00", NULL, "it.data: has a size of -2 bytes"},
    {"03 ff 0100", NULL, "it.tail.items: 255 items do not fit in the 2 bytes"},
    {"14 cafd", NULL, "it.magic: must be the bytes CA FE"},
    {"14 cafe 03 00", NULL, "it.level: is 0, but must be at least 1"},
    {"16 ffffffff", NULL, "it.items: do not fit"},
    {"17 00 aa", NULL, "it.items[0]: takes no bytes"},
};

TEST_EACH(value, COUNT_OF(values)) {
    check_value(&sizes_format, &values[_i]);
}

TEST(recursion_stops_at_the_depth_limit) {
    uint8_t data[BW_MAX_DEPTH + 3];
    bw_arena arena = {0};
    bw_error error;
    sizes *file = NULL;
    memset(data, 0x18, sizeof data);
    ck_assert_int_eq(sizes_read(&file, data, sizeof data, &arena, &error), BW_ERROR_LIMIT);
    ck_assert_ptr_null(file);
    ck_assert_int_eq(strncmp(error.path, "...next.next", 12), 0);
    data[BW_MAX_DEPTH + 1] = 0;
    ck_assert_int_eq(sizes_read(&file, data, sizeof data, &arena, &error), BW_OK);
    bw_arena_free(&arena);
}

TEST(a_struct_that_points_at_itself_is_refused) {
    bw_arena arena = {0};
    bw_bytes out;
    sizes file = {0};
    *sizes_set_it_chain(&file, &arena) = (sizes_chain){.more = 1, .has_next = true};
    file.it.chain.next = &file.it.chain;
    ck_assert_int_eq(sizes_write(&file, &out, &arena, NULL), BW_ERROR_LIMIT);
    ck_assert_ptr_null(out.data);
    bw_arena_free(&arena);
}

TEST(a_zeroed_tree_gets_its_constants_and_terminator) {
    bw_arena arena = {0};
    bw_bytes out;
    sizes ruled = {0};
    sizes_set_it_ruled(&ruled, &arena)->level = 2;
    ck_assert_int_eq(sizes_write(&ruled, &out, &arena, NULL), BW_OK);
    expect_bytes(out, "14 cafe 03 02", &arena);

    sizes listed = {.case_ = 0x12, .it.kind = SIZES_IT_HIDDEN_END};
    *sizes_pair_list_push(&listed.it.hidden_end.items, &arena) = (sizes_pair){3, 4};
    *sizes_pair_list_insert(&listed.it.hidden_end.items, 0, &arena) = (sizes_pair){1, 2};
    ck_assert_ptr_null(sizes_pair_list_insert(&listed.it.hidden_end.items, 3, &arena));
    ck_assert_int_eq(sizes_write(&listed, &out, &arena, NULL), BW_OK);
    expect_bytes(out, "12 0102 0304 0000", &arena);
    bw_arena_free(&arena);
}

TEST(a_field_that_its_own_size_gates_comes_and_goes_with_its_value) {
    bw_arena arena = {0};
    bw_bytes out;
    sizes file = {0};
    sizes_set_it_gated(&file, &arena)->text = bw_str_from("z");
    ck_assert_int_eq(sizes_write(&file, &out, &arena, NULL), BW_OK);
    expect_bytes(out, "19 01 7a", &arena);
    file.it.gated.text = bw_str_from("");
    ck_assert_int_eq(sizes_write(&file, &out, &arena, NULL), BW_OK);
    expect_bytes(out, "19 00", &arena);
    bw_arena_free(&arena);
}
