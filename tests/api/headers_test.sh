# What compilers and sanitizers make of generated headers.
PLAIN_ONLY=1

strict=(-Wall -Wextra -Wconversion -Wshadow -Werror -I"$ROOT/runtime/include" -I.)
runtime=$BUILD/libbytewright.a

test_a_released_program_means_the_same_with_named_enums() {
    bytewright-gen "$HERE/data/enums.ksy"
    $CC $CFLAGS "${strict[@]}" -c enums.c
    for compiler in "$CC -std=c11 -pedantic" "$CC -fshort-enums" "$CC -x c++" $(command -v clang); do
        $compiler "${strict[@]}" -c "$HERE/data/released.c"
        $CC $CFLAGS released.o enums.o "$runtime" -o released
        expect_equal "$(./released)" $'200 4660 255 -2 -128 ffffffff fffffffffffffffe 100000001\n1 0 1 1 24\n103 1'
    done
}

test_a_switch_that_lacks_a_label_gets_a_warning() {
    bytewright-gen "$HERE/data/enums.ksy" "$HERE/post.ksy"
    cat >lacking.c <<'END'
#include "enums.h"
#include "post.h"
void use(enums *e, post_letter *letter) {
    switch (e->pet) { case ENUMS_PET_CAT: break; }
    switch (e->tilt) { case ENUMS_TILT_RIGHT: break; }
    switch (e->mask) { case ENUMS_MASK_LOW: break; }
    switch ((enums_wide)e->narrow) { case ENUMS_WIDE_ONE: break; }
    switch (letter->body.kind) { case POST_LETTER_BODY_PING: case POST_LETTER_BODY_NONE: break; }
}
END
    for compiler in "$CC" $(command -v clang); do
        run 1 $compiler "${strict[@]}" -fsyntax-only lacking.c
        expect_in "$err" ENUMS_PET_DOG ENUMS_TILT_LEFT ENUMS_MASK_ALL ENUMS_WIDE_TWO POST_LETTER_BODY_NOTE
    done
}

test_asan_catches_a_pointer_kept_across_a_push_or_a_reset() {
    bytewright-gen "$HERE/data/names.ksy"
    # The part of the runtime that follows links through items that have moved is watched too.
    $CC $CFLAGS -O0 -fsanitize=address "${strict[@]}" "$HERE/data/stale.c" names.c \
        "$ROOT"/runtime/placement/{area,gaps,layout}.c "$runtime" -o stale
    export ASAN_OPTIONS=symbolize=0:exitcode=9:detect_leaks=0
    run 9 ./stale push
    expect_in "$err" use-after-poison
    run 9 ./stale reset
    expect_in "$err" heap-use-after-free
    ./stale fine >out.bin
    expect_equal "$(hex_of out.bin)" 03040608610062006300
}

# advice SCHEMA_LINE...: the header's comments, on one line.
advice() {
    printf '%s\n' 'meta: {id: a, encoding: ASCII}' "$@" >a.ksy
    bytewright-gen a.ksy
    sed 's/^ \*//' a.h | tr -d '\n'
}

