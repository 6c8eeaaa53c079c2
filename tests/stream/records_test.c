/* Reading and writing a record at a time, against bytes that were worked out by hand. */
#include "harness.h"

#include "chunked.h"
#include "counted.h"
#include "ended.h"
#include "journal.h"
#include "messages.h"
#include "paired.h"
#include "reduced.h"
#include "worded.h"

#include <string.h>

/* A literal and its size, as two arguments. */
#define BYTES(literal) literal, sizeof(literal) - 1

static bw_arena arena;
static bw_error error;
static bw_bytes out;
static size_t used;

static void expect_read(bw_status status, bw_status wanted, size_t size) {
    ck_assert_msg(status == wanted, "status %d: %s: %s", (int)status, error.path, error.message);
    ck_assert_uint_eq(used, size);
}

static void expect_written(bw_status status, const char *bytes, size_t size) {
    ck_assert_msg(status == BW_OK, "%s: %s", error.path, error.message);
    ck_assert_uint_eq(out.size, size);
    ck_assert_mem_eq(out.data, bytes, size);
}

static void expect_refused(bw_status status, const char *path, const char *words) {
    ck_assert_int_eq(status, BW_ERROR_UNWRITABLE);
    ck_assert_str_eq(error.path, path);
    ck_assert_msg(strstr(error.message, words), "%s", error.message);
}

#define READ_HEAD(id, file, literal) id##_read_head(&(file), BYTES(literal), &used, &arena, &error)
#define READ_NEXT(id, file, item, literal)                                                         \
    id##_read_next(file, &(item), BYTES(literal), &used, &arena, &error)
#define WRITE_HEAD(id, file) id##_write_head(&(file), &out, &arena, &error)
#define WRITE_NEXT(id, file, item) id##_write_next(&(file), item, &out, &arena, &error)

static journal *start_journal(void) {
    journal *file = NULL;
    expect_read(READ_HEAD(journal, file, "Jlog\0more"), BW_OK, 5);
    return file;
}

TEST(a_head_waits_for_its_bytes_and_keeps_a_copy) {
    char bytes[] = "Jlog";
    journal *file = NULL;
    for (size_t size = 0; size < sizeof bytes; size++) {
        expect_read(journal_read_head(&file, size ? bytes : NULL, size, &used, &arena, NULL),
                    BW_NEED_MORE, 0);
        ck_assert_ptr_null(file);
    }
    expect_read(journal_read_head(&file, bytes, sizeof bytes, &used, &arena, &error), BW_OK, 5);
    memset(bytes, 0, sizeof bytes);
    ck_assert_mem_eq(file->title.data, "log", 3);
    expect_read(READ_HEAD(journal, file, "X"), BW_ERROR_INVALID, 0);
}

TEST(a_call_that_fails_takes_no_memory) {
    enum { ROUNDS = 10000 };
    counted *file = NULL;
    journal *log = start_journal();
    journal_entry entry;
    arena.limit = 64 << 10;
    for (int i = 0; i < ROUNDS; i++) {
        expect_read(READ_HEAD(counted, file, "\3"), BW_NEED_MORE, 0);
        expect_read(READ_NEXT(journal, log, entry, "\1\x14wxyzwxyzwxyzwxyzwxyz"), BW_NEED_MORE, 0);
    }
}

TEST(an_item_waits_for_its_bytes) {
    static const char bytes[] = "\1\3\x10\0\5\x19";
    journal *file = start_journal();
    journal_entry entry;
    for (size_t size = 0; size < 6; size++)
        expect_read(journal_read_next(file, &entry, bytes, size, &used, &arena, &error),
                    BW_NEED_MORE, 0);
    ck_assert_str_eq(error.path, "entries[0].sum");
    expect_read(READ_NEXT(journal, file, entry, "\1\3\x10\0\5\x19\1"), BW_OK, 6);
    ck_assert_uint_eq(entry.body.code, 16);
    ck_assert_uint_eq(entry.body.notes.count, 1);
    ck_assert_uint_eq(entry.body.notes.items[0], 5);
}

TEST(a_bad_item_is_reported_when_it_is_whole_and_can_be_skipped) {
    journal *file = start_journal();
    journal_entry entry;
    expect_read(READ_NEXT(journal, file, entry, "\1\1\x10"), BW_NEED_MORE, 0);
    expect_read(READ_NEXT(journal, file, entry, "\1\1\x10\x12"), BW_ERROR_TRUNCATED, 4);
    ck_assert_str_eq(error.path, "entries[0].body.code");
    ck_assert_uint_eq(error.offset, 7);

    expect_read(READ_NEXT(journal, file, entry, "\4\2\0\0\6"), BW_ERROR_INVALID, 5);
    ck_assert_str_eq(error.path, "entries[1].level");
    ck_assert_uint_eq(error.offset, 9);

    expect_read(READ_NEXT(journal, file, entry, "\1\2\0\0\x77"), BW_ERROR_INVALID, 5);
    ck_assert_str_eq(error.path, "entries[2].sum");
    ck_assert_uint_eq(error.offset, 18);
    expect_read(READ_NEXT(journal, file, entry, "\1\2\0\0\3"), BW_OK, 5);
}

