/* The smallest program that reads and writes: it copies a monster table through its tree. */
#include "monster_ref.h"

#include <stdio.h>

int main(void) {
    static unsigned char input[1 << 16];
    const size_t size = fread(input, 1, sizeof input, stdin);
    bw_arena arena = {0};
    monster_ref *file = NULL;
    bw_bytes output;
    const bool copied = monster_ref_read(&file, input, size, &arena, NULL) == BW_OK &&
                        monster_ref_write(file, &output, &arena, NULL) == BW_OK &&
                        fwrite(output.data, output.size, 1, stdout) == 1;
    bw_arena_free(&arena);
    return !copied;
}
