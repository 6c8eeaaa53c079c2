# The example and its page.

test_the_page_and_its_list_edit() {
    run_page docs/reflection.md
    run 1 ./inspect 'pets[2].legs' 1 <pets.bin
    expect_equal "$out$err" 'no value at pets[2].legs'
    {
        echo '#include "pets.h"
#include <bytewright/reflect.h>
#include <stdio.h>
int main(void) {
    bw_arena arena = {0};
    bw_error error;
    bw_bytes bytes;
    void *root;
    pets_format.read(&root, "\1Rex\0\3", 6, &arena, &error);'
        sed -n '/^```c$/,/^```$/{/```/!p;}' "$ROOT/docs/reflection.md"
        echo 'fwrite(bytes.data, 1, bytes.size, stdout); bw_arena_free(&arena); }'
    } >edit.c
    run 0 $CC $CFLAGS -I"$ROOT/runtime/include" edit.c pets.c pets_print.c "$BUILD/libbytewright.a" -o edit
    ./edit >edited.bin
    expect_equal "$(hex_of edited.bin)" 024d617800035265780003
}
