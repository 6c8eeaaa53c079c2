/* Hostile sizes, failing memory and failing streams. */
#include "support.h"

#include "nested.h"
#include "shop.h"

static const char *repeated(workbench *bench, const char *start, const char *part, size_t count) {
    FILE *stream = bench_stream();
    fputs(start, stream);
    while (count-- > 0)
        fputs(part, stream);
    return bench_collect(bench, stream);
}

TEST_EACH(deep_nesting_is_refused, 2) {
    workbench bench = {0};
    const char *lists = repeated(&bench, "{\"tree\": ", "[", 100000);
    const char *nodes = repeated(&bench, "{\"_format\": \"nested\", \"_text\": {}, \"tree\": ",
                                 "{\"more\": 1, \"next\": ", 100000);
    ck_assert_int_eq(import_of(&bench, &nested_format, lists, (bw_syntax)_i), BW_ERROR_LIMIT);
    ck_assert_int_eq(import_of(&bench, &nested_format, nodes, (bw_syntax)_i), BW_ERROR_LIMIT);
    ck_assert_str_eq(bench.error.cause.message, "objects and lists nest more than 1024 deep");
    bench_end(&bench);
}

TEST_EACH(data_nested_near_the_readers_limit_comes_back, 2) {
    workbench bench = {0};
    const char *hex = replaced(&bench, repeated(&bench, "000000410042#", "01000201", 250), "#", "");
    hex = repeated(&bench, hex, "01000200", 1);
    const char *text = export_of(&bench, &nested_format, bytes_of(&bench, hex), (bw_syntax)_i);
    ck_assert(strcmp(outcome_of(&bench, &nested_format, text, (bw_syntax)_i), hex) == 0);
    bench_end(&bench);
}

TEST(an_alias_bomb_is_refused) {
    workbench bench = {0};
    FILE *stream = bench_stream();
    fputs("items: [&a0 [x, x]", stream);
    for (int i = 0; i < 60; i++)
        fprintf(stream, ", &a%d [*a%d, *a%d]", i + 1, i, i);
    fputs("]\n", stream);
    const char *text = bench_collect(&bench, stream);
    ck_assert_int_eq(import_of(&bench, &shop_format, text, BW_YAML), BW_ERROR_LIMIT);
    assert_contains(bench.error.cause.message, "aliases expand past the limit");
    bench_end(&bench);
}

TEST(a_string_longer_than_many_chunks_comes_whole) {
    workbench bench = {0};
    const char *text = repeated(&bench, "{\"japanese\": \"", "a\\u3042", 200000);
    text = repeated(
        &bench, text,
        "\", \"mode\": 9, \"wide\": \"ab\", \"tree\": {\"leaves\": [null, null], \"more\": 0}}", 1);
    ck_assert_int_eq(import_of(&bench, &nested_format, text, BW_JSON), BW_OK);
    ck_assert_uint_eq(bench.imported.bytes.size, 1 + 3 * 200000 + 1 + 4 + 1);
    ck_assert_mem_eq(bench.imported.bytes.data + 1 + 3 * 199999, "a\x82\xa0", 4);
    bench_end(&bench);
}

TEST(the_arenas_limit_holds_for_lists) {
    workbench source = {0}, bench = {.arena.limit = 1 << 16};
    const char *text =
        repeated(&source, "items:\n- &a {kind: no, price: 1, weight: 1, marks: 0, name: a}\n",
                 "- *a\n", 5000);
    ck_assert_int_eq(import_of(&bench, &shop_format, text, BW_YAML), BW_ERROR_LIMIT);
    bench_end(&bench);
    bench_end(&source);
}

TEST_EACH(an_import_survives_each_failed_allocation, 2) {
    workbench source = {0};
    const char *text = export_of(&source, &shop_format, bytes_of(&source, SHOP_HEX), BW_JSON);
    text = replaced(&source, text, "\"kind\": \"sword\",", "");
    text = replaced(&source, text, "5}",
                    _i == BW_JSON ? "5}, \"kind\": \"sword\"" : "5}, kind: &a sword");
    size_t count = 0;
    for (bool failed = true; failed; count++) {
        workbench bench = {0};
        fail_allocation_after(count);
        const bw_status status = import_of(&bench, &shop_format, text, (bw_syntax)_i);
        failed = fail_allocation_after(SIZE_MAX);
        if (status == BW_OK)
            ck_assert_str_eq(hex_of(&bench, bench.imported.bytes), SHOP_HEX);
        else
            ck_assert_msg(failed && status == BW_ERROR_MEMORY, "%s", bench.error.cause.message);
        bench_end(&bench);
    }
    ck_assert_uint_gt(count, 30);
    bench_end(&source);
}

TEST(an_export_survives_each_failed_allocation) {
    workbench source = {0};
    const char *whole = export_of(&source, &shop_format, bytes_of(&source, SHOP_HEX), BW_JSON);
    void *root = tree_of(&source, &shop_format, bytes_of(&source, SHOP_HEX));
    size_t count = 0;
    for (bool failed = true; failed; count++) {
        bw_text text = {0};
        FILE *stream = bench_stream();
        fail_allocation_after(count);
        const bw_status status =
            bw_export(&text, &shop_format, root, BW_JSON, stream, &source.arena, NULL);
        failed = fail_allocation_after(SIZE_MAX);
        const bool complete = strcmp(bench_collect(&source, stream), whole) == 0;
        ck_assert(status == BW_OK ? complete : failed && status == BW_ERROR_MEMORY);
        bw_text_free(&text);
    }
    ck_assert_uint_gt(count, 20);
    bench_end(&source);
}

TEST(a_stream_that_fills_up_is_an_error) {
    workbench bench = {0};
    void *root = tree_of(&bench, &shop_format, bytes_of(&bench, SHOP_HEX));
    char room[20];
    FILE *stream = fmemopen(room, sizeof room, "w");
    ck_assert_int_eq(
        bw_export(&bench.text, &shop_format, root, BW_YAML, stream, &bench.arena, NULL),
        BW_ERROR_IO);
    ck_assert_int_eq(bw_print(shop_format.root, root, stream, NULL), BW_ERROR_IO);
    fclose(stream);
    bench_end(&bench);
}

TEST_EACH(a_text_cut_anywhere_is_refused, 2) {
    workbench bench = {0};
    const char *whole = export_of(&bench, &shop_format, bytes_of(&bench, SHOP_HEX), BW_JSON);
    for (size_t size = 1; size + 1 < strlen(whole); size++)
        ck_assert_int_eq(import_of(&bench, &shop_format, bw_arena_copy(&bench.arena, whole, size),
                                   (bw_syntax)_i),
                         BW_ERROR_TEXT);
    bench_end(&bench);
}
