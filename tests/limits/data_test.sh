# Small files that ask for endless work, through every subcommand that reads one.
. "$HERE/caps.sh"

# The commands that work on a file's stored fields alone.
stored_calls=('export a --to json -o written' 'export a --to yaml -o written' 'diff a a'
    'merge a a a -o written' 'convert a --to-schema twin.ksy -o written')

write_twin() { printf '%s\n' "extends: $HERE/hostile.ksy" 'meta: {id: twin}' >twin.ksy; }

# unreadable MESSAGE: the file `a` is refused by all.
unreadable() {
    local call
    write_twin
    for call in 'dump a' 'check a' 'hex a' 'get a it' 'set a case=1 -o written' \
        'export a --to csv -o written' "${stored_calls[@]}"; do
        refused "$1" bytewright $call "${schema[@]}"
    done
}

# bounded: these finish, since they follow instances only so far or not at all.
bounded() {
    local call
    write_twin
    for call in 'dump a' "${stored_calls[@]}"; do
        run 0 capped bytewright $call "${schema[@]}"
    done
    cmp a written
    rm written
}

# followed_once MESSAGE: `check` enters each place once, and `hex`, which lists every way there, refuses.
followed_once() {
    run 0 capped bytewright check a "${schema[@]}"
    expect_equal "$out" 'a: ok (hostile)'
    refused "$1" bytewright hex a "${schema[@]}"
}

test_huge_counts_and_sizes() {
    bytes 01 ffffffff00000000 >a
    unreadable 'it.items at offset 9 (0x9): 4294967295 items do not fit in the 0 bytes'
    bytes 01 0100000000000020 0000000000000000 >a
    unreadable '2305843009213693953 items do not fit'
    bytes 02 ffffffff 00 >a
    unreadable 'needs 4294967295 bytes'
}

test_empty_items() {
    bytes 03 ffffffff >a
    unreadable '4294967295 items do not fit'
    bytes 04 00001000 >a
    unreadable 'it.rows[1].cells at offset 5 (0x5): 1048576 items do not fit'
    bytes 05 00 ff >a
    unreadable 'it.items[0] at offset 2 (0x2): takes no bytes'
    bytes 06 00 ff >a
    unreadable 'is one of too many items that take no bytes'
}

test_deep_nesting() {
    { bytes 07 && repeated 100000 x; } >a
    unreadable 'nests deeper than the limit of 256'
    { bytes 07 && repeated 250 x && bytes 00; } >a
    bounded
}

test_a_zlib_bomb() {
    # The same deflate data, behind zlib's header in place of gzip's.
    { bytes 08 789c && head -c 200M /dev/zero | gzip -9 | tail -c +11; } >a
    unreadable "needs more memory than the arena's limit"
}

test_offsets_that_loop() {
    bytes 09 00 >a
    bounded
    followed_once '256'
    refused 'limit of 256' bytewright get a it.last "${schema[@]}"
}

test_offsets_that_fan_out() {
    bytes 0a $(printf '%02x' {1..60}) 00 >a
    bounded
    followed_once "the arena's limit"
    refused 'limit' bytewright get a it.leaves "${schema[@]}"
}

test_instances_that_refer_to_each_other() {
    bytes 0b 00 01 >a
    bounded
    refused 'limit of 256' bytewright get a it.a.value "${schema[@]}"
}

test_instances_that_double() {
    { bytes 0c && repeated 60 x && bytes 00; } >a
    bounded
    run 0 capped bytewright get a it.number "${schema[@]}"
    expect_equal "$out" $((1 << 60))
    refused 'more steps than' bytewright get a it.anew "${schema[@]}"
    refused "the arena's limit" bytewright get a it.text "${schema[@]}"
}

# shared CASE: 65,536 entries that all point at the same megabyte.
shared() {
    bytes 04000800 00001000 >entries
    for _ in {1..16}; do cat entries entries >twice && mv twice entries; done
    bytes "$1" 00000100 && cat entries && head -c 1M /dev/urandom
}

test_runs_that_all_share_their_bytes() {
    shared 0d >a
    unreadable limit
}

test_views_that_all_share_their_bytes() {
    shared 0e >a
    bounded
    refused limit bytewright check a "${schema[@]}"
    refused limit bytewright hex a "${schema[@]}"
    refused limit bytewright get a 'it.entries[*].data' "${schema[@]}"
}