TEST(a_length_that_breaks_its_rule_is_not_trusted) {
    journal *file = start_journal();
    journal_entry entry;
    for (int i = 0; i < 2; i++) {
        expect_read(READ_NEXT(journal, file, entry, "\1\xff"), BW_ERROR_INVALID, 0);
        ck_assert_str_eq(error.path, "entries[0].len_body");
    }
}

TEST(offsets_go_past_4_gib) {
    journal *file = start_journal();
    journal_entry entry;
    file->_cursors.read.offset = UINT32_MAX;
    expect_read(READ_NEXT(journal, file, entry, "\1\2\0\0\3"), BW_OK, 5);
    expect_read(READ_NEXT(journal, file, entry, "\1\xff"), BW_ERROR_INVALID, 0);
    ck_assert(error.offset == UINT64_C(0x100000005));
}

TEST(written_items_get_their_lengths_and_checksums) {
    journal file = {.title = bw_str_from("t")};
    journal_entry entry = {.level = 2, .body = {.code = 1, .notes = {(uint8_t[]){7}, 1, 1}}};
    expect_refused(WRITE_NEXT(journal, file, &entry), "entries[0]", "before the head");
    expect_written(WRITE_HEAD(journal, file), BYTES("Jt\0"));
    expect_written(WRITE_NEXT(journal, file, &entry), BYTES("\2\3\1\0\7\x0d"));
    entry.level = 4;
    expect_refused(WRITE_NEXT(journal, file, &entry), "entries[1].level", "at most 3");
    ck_assert_uint_ge(error.offset, 9);
    expect_written(WRITE_NEXT(journal, file, NULL), BYTES(""));
}

TEST(a_root_with_no_list_is_one_message) {
    message *one = NULL;
    expect_read(READ_HEAD(message, one, "\xaa\2ab"), BW_NEED_MORE, 0);
    expect_read(READ_HEAD(message, one, "\xab"), BW_ERROR_INVALID, 0);
    expect_read(READ_HEAD(message, one, "\xaa\2ab\0\xaa"), BW_ERROR_INVALID, 5);
    expect_read(READ_HEAD(message, one, "\xaa\2ab\xc3\xaa"), BW_OK, 5);
    one->text = bw_str_from("c");
    expect_written(WRITE_HEAD(message, *one), BYTES("\xaa\1cc"));
}

TEST(an_imported_item_with_a_wrong_checksum_can_be_skipped) {
    messages *file = NULL;
    message one;
    expect_read(READ_HEAD(messages, file, ""), BW_OK, 0);
    expect_read(READ_NEXT(messages, file, one, "\xaa\1cd"), BW_ERROR_INVALID, 4);
    expect_read(READ_NEXT(messages, file, one, "\xaa\1cc"), BW_OK, 4);
}

TEST(a_counted_list_ends_at_its_count) {
    counted *file = NULL;
    counted_row row;
    expect_read(READ_HEAD(counted, file, "\2\2"), BW_OK, 2);
    expect_read(READ_NEXT(counted, file, row, "a"), BW_NEED_MORE, 0);
    expect_read(READ_NEXT(counted, file, row, "abc"), BW_OK, 2);
    expect_read(READ_NEXT(counted, file, row, "cde"), BW_OK, 2);
    ck_assert_mem_eq(row.cells.items, "cd", 2);
    expect_read(READ_NEXT(counted, file, row, "ef"), BW_END, 0);
    expect_read(READ_NEXT(counted, file, row, ""), BW_END, 0);
}

TEST(a_count_below_zero_gives_no_items_as_in_a_whole_read) {
    reduced *file = NULL;
    uint8_t item;
    expect_read(READ_HEAD(reduced, file, "\1"), BW_OK, 1);
    expect_read(READ_NEXT(reduced, file, item, "a"), BW_END, 0);
    expect_written(WRITE_HEAD(reduced, *file), BYTES("\1"));
    expect_written(WRITE_NEXT(reduced, *file, NULL), BYTES(""));
}

