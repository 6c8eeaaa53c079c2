/* Setters of cases, defaults, finders and encodings, against bytes worked out by hand. */
#include "harness.h"
#include "post.h"

#include <bytewright/encoding.h>

#include <string.h>

static bw_arena arena;
static bw_error error;

static void expect_written(post *file, const char *wanted, size_t size) {
    bw_bytes out;
    ck_assert_msg(post_write(file, &out, &arena, &error) == BW_OK, "%s", error.message);
    ck_assert_uint_eq(out.size, size);
    ck_assert_mem_eq(out.data, wanted, size);
}

#define EXPECT_WRITTEN(file, literal) expect_written(file, literal, sizeof(literal) - 1)

static void expect_refused(post *file, const char *path, const char *words) {
    bw_bytes out;
    ck_assert_int_eq(post_write(file, &out, &arena, &error), BW_ERROR_UNWRITABLE);
    ck_assert_str_eq(error.path, path);
    ck_assert_msg(strstr(error.message, words), "%s", error.message);
}

TEST(new_items_take_their_defaults) {
    post file = {0};
    post_letter_list_push(&file.letters, &arena)->number++;
    ck_assert_int_eq(post_letter_list_insert(&file.letters, 0, &arena)->number, 7);
    ck_assert_ptr_null(post_letter_list_insert(&file.letters, 3, &arena));
    EXPECT_WRITTEN(&file, "\2\7\0\10\0\0\0");
}

TEST(a_setter_allocates_its_case_and_sets_the_selector) {
    post file = {0};
    post_letter *outer = post_letter_list_push(&file.letters, &arena);
    post_letter *inner = post_letter_set_body_letter(outer, &arena);
    ck_assert_ptr_nonnull(post_letter_set_body_ping(inner, &arena));
    EXPECT_WRITTEN(&file, "\1\7\3\7\1\x2c\1\0\0");
    post_letter_set_body_note(outer, &arena)->text = bw_str_from("hi");
    EXPECT_WRITTEN(&file, "\1\7\4hi\0\0\0");
}

TEST(a_setter_keeps_a_selector_that_calls_for_its_case) {
    post_letter letter = {.sort = POST_SORT_ECHO};
    ck_assert_ptr_eq(post_letter_set_body_ping(&letter, &arena), &letter.body.ping);
    ck_assert_int_eq(letter.sort, POST_SORT_ECHO);
}

TEST(a_setter_without_memory_changes_nothing) {
    post_letter letter = {.sort = POST_SORT_ECHO};
    ck_assert_ptr_null(post_letter_set_body_letter(&letter, &(bw_arena){.limit = 1}));
    ck_assert_int_eq(letter.sort, POST_SORT_ECHO);
    ck_assert_int_eq(letter.body.kind, POST_LETTER_BODY_NONE);
}

TEST(a_setter_sets_text_and_drops_the_unread_bytes_of_the_old_case) {
    post *file;
    ck_assert_int_eq(post_read(&file, "\0\1NO\4a\0zz\0", 10, &arena, &error), BW_OK);
    post_chunk_set_data_ping(&file->chunks.items[0], &arena)->delay = 5;
    EXPECT_WRITTEN(file, "\0\1PI\2\5\0\0");
}

TEST(a_setter_finds_the_bytes_behind_an_instance) {
    post_marked marked = {0};
    ck_assert_ptr_nonnull(post_marked_set_data_note(&marked, &arena));
    ck_assert_uint_eq(marked.code.size, 2);
    ck_assert_mem_eq(marked.code.data, "NO", 2);
}

TEST(the_selector_of_a_default_case_is_the_users) {
    post *file;
    ck_assert_int_eq(post_read(&file, "\0\1PI\2\5\0\0", 8, &arena, &error), BW_OK);
    *post_chunk_set_data_raw(&file->chunks.items[0], &arena) = bw_bytes_from("xyz", 3);
    expect_refused(file, "chunks[0].data", "does not hold the type that `tag` calls for");
    file->chunks.items[0].tag = bw_str_from("??");
    EXPECT_WRITTEN(file, "\0\1??\3xyz\0");
}

