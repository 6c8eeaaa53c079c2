/* Each argument names a misuse, or with `fine` what looks like one. */
#include "names.h"

#include <string.h>

int main(int count, char **words) {
    static const char data[] = "\2\3\5a\0b";
    bw_arena arena = {0};
    bw_bytes out;
    names *file, *next;
    if (count != 2 || names_read(&file, data, sizeof data, &arena, NULL) != BW_OK)
        return 2;
    names_row *kept = names_row_list_push(&file->rows, &arena);
    if (strcmp(words[1], "push") == 0) {
        (void)names_row_list_push(&file->rows, &arena);
        return kept->ofs;
    }
    if (strcmp(words[1], "reset") == 0) {
        bw_arena_reset(&arena);
        return names_read(&next, data, sizeof data, &arena, NULL) || file->num_rows;
    }
    kept->text = bw_str_from("c");
    if (names_write(file, &out, &arena, NULL) != BW_OK)
        return 2;
    fwrite(out.data, 1, out.size, stdout);
    names_row own[1] = {{0}};
    file->rows = (names_row_list){own, 1, 1};
    (void)names_row_list_push(&file->rows, &arena);
    bw_arena_free(&arena);
    return own[0].ofs;
}
