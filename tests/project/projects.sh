# Users' projects, and the ways in which they get bytewright.

# Tests run side by side, and installing writes into the build folder.
project_make() { flock "$BUILD/bytewright-gen.lock" make -s -C "$ROOT" BUILD="${BUILD#"$ROOT/"}" "$@"; }

use_prefix() { export PATH=$1/bin:$PATH PKG_CONFIG_PATH=$1/lib/pkgconfig CMAKE_PREFIX_PATH=$1; }

install_here() { project_make install PREFIX="$PWD/prefix" && use_prefix "$PWD/prefix"; }

# Make compares dates, so an edit must not share its tick of the clock with the last build.
edit() { sleep 0.05 && sed -i "$@"; }

# write_game [FILE...]: the example of docs/building.md, with those of the page's other files.
write_game() {
    local name
    for name in score.ksy game.c "$@"; do
        awk -v mark="<!-- file: $name -->" '$0 == mark { fence = 1; next }
            fence && /^```/ { if (fence++ == 2) exit; next } fence' "$ROOT/docs/building.md" >"${name##*/}"
        [ -s "${name##*/}" ] || fail "the page has no $name"
    done
}

# Prints the score as JSON, and so needs both libraries.
write_export() {
    cat >export.c <<'END'
#include "score.h"
#include <bytewright/text.h>
int main(void) {
    bw_arena arena = {0};
    bw_text text = {0};
    bw_error error;
    score best = {.player = bw_str_from("Ada"), .points = 9000};
    return bw_export(&text, &score_format, &best, BW_JSON, stdout, &arena, &error) != BW_OK;
}
END
}

expect_game() {
    "$@" >game.out
    expect_equal "$(hex_of game.out)" "${GAME_BYTES-0341646128230000}"
}

# Sets $tarball, and $url to a repository with the same files. Goes on in a new folder, where neither
# a bytewright nor the headers that only its tool needs are to be found.
publish() {
    make -s -C "$ROOT" BUILD="$PWD" dist
    tarball=$(echo "$PWD"/bytewright-*.tar.gz) url=file://$PWD/origin
    export GIT_CONFIG_GLOBAL=$PWD/gitconfig
    printf '[user]\nname = T\nemail = t@example.org\n[protocol "file"]\nallow = always\n' >gitconfig
    unpack origin
    (cd origin && git init -qb main && git add -A && git commit -qm all)
    mkdir absent project
    echo '#error' | tee absent/csv.h >absent/libtcc.h
    export CPATH=$PWD/absent PATH=${PATH#"$BUILD:"} CFLAGS=
    cd project
}

unpack() { mkdir -p "$1" && tar -xzf "$tarball" -C "$1" --strip-components=1; }

use_url() { sed -i "s|https://example.org/bytewright.git|$url|" "$1"; }

# expect_builds PROGRAM COMMAND...: it builds the game, then nothing, and then an edited schema.
expect_builds() {
    run 0 "${@:2}"
    expect_game "$1"
    touch built && run 0 "${@:2}"
    expect_equal "$(find . -name '*.o' -newer built)" ''
    edit 's/u4/u4be/' score.ksy
    run 0 "${@:2}"
    GAME_BYTES=0341646100002328 expect_game "$1"
}
