# The runtime as one file, from `bytewright-gen --emit runtime`.
PLAIN_ONLY=1
. "$HERE/projects.sh"

STRICT=(-std=c11 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror)

# A clash of two files' static names shows here, under any of the runtime's settings.
test_it_compiles_cleanly_with_each_setting() {
    bytewright-gen --emit runtime -o d
    local setting
    for setting in '' -DBW_FREESTANDING -DBW_NO_MESSAGES '-DBW_FREESTANDING -DBW_NO_MESSAGES' -DBW_ARENA_EXACT; do
        $CC "${STRICT[@]}" $setting -Id -fsyntax-only d/bytewright.c
    done
}

test_it_has_every_header_that_generated_code_uses_and_none_of_the_text_library() {
    bytewright-gen --emit runtime -o d
    bytewright-gen --trace -o d "$ROOT"/tests/codegen/*.ksy "$ROOT/schemas/oni_file.ksy"
    grep -h '^#include <bytewright' d/*.[ch] | sort -u >all.c
    expect_in "$(<all.c)" internal/placement.h trace.h
    $CC "${STRICT[@]}" -D_DEFAULT_SOURCE -Id -fsyntax-only all.c
    [ ! -e d/bytewright/text.h ]
}

test_zlib_and_iconv_are_needed_only_by_schemas_that_use_them() {
    cp "$BUILD/bytewright-gen" alone && write_game
    ./alone --emit runtime -o d && ./alone -o d score.ksy
    mkdir absent && echo '#error' | tee absent/zlib.h >absent/iconv.h
    $CC -Id -Iabsent -c d/bytewright.c
    $CC -Id -Iabsent -o game game.c d/score*.c bytewright.o
    expect_game ./game

    # Two schemas, each with its own copy of those parts.
    local id
    for id in one two; do
        cat >$id.ksy <<END
meta: {id: $id}
seq:
  - {id: name, type: str, size: 2, encoding: CP949, valid: {expr: _.length == 1}}
  - {id: body, size-eos: true, process: zlib}
END
    done
    cat >main.c <<'END'
#include "one.h"
#include <stdio.h>
int main(void) {
    bw_arena arena = {0};
    one *file;
    if (one_read(&file, "\xb0\xa1\x78\x9c\xcb\xc8\x04\x00\x01\x3b\x00\xd2", 12, &arena, NULL) != BW_OK)
        return 1;
    printf("%.*s\n", (int)file->body.size, (const char *)file->body.data);
}
END
    ./alone -o d one.ksy two.ksy
    $CC "${STRICT[@]}" -Id -o main main.c d/{one,two}*.c bytewright.o -lz
    expect_equal "$(./main)" hi
}

test_a_second_run_leaves_the_files_alone() {
    run 0 bytewright-gen --emit runtime -o d --list-files
    expect_equal "$(sort <<<"$out")" "$(find d -type f | sed 's/^/output /' | sort)"
    find d -type f -exec touch -d 2001-01-01 {} +
    bytewright-gen --emit runtime -o d
    expect_equal "$(find d -type f -newermt 2002-01-01)" ''
    run 2 bytewright-gen --emit runtime score.ksy
    expect_in "$err" 'second call'
}
