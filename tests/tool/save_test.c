/* bw_save catches a writer that is at fault. */
#include "harness.h"

#include "monster_ref.h"

#include <bytewright/save.h>

enum { HEADER = 104, RECORD = 898, MON_LOOP = 345 };

static bw_status write_wrong_drop(void *root, bw_bytes *out, bw_arena *arena, bw_error *error) {
    const bw_status status = monster_ref_format.write(root, out, arena, error);
    ((uint8_t *)out->data)[HEADER + RECORD + MON_LOOP + 9 * 59 + 1] ^= 1;
    return status;
}

static bw_status write_too_little(void *root, bw_bytes *out, bw_arena *arena, bw_error *error) {
    const bw_status status = monster_ref_format.write(root, out, arena, error);
    out->size = HEADER + 3;
    return status;
}

TEST_EACH(a_result_that_differs_or_cannot_be_read_is_refused, 2) {
    bw_arena arena = {0};
    monster_ref file;
    monster_ref_init(&file);
    for (uint16_t id = 4001; id <= 4002; id++)
        monster_ref_entry_list_push(&file.monsters, &arena)->type_id = id;
    bw_bytes bytes;
    bw_error error;
    ck_assert_int_eq(monster_ref_write(&file, &bytes, &arena, &error), BW_OK);
    ck_assert_int_eq(bw_save(&monster_ref_format, &file, NULL, &bytes, &arena, &error), BW_OK);
    ck_assert_uint_eq(bytes.size, HEADER + 2 * RECORD + 2);

    bw_format faulty = monster_ref_format;
    faulty.write = _i ? write_too_little : write_wrong_drop;
    ck_assert_int_eq(bw_save(&faulty, &file, NULL, &bytes, &arena, &error), BW_ERROR_UNWRITABLE);
    ck_assert_str_eq(error.path, _i ? "monsters[0].level" : "monsters[1].mon_loop[59].item_type");
    ck_assert_ptr_null(bytes.data);
    ck_assert_uint_eq(arena.limit, 0);
    bw_arena_free(&arena);
}
