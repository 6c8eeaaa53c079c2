#!/usr/bin/env bash
# run.sh TARGET...: builds the programs for this machine and for each target, and compares what
# they record.
set -eu -o pipefail
top=$BUILD/portable
strict='-O2 -Werror -pedantic-errors'
mkdir -p "$top"

# Sets `settings` for make, and `runner`.
describe() {
    runner=()
    case $1 in
    native) settings=(CFLAGS="$strict") ;;
    plain)
        # A compiler that is not GNU C, on an unknown system, and with an unsigned char.
        settings=(CC=clang CFLAGS="$strict -fgnuc-version=0 -funsigned-char"
            CPPFLAGS='-U__BYTE_ORDER__ -U__SIZEOF_INT128__ -U__linux__')
        ;;
    powerpc)
        settings=(CC=powerpc-linux-gnu-gcc AR=powerpc-linux-gnu-ar CFLAGS="$strict" LDFLAGS=-static)
        runner=(qemu-ppc)
        ;;
    windows)
        settings=(CC=x86_64-w64-mingw32-gcc AR=x86_64-w64-mingw32-ar CFLAGS="$strict")
        runner=(env WINEDEBUG=-all WINEPREFIX="$(realpath "$top")/wine" wine)
        ;;
    *) echo "There is no target $1." >&2 && exit 2 ;;
    esac
}

for target in native "$@"; do
    describe "$target"
    $MAKE -s portable-programs BUILD="$top/$target" BYTEWRIGHT_GEN="$BUILD/bytewright-gen" \
        WITHOUT='iconv zlib' "${settings[@]}"
    for program in known language shipped; do
        record=$top/$target/$program.txt wanted=$top/native/$program.txt
        [ $program != known ] || wanted=tests/portable/known.expected
        "${runner[@]}" "$top/$target/tests/portable/$program.exe" "$record"
        diff -au "$wanted" "$record" | head -n 40
    done
    echo "ok $target: $(cat "$top/$target"/*.txt | grep -ac '^== ') inputs"
done
