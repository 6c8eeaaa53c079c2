# What `check` makes of positioned instances that loop, go on and on, or do not apply.

schema() {
    printf '%s\n' 'meta: {id: a, endian: le, encoding: ASCII}' "$@" >a.ksy
}

nodes() {
    schema 'instances: {first: {pos: 0, type: node}}' 'types:' '  node:' \
        '    seq: [{id: ofs, type: u4}, {id: value, type: u1, -bw-warn: {max: 9}}]' \
        '    instances: {next: {pos: ofs, type: node, if: ofs != 0xffffffff}}'
}

test_a_loop_is_followed_once() {
    nodes
    xxd -r -p <<<'0500000001 0a0000000a 0500000002' >loop
    run 0 bytewright check --schema a.ksy loop
    expect_equal "$out" $'loop: warning: first.next.value is 10: must be at most 9\nloop: 1 warning (a)'
}

test_a_long_chain_is_followed_to_its_end() {
    nodes
    awk 'BEGIN { for (at = 5; at < 15000; at += 5) printf "%02x%02x000001", at % 256, at / 256
                 print "ffffffff0a" }' | xxd -r -p >chain
    run 0 bytewright check --schema a.ksy chain
    expect_in "$out" 'warning: ...next.next'
    expect_in "$out" $'next.value is 10: must be at most 9\nchain: 1 warning (a)'
    head -c -1 chain >cut
    run 1 bytewright check --schema a.ksy cut
    expect_in "$err" 'next.value at offset 14999'
}

test_an_instance_that_does_not_apply_is_a_warning() {
    schema 'seq: [{id: num, type: u1}]' \
        'instances: {entries: {pos: 1, type: entry, repeat: expr, repeat-expr: num}}' 'types:' \
        '  entry:' '    seq: [{id: ofs, type: u1}]' '    instances:' \
        '      as_date: {pos: ofs, type: u1, valid: {min: 1}}' \
        '      as_word: {pos: ofs, size: 1, type: word}' \
        '      far: {pos: ofs * 99, type: u1}' '  word: {seq: [{id: value, type: u2}]}'
    xxd -r -p <<<'02 03 03 00' >file
    run 0 bytewright check --schema a.ksy file
    expect_in "$out" 'does not apply: entries[0].as_date at offset 3 (0x3): is 0, but must be at least 1'
    expect_in "$out" 'note: `as_word` cannot be read in 2 places'
    expect_in "$out" 'file: 6 warnings (a)'
    expect_equal "$(grep -c 'entries\[1\]' <<<"$out")" 0
    run 1 bytewright check --strict --schema a.ksy file

    # A file that is cut is still an error, at either depth.
    for size in 2 3; do
        head -c $size file >cut
        run 1 bytewright check --schema a.ksy cut
    done
}