TEST(a_counted_list_takes_what_its_head_says) {
    counted file = {.width = 2, .num_rows = 1};
    counted_row row = {.cells = {(uint8_t[]){1, 2, 3}, 3, 3}};
    expect_written(WRITE_HEAD(counted, file), BYTES("\2\1"));
    expect_refused(WRITE_NEXT(counted, file, NULL), "rows",
                   "has 0 items, but the head calls for 1");
    expect_refused(WRITE_NEXT(counted, file, &row), "rows[0]", "already written");
    ck_assert_uint_eq(file.width, 2);
    row.cells.count = 2;
    expect_written(WRITE_NEXT(counted, file, &row), BYTES("\1\2"));
    expect_refused(WRITE_NEXT(counted, file, &row), "rows[1]", "after the end");
    expect_written(WRITE_NEXT(counted, file, NULL), BYTES(""));
}

TEST(a_list_may_end_with_an_item_or_with_the_stream) {
    chunked *file = NULL;
    chunked_chunk chunk;
    expect_read(READ_HEAD(chunked, file, ""), BW_OK, 0);
    expect_read(READ_NEXT(chunked, file, chunk, "\1\x78\x9c\x4b\4\0\0\x62"), BW_NEED_MORE, 0);
    expect_read(READ_NEXT(chunked, file, chunk, "\1\x78\x9c\x4b\4\0\0\x62\0\x62\2"), BW_OK, 10);
    ck_assert_mem_eq(chunk.data.data, "a", 1);
    expect_read(READ_NEXT(chunked, file, chunk, "\2"), BW_OK, 1);

    expect_written(WRITE_HEAD(chunked, *file), BYTES(""));
    expect_refused(WRITE_NEXT(chunked, *file, NULL), "chunks", "_.tag == 9");
    expect_written(WRITE_NEXT(chunked, *file, &chunk), BYTES("\2"));
    expect_written(WRITE_NEXT(chunked, *file, NULL), BYTES(""));

    expect_read(READ_NEXT(chunked, file, chunk, "\x09\2"), BW_OK, 1);
    expect_read(READ_NEXT(chunked, file, chunk, "\2"), BW_END, 0);
}

TEST(a_bare_terminator_is_no_item) {
    ended *file = NULL;
    uint16_t number = 0;
    expect_read(READ_HEAD(ended, file, ""), BW_OK, 0);
    expect_read(READ_NEXT(ended, file, number, "\xff\1"), BW_OK, 2);
    expect_read(READ_NEXT(ended, file, number, "\xff"), BW_NEED_MORE, 0);
    expect_read(READ_NEXT(ended, file, number, "\xff\xff\1\1"), BW_END, 2);
    expect_read(READ_NEXT(ended, file, number, "\1\1"), BW_END, 0);

    expect_written(WRITE_HEAD(ended, *file), BYTES(""));
    expect_written(WRITE_NEXT(ended, *file, &(uint16_t){0x102}), BYTES("\1\2"));
    expect_refused(WRITE_NEXT(ended, *file, &(uint16_t){0xffff}), "numbers[1]", "65535");
    expect_written(WRITE_NEXT(ended, *file, NULL), BYTES("\xff\xff"));
    expect_written(WRITE_NEXT(ended, *file, NULL), BYTES(""));
}

TEST(a_terminator_with_more_in_it_comes_with_the_end) {
    paired *file = NULL;
    paired_pair pair;
    expect_read(READ_HEAD(paired, file, ""), BW_OK, 0);
    expect_read(READ_NEXT(paired, file, pair, "\7\5"), BW_END, 2);
    expect_written(WRITE_HEAD(paired, *file), BYTES(""));
    expect_refused(WRITE_NEXT(paired, *file, &pair), "pairs[0]", "_.key == 7");
    expect_refused(paired_write_last(file, &(paired_pair){0}, &out, &arena, &error), "pairs[0]",
                   "_.key == 7");
    expect_written(paired_write_last(file, &pair, &out, &arena, &error), BYTES("\7\5"));
    expect_written(WRITE_HEAD(paired, *file), BYTES(""));
    expect_written(WRITE_NEXT(paired, *file, NULL), BYTES("\7\0"));
}

TEST(an_optional_list_of_strings) {
    worded *file = NULL;
    bw_str word;
    expect_read(READ_HEAD(worded, file, "\0"), BW_OK, 1);
    expect_read(READ_NEXT(worded, file, word, "abcd"), BW_END, 0);
    expect_read(READ_HEAD(worded, file, "\1"), BW_OK, 1);
    ck_assert(file->has_words);
    expect_read(READ_NEXT(worded, file, word, "ab\0x"), BW_OK, 4);
    expect_written(WRITE_HEAD(worded, *file), BYTES("\1"));
    expect_written(WRITE_NEXT(worded, *file, &word), BYTES("ab\0\0"));
    expect_refused(WRITE_NEXT(worded, *file, NULL), "words", "end");
    word = bw_str_from("end");
    expect_written(WRITE_NEXT(worded, *file, &word), BYTES("end\0"));
    expect_refused(WRITE_NEXT(worded, *file, &word), "words[2]", "after the end");
}
