/* Awkward names compile, and links stay right when a list moves. */
#include "item.h"
#include "support.h"

#include <errno.h>

static const char input[] = "01 01 02 04 ffffffff 05 06 0a0b0c0d0e0f1011";

TEST(reserved_names_get_an_underscore_in_c) {
    bw_arena arena = {0};
    const bw_bytes bytes = from_hex(input, &arena);
    item *file = NULL;
    ck_assert_int_eq(item_read(&file, bytes.data, bytes.size, &arena, NULL), BW_OK);
    ck_assert_uint_eq(file->default_, 1);
    ck_assert_uint_eq(file->int_, ITEM_A_B_C);
    ck_assert_uint_eq(file->class_, ITEM_A_B_C_);
    ck_assert_uint_eq(file->errno_.item, 4);
    ck_assert_uint_eq(file->linux_, ITEM_WIDE_ALL);
    ck_assert_uint_eq(file->has_on, 5);
    ck_assert(file->has_on_);
    ck_assert_uint_eq(file->on, 6);
    bw_arena_free(&arena);
}

TEST(text_keeps_the_schemas_names) {
    check_value(&item_format, &(example){input, "errno.item", "4"});
    check_value(&item_format, &(example){input, "has_on", "5"});
}

TEST(a_value_instance_follows_edits_to_its_parent) {
    bw_arena arena = {0};
    const bw_bytes bytes = from_hex(input, &arena);
    item *file = NULL;
    bw_bytes out;
    int64_t sum = 0;
    ck_assert_int_eq(item_read(&file, bytes.data, bytes.size, &arena, NULL), BW_OK);
    file->nodes.items[0].value = 100;
    ck_assert_int_eq(item_leaf_sum(&file->nodes.items[0].leaf, &sum, &arena, NULL), BW_OK);
    ck_assert_int_eq(sum, 101);

    item_node *added = item_node_list_push(&file->nodes, &arena);
    added->value = 7;
    ck_assert_int_eq(item_leaf_sum(&added->leaf, &sum, &arena, NULL), BW_ERROR_EXPRESSION);
    ck_assert_int_eq(item_write(file, &out, &arena, NULL), BW_OK);
    ck_assert_int_eq(item_leaf_sum(&added->leaf, &sum, &arena, NULL), BW_OK);
    ck_assert_int_eq(sum, 8);
    bw_arena_free(&arena);
}
