# --schema and --with. cc_route_test.sh runs these with the other route too.
. "$HERE/fixtures.sh"

test_in_memory_needs_no_compiler_and_writes_nothing() {
    nested_schemas && mkdir home scratch
    run 0 env -i HOME="$PWD/home" TMPDIR="$PWD/scratch" PATH= "$BUILD/bytewright" get a part.value --schema outer.ksy -I library
    expect_equal "$out" 513
    expect_equal "$(find home scratch -mindepth 1)" ''
}

test_schemas_that_cannot_be_used() {
    nested_schemas
    run 1 bytewright dump a --schema outer.ksy
    expect_in "$err" 'outer.ksy:1:29: error: cannot find inner.ksy'
    printf 'meta: {id: part}\nparams: [{id: n, type: u1}]\nseq: [{id: x, size: n}]\n' >part.ksy
    run 1 bytewright dump a --schema part.ksy
    expect_in "$err" 'takes parameters'
    printf 'meta: {id: open, ks-opaque-types: true}\nseq: [{id: x, type: theirs}]\n' >open.ksy
    run 1 bytewright dump a --schema open.ksy
    expect_in "$err" 'opaque type' theirs_read_opaque '--with FILE.c'
}

test_zlib_is_there() {
    printf 'meta: {id: packed}\nseq: [{id: text, size-eos: true, process: zlib}]\n' >packed.ksy
    bytes 789c 4b4c4a0600 024d0127 >a
    expect_equal "$(bytewright get a text --schema packed.ksy)" '"0x616263"'
}

test_an_overlay_may_keep_a_built_in_id() {
    printf '%s\n' 'extends: monster_ref.ksy' 'meta: {id: monster_ref}' \
        'edits: [{after: monster.level, insert: {id: shield, type: u2}}]' >mine.ksy
    table 900 4001 4002 >a && poke a $((104 + 900 + 4)) 2a
    expect_equal "$(bytewright get a 'monsters[*].shield' --schema mine.ksy)" '[0, 42]'
    table 898 4001 4002 >b
    run 1 bytewright check b --schema mine.ksy
    expect_in "$err" 'it fits the format monster_ref'
}

test_unsigned_numbers_become_floats() {
    printf 'meta: {id: big, endian: le}\nseq: [{id: n, type: u8}]\ninstances: {half: {value: n * 0.5}}\n' >big.ksy
    bytes 0000000000000080 >a
    expect_equal "$(bytewright get a 'half' --schema big.ksy | xargs printf %.6g)" 4.61169e+18
}

# A Windows editor's file, with a header of its own in another folder.
scrambler() {
    printf 'meta: {id: secret, encoding: UTF-8}\nseq: [{id: word, type: str, size-eos: true, process: my.shift(3)}]\n' >secret.ksy
    mkdir -p code/more
    printf '#pragma once\n#include <stdint.h>\nenum { STEP = 1 };\n' >code/more/step.h
    { bytes efbbbf && sed 's/$/\r/'; } >code/shift.c <<'EOF'
#include <bytewright/reader.h>
#include <string.h>
#include "more/step.h"
#include "more/step.h" /* again */

bool my_shift_decode(bw_context *c, bw_bytes in, int64_t key, bw_bytes *out) {
    uint8_t *data = bw_alloc(c, in.size + 1);
    if (!data)
        return false;
    for (size_t i = 0; i < in.size; i++)
        data[i] = (uint8_t)(in.data[i] - key * STEP);
    *out = bw_bytes_from(data, in.size);
    return true;
}
EOF
    cat >back.c <<'EOF'
#include "secret.h"
#include <bytewright/reader.h>
bool my_shift_decode(bw_context *c, bw_bytes in, int64_t key, bw_bytes *out);
bool my_shift_encode(bw_context *c, bw_bytes in, int64_t key, bw_bytes *out) {
    return my_shift_decode(c, in, -key, out);
}
EOF
    printf def >a
}

test_with_supplies_routines() {
    scrambler
    run 1 bytewright get a word --schema secret.ksy --with code/shift.c
    expect_in "$err" '`my_shift_encode`' 'no file of --with'
    local with=(--schema secret.ksy --with code/shift.c --with back.c)
    expect_equal "$(bytewright get a word "${with[@]}")" '"abc"'
    run 0 bytewright set a word=HAL "${with[@]}" -o b
    expect_equal "$(<b)" KDO
    sed -i 's/= 1/= 0/' code/more/step.h
    expect_equal "$(bytewright get a word "${with[@]}")" '"def"'
}

test_with_names_the_line_of_a_mistake() {
    scrambler
    sed -i 's/key \* STEP/key * NOTHING/' code/shift.c
    run 1 bytewright get a word --schema secret.ksy --with code/shift.c --with back.c
    expect_in "$err" shift.c:11: NOTHING
    run 1 bytewright get a word --schema secret.ksy --with nowhere.c
    expect_in "$err" 'cannot read nowhere.c'
}
