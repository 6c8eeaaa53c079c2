# What the project promises about the generated code and the runtime that it needs.
PLAIN_ONLY=1
. "$ROOT/tests/tool/fixtures.sh"

includes=(-I"$ROOT/runtime/include" -I"$BUILD/generated")

test_generated_is_current() {
    diff -rq -x '*_trace.c' -x '*.[oda]' -x stamp "$BUILD/generated" "$ROOT/generated" ||
        fail 'generated/ is stale; run `make` and commit the result'
}

test_a_reader_and_writer_need_5_kb_of_runtime_without_messages_and_only_libc() {
    local flags=(-std=c11 -DBW_NO_MESSAGES -ffunction-sections -fdata-sections "${includes[@]}")
    $CC "${flags[@]}" -Os -c "$ROOT"/runtime/{core,records}/*.c
    ar qcs core.a ./*.o
    $CC "${flags[@]}" -o copy "$HERE/data/copy.c" "$BUILD/generated/monster_ref.c" core.a -Wl,--gc-sections
    table 898 4001 4002 >a
    ./copy <a | cmp - a

    nm core.a | awk '$2 ~ /^[tT]$/ { print $3 }' >ours
    local size
    size=$(nm -S -t d copy |
        awk 'NR == FNR { ours[$1]; next } $3 ~ /^[tT]$/ && $4 in ours { sum += $2 } END { print sum }' ours -)
    [ "$size" -gt 0 ] && [ "$size" -le 5120 ] || fail "it links $size bytes of the runtime's code"
}

test_each_header_stands_alone_in_c_and_cxx() {
    local warnings=(-Wall -Wextra -Wconversion -Wshadow -Werror -fsyntax-only "${includes[@]}")
    for header in "$BUILD"/generated/*.h "$ROOT"/runtime/include/bytewright/*.h; do
        echo "#include \"$header\"" >"${header##*/}.c"
    done
    $CC -std=c11 "${warnings[@]}" ./*.c
    ${CXX:-g++} -std=c++11 "${warnings[@]}" -x c++ $(ls "$BUILD/generated" | sed -n 's/\.h$/.h.c/p') \
        {bytewright,descriptor,trace,print,text,path,csv,compare,convert}.h.c
}

test_cxx_links_two_formats_into_one_program() {
    cat >main.cpp <<'END'
#include "monster_ref.h"
#include "monster_ref_v1_5.h"
#include "oni_file.h"
#include <cstdio>
int main() {
    static unsigned char data[4096];
    const size_t size = std::fread(data, 1, sizeof data, stdin);
    bw_arena arena = {};
    monster_ref *a;
    monster_ref_v1_5 *b;
    if (monster_ref_read(&a, data, size, &arena, nullptr) == BW_OK ||
        monster_ref_v1_5_read(&b, data, size, &arena, nullptr) != BW_OK)
        return 1;
    std::printf("%d %s\n", b->monsters.items[0].type_id, oni_file_format.id);
}
END
    ${CXX:-g++} "${includes[@]}" -o both main.cpp "$BUILD/generated/formats.a" "$BUILD/libbytewright.a" $CFLAGS
    expect_equal "$(table 574 4321 | ./both)" '4321 oni_file'
}

test_code_for_another_runtime_does_not_compile() {
    cp -r "$ROOT/runtime/include" other
    sed -i 's/define BW_ABI .*/define BW_ABI 0/' other/bytewright/bytewright.h
    run 1 $CC -Iother -fsyntax-only "$BUILD/generated/monster_ref.c"
    expect_in "$err" '#error' bytewright
}
