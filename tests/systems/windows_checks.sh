# What matters on Windows alone. `bytewright` is the program under Wine, and $NATIVE has Linux's.
. "$ROOT/tests/tool/fixtures.sh"

in_cmd() { WINEPATH=Z:${UNPACKED//\//\\} TMPDIR=$WINE_TMPDIR wine cmd /c "$@"; }

# on_both FUNCTION: it prints the same, and leaves the same files, with the programs of each system.
on_both() {
    local system
    for system in linux windows; do
        mkdir '몬스터 표'
        (
            cd '몬스터 표'
            [ $system = windows ] || PATH=$NATIVE:$PATH
            "$1"
        ) >$system.out 2>&1 &
        wait $! || fail "on $system: $(<$system.out)"
        rm -rf '몬스터 표/.git' && mv '몬스터 표' $system
    done
    diff -a linux.out windows.out
    diff -r linux windows
}

# Keeps all that each command prints, where the page shows only a part.
follow_the_guide() {
    bytewright() {
        local status=0
        command bytewright "$@" >"$TMPDIR/printed" 2>"$TMPDIR/said" || status=$?
        cat "$TMPDIR/printed" && cat "$TMPDIR/said" >&2
        { echo "$* -> $status" && cat "$TMPDIR/printed" "$TMPDIR/said"; } >>transcript
        return $status
    }
    run_page docs/modding.md
}

test_the_guide_gives_the_bytes_that_linux_does() {
    on_both follow_the_guide
    expect_in "$(<windows/transcript)" 'import monsters.csv'
}

# Each `bytewright` line goes to the other shell as the page spells it.
test_the_guide_in_cmd() {
    bytewright() { printf '@%s\r\n' "$page_command" >line.bat && in_cmd line.bat; }
    run_page docs/modding.md
}

if [ -n "${PWSH-}" ]; then
    test_the_guide_in_powershell() {
        bytewright() { "$PWSH" -NoProfile -Command "$page_command"; }
        PATH=$NATIVE:$PATH run_page docs/modding.md
    }
fi

edit_in_korean() {
    mkdir 원본 && make-sample monster_ref 5 >원본/늑대.bmo
    bytewright set 원본/늑대.bmo 'monsters[0].name=똠방 늑대' -o 새것.bmo
    bytewright set 새것.bmo 'monsters[name=똠방 늑대].hp=7' --in-place
    for kind in csv json yaml; do bytewright export 새것.bmo -o 표.$kind; done
    bytewright import 표.csv --base 새것.bmo -o 다시.bmo
    cat 표.json | bytewright import - -o - | cat >파이프.bmo
    bytewright diff 원본/늑대.bmo 새것.bmo || true
    bytewright dump 새것.bmo
    bytewright hex 새것.bmo
    bytewright set 새것.bmo 'monsters[0].name=늑대🐺' -o 안됨.bmo || true
    bytewright check 없음.bmo || true
    bytewright-gen --trace -o 코드/안 "$ROOT/schemas/oni_file.ksy"
}

test_korean_values_and_paths() {
    on_both edit_in_korean
    expect_in "$(hex_of windows/새것.bmo)" "$(printf '똠방 늑대' | iconv -t CP949 | hex_of -)"
    cmp windows/새것.bmo windows/파이프.bmo
}

# Every code of one or two bytes is text, or is not, as with glibc.
every_code() {
    printf 'meta: {id: codes}\nseq: [{id: all, type: str, size: %s, encoding: %s, repeat: eos}]\n' \
        "$size" "$charset" >codes.ksy
    LC_ALL=C awk -v size="$size" 'BEGIN { for (i = (size > 1 ? 32768 : 1); i < 256 ^ size; i++) {
        if (size > 1) printf "%c", int(i / 256); printf "%c", i % 256 } }' >codes
    bytewright export codes --schema codes.ksy -o codes.json
    bytewright import codes.json --schema codes.ksy -o - | cmp - codes
}

