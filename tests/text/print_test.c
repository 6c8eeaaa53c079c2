/* The pretty-printer. */
#include "support.h"

#include "maze.h"
#include "monster_ref.h"
#include "shop.h"

static const char *print_of(workbench *bench, const bw_format *format, bw_bytes bytes,
                            const bw_print_options *options) {
    FILE *stream = bench_stream();
    ck_assert_int_eq(bw_print(format->root, tree_of(bench, format, bytes), stream, options), BW_OK);
    return bench_collect(bench, stream);
}

static const char *print_shop(workbench *bench, const bw_print_options *options) {
    return print_of(bench, &shop_format, bytes_of(bench, SHOP_HEX), options);
}

TEST(fields_are_aligned_and_named) {
    workbench bench = {0};
    const bw_print_options options = {.decoder = bw_text_decoder(&bench.text)};
    ck_assert_str_eq(print_shop(&bench, &options), "version:   2\n"
                                                   "num_items: 2\n"
                                                   "items:     (2 items)\n"
                                                   "  [0]:\n"
                                                   "    kind:   sword\n"
                                                   "    price:  -10\n"
                                                   "    weight: 0.1\n"
                                                   "    marks:  rare | cursed | 0x40\n"
                                                   "    name:   \"늑대\"\n"
                                                   "    serial: 18446744073709551615\n"
                                                   "    sizes:  [1, 2]\n"
                                                   "    detail:\n"
                                                   "      reach: 1.5\n"
                                                   "      on:    true\n"
                                                   "      edge:  5\n"
                                                   "  [1]:\n"
                                                   "    kind:   scroll\n"
                                                   "    price:  5\n"
                                                   "    weight: -0.0\n"
                                                   "    marks:  0\n"
                                                   "    name:   \"a\\xff\"\n"
                                                   "    _name_tail: 00 58 00 00 00 00\n"
                                                   "    serial: 1\n"
                                                   "    sizes:  [7, 7]\n"
                                                   "    detail:\n"
                                                   "      len_body: 2\n"
                                                   "      body:     ab cd\n");
    bench_end(&bench);
}

TEST(without_a_decoder_other_charsets_are_escaped) {
    workbench bench = {0};
    assert_contains(print_shop(&bench, NULL), "\"\\xb4\\xc1\\xb4\\xeb\"");
    bench_end(&bench);
}

TEST(colour_is_on_request_and_never_from_the_file) {
    workbench bench = {0};
    assert_contains(print_shop(&bench, &(bw_print_options){.colour = true}),
                    "\033[33msword\033[0m");
    const char *hex = replaced(&bench, SHOP_HEX, "b4c1b4eb", "1b0a225c");
    assert_contains(print_of(&bench, &shop_format, bytes_of(&bench, hex), NULL),
                    "\"\\x1b\\n\\\"\\\\\"\n");
    bench_end(&bench);
}

TEST(a_partial_tree_ends_before_the_failing_field) {
    workbench bench = {0};
    const char *text = print_shop(&bench, &(bw_print_options){.stop = "items[1].weight"});
    ck_assert_str_eq(strstr(text, "  [1]"), "  [1]:\n    kind:   scroll\n    price:  5\n");
    text = print_shop(&bench, &(bw_print_options){.stop = "items[0].sizes[1]"});
    ck_assert_str_eq(strstr(text, "sizes"), "sizes:  [1]\n");
    bench_end(&bench);
}

static const char *print_field(workbench *bench, const bw_type *type, void *owner, const char *id) {
    const bw_field *field = type->fields;
    while (strcmp(field->id, id) != 0)
        field++;
    bw_items items;
    ck_assert_int_eq(bw_field_get(field, owner, &items, &bench->arena, NULL), BW_OK);
    FILE *stream = bench_stream();
    ck_assert_int_eq(
        bw_print_part(id, field->shape, items, field->repeat != BW_SINGLE, stream, NULL), BW_OK);
    return bench_collect(bench, stream);
}

TEST(equal_items_are_folded_and_rows_line_up) {
    workbench bench = {0};
    monster_ref file = {0};
    monster_ref_entry *monster = monster_ref_entry_list_push(&file.monsters, &bench.arena);
    monster->mon_loop[0].item_type = 100;
    monster->mon_loop[1].item_rate = 7;
    const char *text = print_field(&bench, monster_ref_format.root, &file, "monsters");
    assert_contains(
        text, "[0]:  drop_level: 0  item_type: 100  item_merge: 0  item_rank: 0  item_rate: 0\n");
    assert_contains(
        text, "[1]:  drop_level: 0  item_type: 0    item_merge: 0  item_rank: 0  item_rate: 7\n");
    assert_contains(text, "[2..59]: drop_level: 0 ");
    bench_end(&bench);
}

TEST(instances_show_values_errors_and_loops) {
    workbench bench = {0};
    const bw_print_options options = {.arena = &bench.arena};
    const char *text = print_of(&bench, &maze_format, bytes_of(&bench, "02ff ff00"), &options);
    assert_contains(text, "start: room 2/255\n");
    assert_contains(text, "  left:     room 255/0\n");
    assert_contains(text, "    right:    (same as an enclosing part)\n");
    assert_contains(text, "    ratio:    error: ");
    assert_contains(text, "  top:      (refers to another part)\n");
    bench_end(&bench);
}

/* Both ways out of each room lead to the next, so there are 2^49 paths. */
static bw_bytes forking_rooms(workbench *bench) {
    const size_t size = 100;
    uint8_t *rooms = bw_arena_alloc(&bench->arena, size);
    for (size_t i = 0; i < size; i++)
        rooms[i] = (uint8_t)(i + 2 < size ? i / 2 * 2 + 2 : 255);
    return bw_bytes_from(rooms, size);
}

TEST(instances_are_given_up_once_several_have_passed_a_limit) {
    workbench bench = {0};
    void *root = tree_of(&bench, &maze_format, forking_rooms(&bench));
    const bw_print_options options = {.arena = &bench.arena};
    FILE *stream = bench_stream();
    bench.arena.limit = 1 << 16;
    ck_assert_int_eq(bw_print(maze_format.root, root, stream, &options), BW_OK);
    bench.arena.limit = 0;
    const char *text = bench_collect(&bench, stream);
    assert_contains(text, "arena's limit");
    assert_contains(text, "(not shown; ask for it by its path)");
    ck_assert_uint_lt(strlen(text), 1 << 20);
    bench_end(&bench);
}

TEST(offsets_that_fan_out_are_cut_off) {
    workbench bench = {0};
    const bw_bytes rooms = forking_rooms(&bench);
    const bw_print_options options = {.arena = &bench.arena, .input_size = rooms.size};
    const char *text = print_of(&bench, &maze_format, rooms, &options);
    ck_assert_uint_lt(strlen(text), 17 << 20);
    assert_contains(text, "(not shown; ask for it by its path)");
    bench_end(&bench);
}