TEST(a_setter_solves_an_expression_and_keeps_the_other_bits) {
    post file = {0};
    post_pack *pack = post_pack_list_push(&file.packs, &arena);
    pack->flags = 0x2b;
    post_pack_set_items_ping(pack, 0, &arena)->delay = 1;
    post_pack_set_items_ping(pack, 1, &arena)->delay = 2;
    ck_assert_ptr_null(post_pack_set_items_note(pack, 2, &arena));
    EXPECT_WRITTEN(&file, "\0\0\1\x1b\1\0\2\0");
}

TEST(a_filled_union_without_a_kind_takes_the_selectors_case_or_is_refused) {
    post file = {0};
    post_letter *letter = post_letter_list_push(&file.letters, &arena);
    letter->sort = 99;
    letter->body.ping.delay = 0x4141;
    expect_refused(&file, "letters[0].body", "calls for none");
    letter->sort = POST_SORT_PING;
    EXPECT_WRITTEN(&file, "\1\7\1AA\0\0");
}

TEST(an_untouched_union_gets_its_kind) {
    post file = {0};
    post_letter_list_push(&file.letters, &arena)->sort = POST_SORT_ECHO;
    EXPECT_WRITTEN(&file, "\1\7\2\0\0\0\0");
}

TEST_EACH(a_null_case_is_refused, 2) {
    post file = {0};
    post_letter *letter = post_letter_list_push(&file.letters, &arena);
    letter->sort = POST_SORT_REPLY;
    letter->body.kind = _i ? POST_LETTER_BODY_LETTER : POST_LETTER_BODY_NONE;
    expect_refused(&file, "letters[0].body", "is missing");
}

TEST(a_finder_gives_the_first_record_with_the_key) {
    post *file;
    ck_assert_int_eq(post_read(&file, "\3\5\0\6\0\6\0\2ab\0ac\0\0", 15, &arena, &error), BW_OK);
    ck_assert_ptr_eq(post_find_letters(file, 6), &file->letters.items[1]);
    ck_assert_ptr_null(post_find_letters(file, 256 + 5));
    ck_assert_ptr_eq(post_find_chunks(file, bw_str_from("ac")), &file->chunks.items[1]);
    ck_assert_ptr_null(post_find_chunks(file, bw_str_from("a")));
}

TEST(a_utf8_literal_is_converted_to_the_files_encoding) {
    post file = {0};
    post_note *note =
        post_letter_set_body_note(post_letter_list_push(&file.letters, &arena), &arena);
    ck_assert_int_eq(bw_from_utf8(&note->text, bw_str_from("늑대"), POST_ENCODING, &arena, &error),
                     BW_OK);
    EXPECT_WRITTEN(&file, "\1\7\4\xb4\xc1\xb4\xeb\0\0\0");
    bw_str shown;
    ck_assert_int_eq(bw_to_utf8(&shown, note->text, POST_ENCODING, &arena, &error), BW_OK);
    ck_assert_str_eq(shown.data, "늑대");
}

TEST_EACH(text_that_would_change_is_refused, 5) {
    static const char *const cases[][3] = {
        {"a🐺", "CP949", "byte 1 of the text is not UTF-8, or CP949 lacks that character"},
        {"\xb4\xc1", "CP949", "byte 0 of"},
        {"a¥", "EUC-JP", "byte 1 of"}, /* which iconv turns into a backslash */
        {"é", "ASCII//TRANSLIT", "does not know"},
        {"a", "KLINGON", "does not know the encoding KLINGON"}};
    bw_str kept = bw_str_from("old");
    ck_assert_int_eq(bw_from_utf8(&kept, bw_str_from(cases[_i][0]), cases[_i][1], &arena, &error),
                     BW_ERROR_TEXT);
    ck_assert_msg(strstr(error.message, cases[_i][2]), "%s", error.message);
    ck_assert_str_eq(kept.data, "old");
}

TEST(bytes_that_are_no_text_are_refused) {
    bw_str shown;
    ck_assert_int_eq(bw_to_utf8(&shown, bw_str_from("ab\xb4"), "CP949", &arena, &error),
                     BW_ERROR_TEXT);
    ck_assert_str_eq(error.message, "byte 2 of the text is not CP949");
}
