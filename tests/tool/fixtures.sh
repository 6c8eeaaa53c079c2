# Small files for the tool's tests, built byte by byte from the formats' descriptions.

zeros() { head -c "$1" /dev/zero; }
u2() { bytes "$(printf %02x%02x $(($1 & 255)) $(($1 >> 8)))"; }
u4() { u2 $(($1 & 65535)) && u2 $(($1 >> 16)); }

# records SIZE ID...: nameless monsters of level 7. The layouts' sizes are 898, 574 and 569.
records() {
    local id
    for id in "${@:2}"; do u2 "$id" && u2 7 && zeros $(($1 - 4)); done
}

table_header() { printf 'EOD Monster Ref' && zeros 89; }

# table SIZE ID...
table() { table_header && records "$@" && bytes ffff; }

# A collection of version 39 with one object of an unknown type, whose body is 01 02 03 04.
collection() {
    printf CJBO && u4 52 && u4 39
    u4 40 && printf ZZZZ && u4 630 && zeros 28 && bytes 01020304
    u4 0
}

# poke FILE OFFSET HEX
poke() { bytes "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

# large_table: prints 4,096 monsters, or 3.7 MB.
large_table() {
    records 898 4001 4002 4003 4004 >block
    for _ in 1 2 3 4 5 6 7 8 9 10; do cat block block >twice && mv twice block; done
    table_header && cat block && bytes ffff
    rm block
}

# on_terminal COMMAND: runs it with a terminal for its output and errors.
on_terminal() { SHELL=/bin/bash TERM=xterm script -qec "$1" /dev/null; }

# unprivileged COMMAND...: runs it as an ordinary user would. Root gives up its rights for that.
unprivileged() {
    if [ "$(id -u)" = 0 ]; then setpriv --bounding-set=-all --inh-caps=-all --clear-groups "$@"; else "$@"; fi
}

# A schema whose one field has its type from an import, and a file for it.
nested_schemas() {
    export XDG_CACHE_HOME=$PWD/cache
    mkdir library
    printf 'meta: {id: outer, imports: [inner]}\nseq: [{id: part, type: inner}]\n' >outer.ksy
    inner_schema u2le >library/inner.ksy
    bytes 0102 >a
}

inner_schema() { printf 'meta: {id: inner}\nseq: [{id: value, type: %s}]\n' "$1"; }
nested_value() { bytewright get a part.value --schema outer.ksy -I library; }
