/* The writer computes sizes and counts where it can, and refuses where it cannot. */
#include "sizes.h"
#include "support.h"

#include <string.h>

static const example edits[] = {
    {"01 02 aabb", "it.data=0x01020304", "01 03 01020304"},
    {"01 02 aabb", "it.data=0x010203", "it.data: counts them 2 at a time"},
    {"02 01 aa bb", "it.a=[1,2];it.b=[3,4]", "02 02 0102 0304"},
    {"02 01 aa bb", "it.a=[1,2]", "it.a: other data needs it at 1"},
    {"03 01 0500", "it.tail.items=[1,2]", "03 02 0100 0200"},
    {"04 0004 6869", "it.text=hello", "04 0007 68656c6c6f"},
    {"05 01 02 aabb", "it.pixels=0x010203", "it.pixels: -bw-write"},
    {"05 01 02 aabb", "it.pixels=0x010203;it.height=3", "05 01 03 010203"},
    {"06 01 61 000000 ff", "it.text=abc", "06 03 616263 00 ff"},
    {"06 01 61 000700 ff", "it.text=abc", "it.pad: takes 3 bytes"},
    {"f0 01 61 000000 03", "it.text=abc", "it.pad: takes 3 bytes"},
    {"f0 01 61 000000 03", "it.text=abc;it.pad=0x00", "f0 03 616263 00 01"},
    {"07 01 61 00 ff", "it.text=ab", "07 02 6162 ff"},
    {"07 02 6162 ff", "it.text=a", "07 01 61 00 ff"},
    {"08 01 6162", "it.word.text=abcd", "08 03 61626364"},
    {"09 01 02 61 6263", "it.words[0]=xyz", "09 03 02 78797a 6263"},
    {"0a 03 0100", "it.items=[1,2]", "0a 05 0100 0200"},
    {"0b 03 6100 ee", "it.inner.name=abc", "0b 05 61626300 ee"},
    {"0c 6100 000000 ff", "it.inner.name=abcd", "0c 6162636400 ff"},
    {"0c 6162636400 ff", "it.inner.name=a", "0c 6100 000000 ff"},
    {"0c 6100 0000ee ff", "it.inner.name=ab", "it.inner: has to take 5"},
    {"0d 6100 aabb ff", "it.name=abc;it.body=0x01", "0d 61626300 01 ff"},
    {"0e 00 09", "it.flag=0", "0e 00 09"},
    {"0e 01 01 aa", "it.data=0xaabb", "0e 01 02 aabb"},
    {"0e 01 01 aa", "it.flag=0", "it.data: only stored if `flag != 0`"},
    {"0e 00 09", "it.flag=1", "it.data: is missing"},
    {"0f 01 01 aa", "it.width=2", "0f 02 0100 aa"},
    {"10 04 6100 ee 07", "it.name=abc", "10 06 61626300 ee 07"},
    {"11 01 ff", "it.items=[5,6,-2]", "11 05 06 fe"},
    {"11 01 ff", "it.items[0]=-1", "it.items[0]: would end the list early"},
    {"11 01 ff", "it.items[1]=1", "it.items[1]: has to end with"},
    {"12 0102 00ee", "it.items=[]", "12 00ee"},
    {"12 0102 00ee", "it.items[0].key=0", "it.items[0]: would end the list early"},
    {"13 04 04 6100 6200", "it.a=abc", "13 06 06 61626300 6200"},
    {"13 63 04 6100 6200", "it.a=x", "13 63 04 7800 6200"},
    {"13 63 04 6100 6200", "it.b=xy", "13 05 04 6100 787900"},
    {"14 cafe 03 05", "it.level=10", "it.level: at most 9"},
    {"19 00", "it.text=ab", "19 02 6162"},
    {"1a 6100 0000 02", "it.name=ab;it.check=3", "1a 616200 0000 03"},
    {"15 aa bbcc", "it.steps[2].data=0x0102", "15 aa 0102"},
};

TEST_EACH(edit, COUNT_OF(edits)) {
    check_edit(&sizes_format, &edits[_i]);
}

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
    sizes file = {.case_ = 0x18, .it.chain = {.more = 1, .has_next = true}};
    file.it.chain.next = &file.it.chain;
    ck_assert_int_eq(sizes_write(&file, &out, &arena, NULL), BW_ERROR_LIMIT);
    ck_assert_ptr_null(out.data);
    bw_arena_free(&arena);
}

TEST(a_zeroed_tree_gets_its_case_constants_and_terminator) {
    bw_arena arena = {0};
    bw_bytes out;
    sizes ruled = {.case_ = 0x14, .it.ruled.level = 2};
    ck_assert_int_eq(sizes_write(&ruled, &out, &arena, NULL), BW_OK);
    expect_bytes(out, "14 cafe 03 02", &arena);

    sizes listed = {.case_ = 0x12};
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
    sizes file = {.case_ = 0x19, .it.gated.text = bw_str_from("z")};
    ck_assert_int_eq(sizes_write(&file, &out, &arena, NULL), BW_OK);
    expect_bytes(out, "19 01 7a", &arena);
    file.it.gated.text = bw_str_from("");
    ck_assert_int_eq(sizes_write(&file, &out, &arena, NULL), BW_OK);
    expect_bytes(out, "19 00", &arena);
    bw_arena_free(&arena);
}
