/* Views are patched in place and never left dangling; movable data is laid out again. */
#include "places.h"
#include "support.h"

/* Two lumps, a byte that neither covers, and the index. */
#define ARCHIVE "07 02 06 aa bbcc ee 0201 0302"

/* The runs are out of order, the first two are one, and the last is empty and far away. */
#define POOL "08 06 0001 0002 0003 0201 0201 0001 6300"

static const example edits[] = {
    {"01 03 6100 0102", "it.target=772", "01 03 6100 0403"},
    {"01 03 6100 0102", "it.name=b", "01 03 6200 0102"},
    {"01 03 6100 0102", "it.name=abc", "it.target: mark it `-bw-movable`"},
    {"01 03 6100 0102ff", "it.target=1;it.ofs=4", "it.target: its position changes too"},
    {"02 01 07 6100", "it.name=abc", "02 01 07 61626300"},
    {"02 01 07 6100", "it.target=8;it.value=9", "it: two edits"},
    {"03 03 6100 07", "it.name=abc", "03 05 61626300 07"},
    {"04 02 ee 616200", "it.text=xy", "04 02 ee 787900"},
    {"04 02 ee 616200", "it.text=xyz", "it.text: only `-bw-movable` data can change size"},
    {"05 0300 ee 07", "it.pointer.target=8", "05 0300 ee 08"},
    {"05 0300 ee 07", "it.name=\"\\ta\"", "it.pointer.target: points past data"},
    {"06 aabb 02", "it.items[1]=1", "06 aa01 02"},
    {"06 aabb 02", "it.items=[1,2,3]", "it.items: `num` gives 2"},
    {"0a ee 01 aa", "it.items=[1,2]", "0a ee 02 0102"},
    {"0b 0204 6100 6200", "it.names[0].text=abc", "0b 0206 61626300 6200"},
    {ARCHIVE, "it.index[0].data=0x010203", "07 02 08 010203 bbcc ee 0203 0502"},
    {ARCHIVE, "it.index[1].data=0x", "07 02 04 aa ee 0201 0300"},
    {"07 01 02 0004", "case=7", "07 01 02 0004"},
    {"07 01 02 0002", "it.index[0].data=0x0102", "07 01 02 0002"},
    {"07 01 02 0002", "it.index[0].data=0xaabb", "07 01 02 0402 aabb"},
    {POOL, "it.slices[2].items=[1,9]", "08 08 0001 0009 0002 0003 0301 0301 0002 6300"},
    {POOL, "it.slices[1].items[0]=9", "08 08 0001 0002 0003 0009 0201 0301 0001 6300"},
    {POOL, "it.slices[3].items=[9]", "08 08 0001 0002 0003 0009 0201 0201 0001 0301"},
};

TEST_EACH(edit, COUNT_OF(edits)) {
    check_edit(&places_format, &edits[_i]);
}

static const example values[] = {
    {"01 03 6100 0102", "it.target", "513"},
    {"01 09 6100", "it.target", "it.target: starts at 9, outside its stream of 3 bytes"},
    {ARCHIVE, "it.index[1].data", "\"0xbbcc\""},
    {POOL, "it.slices[1].items", "[3]"},
    {"08 02 0001 0002", NULL, "it.slices[0].items: 2 items do not fit"},
    {"08 02 0001 0501", NULL, "it.slices[0].items: starts at 10, outside its area"},
};

TEST_EACH(value, COUNT_OF(values)) {
    check_value(&places_format, &values[_i]);
}

static places *read_places(const char *hex, bw_arena *arena) {
    const bw_bytes bytes = from_hex(hex, arena);
    places *file = NULL;
    ck_assert_int_eq(places_read(&file, bytes.data, bytes.size, arena, NULL), BW_OK);
    return file;
}

TEST(an_edit_to_a_view_outlasts_later_writes) {
    bw_arena arena = {0};
    bw_bytes out;
    uint16_t *target = NULL;
    places *file = read_places("01 03 6100 0102", &arena);
    ck_assert_int_eq(places_past_text_target(&file->it.past_text, &target, &arena, NULL), BW_OK);
    file->it.past_text.name = bw_str_from("b");
    ck_assert_int_eq(places_write(file, &out, &arena, NULL), BW_OK);
    *target = 0x0405;
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(places_write(file, &out, &arena, NULL), BW_OK);
        expect_bytes(out, "01 03 6200 0504", &arena);
    }
    bw_arena_free(&arena);
}

TEST(offsets_that_loop_reach_the_depth_limit) {
    bw_arena arena = {0};
    int64_t depth = 0;
    places *file = read_places("09 00", &arena);
    ck_assert_int_eq(places_loop_depth(&file->it.loop, &depth, &arena, NULL), BW_ERROR_LIMIT);
    bw_arena_free(&arena);
}

TEST(a_removed_owner_takes_its_bytes_along_and_a_new_one_goes_last) {
    bw_arena arena = {0};
    bw_bytes out;
    places *file = read_places(ARCHIVE, &arena);
    places_lump_list *index = &file->it.archive.index;
    ck_assert(places_lump_list_remove(index, 0));
    places_lump_list_push(index, &arena)->data = bw_bytes_from("\x11", 1);
    ck_assert_int_eq(places_write(file, &out, &arena, NULL), BW_OK);
    expect_bytes(out, "07 02 05 bbcc ee 0202 0901 11", &arena);
    bw_arena_free(&arena);
}
