/* A write that runs out of memory, at whichever store, leaves every byte of the tree as it was. */
#include "rows.h"
#include "support.h"

#include <string.h>

TEST(a_write_that_runs_out_of_memory_leaves_the_tree_as_it_was) {
    enum { COUNT = 100, STEP = 104 };
    static rows_row items[COUNT], before[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        items[i].name = bw_str_from("abc");
    memcpy(before, items, sizeof items);
    rows file = {.items = {items, COUNT, COUNT}};
    size_t refusals = 0;
    for (bw_status status = BW_ERROR_LIMIT; status != BW_OK; refusals++) {
        bw_arena arena = {.limit = STEP * (refusals + 1)};
        bw_bytes out;
        status = rows_write(&file, &out, &arena, NULL);
        if (status == BW_OK)
            ck_assert_mem_eq(out.data, "\x64\0\7\13\0\0\0\3abc\0\0\7", 14);
        else if (status != BW_ERROR_LIMIT || file.num != 0 ||
                 memcmp((void *)before, (void *)items, sizeof items) != 0)
            ck_abort_msg("a limit of %zu bytes leaves a trace", arena.limit);
        bw_arena_free(&arena);
    }
    ck_assert_uint_gt(refusals, COUNT);
}