test_a_header_says_when_a_scratch_arena_will_not_do() {
    local n='{id: n, type: u1}'
    expect_in "$(advice "seq: [$n, {id: text, size: n}]")" 'may be a scratch arena'
    expect_in "$(advice "seq: [$n]" 'instances: {peek: {pos: 0, type: u1}}')" 'cannot use a scratch arena'
    expect_in "$(advice 'seq: [{id: n, type: str, size: 2}, {id: text, size: n.to_i}]')" \
        'cannot use a scratch arena: `text` has a number held as text'
    expect_in "$(advice "seq: [$n, {id: text, size: n}, {id: pad, size: 7 - n}]")" '`pad` is padding'
    expect_in "$(advice "seq: [$n, {id: sizes, type: u1, repeat: expr, repeat-expr: n}," \
        '  {id: rows, size: "sizes[_index]", repeat: expr, repeat-expr: n}]')" '`sizes` is a list that'
    expect_in "$(advice "seq: [$n, {id: part, type: 'part(n.to_s)'}]" \
        'types: {part: {params: [{id: name, type: str}]}}')" '`part` has an argument that takes memory'
    expect_in "$(advice "seq: [$n, {id: part, type: part, size: n}]" 'types: {part: {}}' \
        'instances: {room: {value: part._io.size}}')" 'has a stream that expressions use'
    echo '{meta: {id: b, imports: [a]}, seq: [{id: part, type: a}]}' >b.ksy
    bytewright-gen b.ksy
    expect_in "$(sed 's/^ \*//' b.h | tr -d '\n')" 'cannot use a scratch arena'
}

test_helpers_that_are_not_called_are_not_linked() {
    bytewright-gen "$HERE/data/enums.ksy"
    $CC $CFLAGS "${strict[@]}" "$HERE/data/released.c" enums.c "$runtime" -o released
    run 0 nm released
    expect_in "$out" enums_read
    expect_not_in "$out" _load_bytes _save_bytes enums_load iconv fopen rename watched
}

test_an_id_that_would_clash_is_refused_and_the_advice_works() {
    for id in time string socket; do
        echo "{meta: {id: $id}, seq: [{id: a, type: u1}]}" >$id.ksy
        run 1 bytewright-gen -o out $id.ksy
        expect_in "$err" '`--prefix my_`'
        run 1 bytewright-gen --check $id.ksy
    done
    [ ! -e out ]
    bytewright-gen --prefix my_ -o out time.ksy string.ksy socket.ksy
    printf '#include <%s.h>\n' time string sys/socket my_time my_string my_socket >all.c
    echo 'my_time a; my_string b; my_socket c;' >>all.c
    $CC "${strict[@]}" -Iout -fsyntax-only all.c out/my_time.c
    expect_equal "$(bytes 07 | bytewright get - a --schema time.ksy)" 7
}

test_a_prefix_is_part_of_a_c_name() {
    for prefix in ../ 1a _a 'a b' bw_; do
        run 1 bytewright-gen --prefix "$prefix" -o out "$HERE/post.ksy"
    done
    [ ! -e out ]
    run 2 bytewright-gen --prefix a_ --emit html "$HERE/post.ksy"
}

test_two_prefixes_of_one_schema_link_together() {
    bytewright-gen --trace --prefix a_ "$HERE/data/game.ksy"
    bytewright-gen --trace --prefix New "$HERE/data/game.ksy"
    cat >both.c <<'END'
#include "Newgame.h"
#include "a_game.h"
int main(void) {
    a_game_lib_coin_list coins = {0};
    printf("%s %s %d\n", a_game_format.id, Newlib_format.id, NEWGAME_MOOD_ANGRY + (int)coins.count);
}
END
    $CC $CFLAGS "${strict[@]}" ./*.c "$runtime" -o both
    expect_equal "$(./both)" 'game lib 2'
}

test_a_png_schema_works_beside_libpng() {
    cat >png.ksy <<'END'
meta: {id: png, endian: be}
seq: [{id: magic, size: 8}, {id: head, type: info}]
types: {info: {seq: [{id: skipped, size: 8}, {id: width, type: u4}]}, color: {}, text: {}}
END
    cat >main.c <<'END'
#include "my_png.h"
#include <png.h>
int main(void) {
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 3, .height = 1};
    static bw_arena arena;
    my_png *file;
    if (!png_image_write_to_file(&image, "a.png", 0, "abc", 0, NULL) ||
        my_png_load(&file, "a.png", &arena, NULL) != BW_OK)
        return 1;
    printf("%d\n", (int)file->head.width);
}
END
    cat >Makefile <<END
BYTEWRIGHT_SCHEMAS = png.ksy
BYTEWRIGHT_NAME_PREFIX = my_
BYTEWRIGHT_GEN = $BUILD/bytewright-gen
include $ROOT/packaging/bytewright.mk
names: ; @echo \$(BYTEWRIGHT_SOURCES)
END
    expect_in "$(MAKEFLAGS= make -s names)" generated/my_png.c
    $CC $CFLAGS "${strict[@]}" -Igenerated main.c generated/my_png.c "$runtime" -lpng -o main
    expect_equal "$(./main)" 3
}