test_code_pages() {
    for each in CP949:2 UTF-16BE:2 CP1251:1 CP1252:1 ISO-8859-2:1 IBM437:1 ASCII:1; do
        mkdir "${each%:*}" && (cd "${each%:*}" && charset=${each%:*} size=${each#*:} on_both every_code)
    done
}

test_backslashes_and_drives() {
    mkdir -p 틀/안 && nested_schemas && mv outer.ksy library/inner.ksy 틀/안
    expect_equal "$(bytewright get '.\a' part.value --schema '틀\안\outer.ksy')" 513
    local drive=Z:${PWD//\//\\}
    printf "extends: '%s'\n" "$drive\\틀\\안\\outer.ksy" >over.ksy
    bytewright set "$drive\\a" part.value=1 --schema over.ksy -o '틀\b'
    expect_equal "$(hex_of 틀/b)" 0100
    run 2 bytewright export a --schema over.ksy --to json -o "$drive\\A"
    expect_in "$err" 'would replace the input'
    run 0 bytewright set a part.value=1 --schema over.ksy -o NUL
    run 1 bytewright set a part.value=1 --schema over.ksy -o 'what?'
    expect_in "$err" 'no such name'
}

test_folders_of_schemas() {
    mkdir -p "$XDG_CONFIG_HOME/bytewright" 하나 둘
    for each in "$XDG_CONFIG_HOME/bytewright:aa" 둘:bb "$UNPACKED:cc" "$UNPACKED/schemas:dd"; do
        printf 'meta: {id: %s}\nseq: [{id: magic, contents: %s}]\n' "${each#*:}"{,} >"${each%:*}/틀.ksy"
    done
    for each in a b c d; do printf $each$each >$each; done
    expect_equal "$(BYTEWRIGHT_PATH=하나:둘 bytewright check a b c d | xargs)" \
        'a: ok (aa) b: ok (bb) c: ok (cc) d: ok (dd)'
    rm {"$XDG_CONFIG_HOME/bytewright","$UNPACKED"{,/schemas}}/틀.ksy
    diff <(bytewright formats) <("$NATIVE/bytewright" formats)
}

test_wildcards_are_expanded() {
    table 898 4001 | tee a.bmo >b.bmo
    expect_equal "$(bytewright check '*.bmo' | xargs)" 'a.bmo: ok (monster_ref) b.bmo: ok (monster_ref)'
}

test_a_frame_of_more_than_a_page() {
    cat >deep.c <<'EOF'
#include <bytewright/reader.h>
bool flip_decode(bw_context *c, bw_bytes in, bw_bytes *out) {
    uint8_t table[70000], *data = bw_alloc(c, 1);
    for (int i = 0; i < 70000; i++)
        table[i] = (uint8_t)~i;
    *data = table[in.data[0]];
    *out = bw_bytes_from(data, 1);
    return true;
}
bool flip_encode(bw_context *c, bw_bytes in, bw_bytes *out) { return flip_decode(c, in, out); }
EOF
    printf 'meta: {id: deep}\nseq: [{id: x, size: 1, process: flip}]\n' >deep.ksy
    bytes 0f >a
    expect_equal "$(bytewright get a x --schema deep.ksy --with deep.c)" '"0xf0"'
}

# The text on a screen, without the escape sequences by which Wine's console moves the cursor.
shown() { sed -E $'s/\e\\[[0-9]*C/ /g; s/\e\\[[?0-9;]*[A-Za-z]//g' "$1"; }

test_the_console_shows_korean_and_colour_but_no_binary() {
    make-sample monster_ref 1 >a
    on_terminal "bytewright dump a 'monsters[0].name'" >screen
    expect_in "$(shown screen)" 검은 늑대
    on_terminal "bytewright dump a header" >screen
    grep -qE $'\e\\[[0-9;]*(3[1-6]|9[0-6])m' screen
    on_terminal "bytewright set a header.version1=2 -o -" >screen || true
    expect_in "$(shown screen)" garble
}

test_a_dropped_file_is_named_and_the_window_stays() {
    make-sample monster_ref 1 >늑대.bmo
    { for _ in {1..50}; do grep -qs Press screen || sleep 0.1; done && sleep 0.5 && echo; } |
        on_terminal "bytewright 'Z:${PWD//\//\\}\\늑대.bmo'" >screen
    expect_in "$(shown screen)" monster_ref 'export "늑대.bmo"' 'Press a key'
}

test_a_change_by_another_program_is_not_overwritten() {
    table 898 4001 >a && bytewright export a -o a.json
    # The pipe fills, so its writer goes on only once the tool has claimed its output.
    run 1 bytewright import - -o a < <(cat a.json && zeros 300000 | tr '\0' ' ' && printf new >a)
    expect_in "$err" 'another program changed it'
    expect_equal "$(<a) $(ls -A | xargs)" 'new a a.json'
}

test_the_zip_needs_only_system_dlls() {
    expect_equal "$(x86_64-w64-mingw32-objdump -p "$UNPACKED"/*.exe | sed -n 's/.*DLL Name: //p' | sort -u | xargs)" \
        'ADVAPI32.dll KERNEL32.dll USER32.dll msvcrt.dll'
    ls "$UNPACKED"/{README.txt,samples/melee.oni,docs/modding.md,schemas/monster_ref.ksy,notices/{tcc,libcsv,libyaml,zlib,LGPL-2.1}.txt}
}
