#!/bin/bash
# table.sh GENERATOR NANOPB FOLDER: prints the tables of docs/firmware.md, and builds in FOLDER.
set -euo pipefail
generator=$1 nanopb=$2
HERE=$(cd "$(dirname "$0")" && pwd)
ROOT=$HERE/../../..
. "$HERE/../cortex_m3.sh"
rm -rf "$3" && mkdir -p "$3" && cd "$3"

"$generator" --emit runtime -o .
"$generator" -o . "$SERIAL/frame.ksy" "$ROOT"/schemas/{monster_ref,oni_objc}.ksy
nanopb_generator.py -q -I "$HERE" -D . frame.proto

# Prints its flash and its static RAM.
build() {
    firmware job.elf -I. -I"$nanopb" "$HERE/gauge.c" "$@"
    arm-none-eabi-size job.elf | awk 'NR == 2 { print $1 + $2, $2 + $3 }'
}

# row TITLE SOURCE ARGUMENT...
row() {
    local flags=() flag base sizes stack
    for flag in "${@:3}"; do [[ $flag != -* ]] || flags+=("$flag"); done
    base=$(build "$HERE/reply_none.c" "${flags[@]}")
    sizes=$(build "$HERE/$2" "${@:3}")
    stack=$("${BOARD[@]}" job.elf </dev/null 2>qemu.log)
    [[ $stack =~ ^[0-9]{4}$ ]] || { echo "$1: the board answered '$stack'" >&2 && exit 1; }
    echo "| $1 | $((${sizes% *} - ${base% *})) | $((10#$stack)) | $((${sizes#* } - ${base#* })) | none |"
}

theirs=(reply_nanopb.c -DPROTOBUF frame.pb.c "$nanopb"/pb_{common,decode,encode}.c)
ours=(reply_bytewright.c -DBW_FREESTANDING frame.c bytewright.c)
echo '| Cortex-M3 | Flash | Stack | Static RAM | Heap |'
echo '|---|--:|--:|--:|---|'
row 'By hand' reply_hand.c
row 'nanopb' "${theirs[@]}"
row 'nanopb, without messages' "${theirs[@]}" -DPB_NO_ERRMSG -DPB_BUFFER_ONLY -DPB_WITHOUT_64BIT
row 'nanopb, without messages, `-flto`' "${theirs[@]}" -DPB_NO_ERRMSG -DPB_BUFFER_ONLY -DPB_WITHOUT_64BIT -flto
row 'bytewright' "${ours[@]}"
row 'bytewright, without messages' "${ours[@]}" -DBW_NO_MESSAGES
row 'bytewright, without messages, `-flto`' "${ours[@]}" -DBW_NO_MESSAGES -flto

# runtime_of ID SOURCE...: the bytes of bytewright.o that ID_read and ID_write reach.
runtime_of() {
    $host -shared -Wl,--gc-sections,-Map=map,--version-script=<(echo "{global: $1_read; $1_write; local: *;};") \
        -o host.so "${@:2}" bytewright.o
    local size sum=0
    for size in $(sed -n '/^Linker script and memory map/,$p' map | tr '\n' ' ' |
        grep -oE ' \.(text|rodata|data)[^ ]* +0x[0-9a-f]+ +0x[0-9a-f]+ bytewright\.o' | awk '{ print $3 }'); do
        sum=$((sum + size))
    done
    echo $sum
}

echo
echo "| Runtime on $(uname -m) | \`monster_ref\` | \`oni_objc\` |"
echo '|---|--:|--:|'
for setting in '' -DBW_NO_MESSAGES '-DBW_NO_MESSAGES -DBW_FREESTANDING'; do
    host="${CC:-cc} -std=c11 -Os -fPIC -fno-semantic-interposition -ffunction-sections -fdata-sections -I. $setting"
    $host -c bytewright.c
    echo "| ${setting:-No settings} | $(runtime_of monster_ref monster_ref.c) | $(runtime_of oni_objc $(ls oni_*.c | grep -v _print)) |"
done
