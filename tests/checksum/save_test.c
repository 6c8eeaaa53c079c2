/* Wrong checksums through the C interface. */
#include "harness.h"
#include "sealed.h"

#include <bytewright/save.h>

static bw_status write_wrongly(void *root, bw_bytes *out, bw_arena *arena, bw_error *error) {
    const bw_status status = sealed_format.write(root, out, arena, error);
    ((uint8_t *)out->data)[1] ^= 1;
    return status;
}

TEST(a_save_refuses_a_checksum_that_the_writer_got_wrong) {
    bw_format faulty = sealed_format;
    faulty.write = write_wrongly;
    bw_arena arena = {0};
    bw_bytes bytes;
    bw_error error;
    ck_assert_int_eq(bw_save(&faulty, &(sealed){.value = 1}, NULL, &bytes, &arena, &error),
                     BW_ERROR_UNWRITABLE);
    ck_assert_str_eq(error.path, "sum");
    bw_arena_free(&arena);
}

static void repair(void *edits, const bw_breach *wrong) {
    bw_repair_checksum(wrong, edits);
}

TEST(only_the_format_reads_a_wrong_checksum_and_it_can_be_repaired) {
    bw_arena arena = {0};
    sealed *file = NULL;
    bw_error error;
    ck_assert_int_eq(sealed_read(&file, "\x01\x07", 2, &arena, &error), BW_ERROR_INVALID);
    ck_assert_str_eq(error.message, "is 0x7, but the data gives 0xff");
    ck_assert_uint_eq(error.offset, 1);

    bw_tree tree = {NULL, &arena};
    bw_edits edits = {0};
    bw_bytes bytes;
    ck_assert_int_eq(sealed_format.read(&tree.root, "\x01\x07", 2, &arena, NULL), BW_OK);
    ck_assert_uint_eq(bw_wrong_checksums(sealed_format.root, tree, true, repair, &edits), 1);
    ck_assert_int_eq(bw_save(&sealed_format, tree.root, &(bw_save_options){.edits = &edits}, &bytes,
                             &arena, NULL),
                     BW_OK);
    ck_assert_mem_eq(bytes.data, "\x01\xff", 2);
    bw_arena_free(&arena);
}
