# dump, hex and check, on whole and damaged files.
. "$HERE/fixtures.sh"

archive=(--schema "$HERE/data/archive.ksy")

# Two entries whose bodies lie in the other order, with a gap before them and a byte after.
archive_file() { bytes 4152 02 010d 0209 aabb cdcc4c3f 00000040 ee; }

test_dump_shows_a_part() {
    table 898 4001 4002 >a
    run 0 bytewright dump a 'monsters[type_id=4002].level'
    [[ $out =~ ^monsters\[1\]\.level.*\ 7$ ]]
    run 1 bytewright dump a 'monsters[0].levle'
    expect_in "$err" 'did you mean `level`'
}

test_dump_decodes_with_the_encoding_given() {
    table 898 >a
    poke a 68 c8e2e0ed
    expect_in "$(bytewright dump a header --encoding CP1251)" '"Иван"'
}

test_colour_is_for_terminals_only() {
    table 898 >a
    for name in dump hex; do
        expect_not_in "$(bytewright $name a)" $'\033'
        expect_in "$(on_terminal "bytewright $name a")" $'\033['
        expect_not_in "$(on_terminal "NO_COLOR=1 bytewright $name a")" $'\033'
    done
}

test_hex_is_in_file_order_and_marks_gaps() {
    archive_file >a
    run 0 bytewright hex a "${archive[@]}"
    expect_equal "$out" '0x0000  41 52                    magic                  41 52
0x0002  02                       num_entries            2
0x0003  01                       entries[0].id          1
0x0004  0D                       entries[0].start       13
0x0005  02                       entries[1].id          2
0x0006  09                       entries[1].start       9
0x0007  AA BB                    (not in any field: 2 bytes)
0x0009  CD CC 4C 3F              entries[1].body.scale  0.8
0x000D  00 00 00 40              entries[0].body.scale  2
0x0011  EE                       (not in any field: 1 byte)'
}

test_hex_shows_a_part() {
    archive_file >a
    run 0 bytewright hex a 'entries[id=2]' "${archive[@]}"
    expect_equal "$(cut -c1-6 <<<"$out" | xargs)" '0x0005 0x0006 0x0009'
    table 898 $(seq 4001 4011) >b
    run 0 bytewright hex b 'monsters[1]'
    expect_not_in "$out" 'monsters[10]' header 'not in any'
    run 1 bytewright hex b nothing
}

test_hex_folds_long_runs_and_shows_terminators() {
    { table 898 && zeros 100 && bytes 07; } >a
    run 0 bytewright hex a
    expect_equal "$(tail -n 5 <<<"$out" | tr -s ' ')" '0x0068 FF FF monsters[0].type_id (ends the list)
0x006A 00 00 00 00 00 00 00 00 (not in any field: 101 bytes)
0x0072 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
*
0x00C2 00 00 00 00 00 00 00 00 00 00 00 00 07'
}

test_what_precedes_an_error_is_shown() {
    table 898 4001 4002 4003 >a
    truncate -s $((104 + 2 * 898 + 3)) a
    for name in dump hex; do
        run 1 bytewright $name a
        expect_in "$out" 'EOD Monster Ref' 4001 4002 4003
        expect_in "$err" 'monsters[2].level at offset 1902'
    done
    expect_equal "$(tail -n 1 <<<"$out" | tr -s ' ')" '0x076E 07 (not read: 1 byte)'
}

test_a_cut_at_any_byte_is_an_error_and_no_crash() {
    collection >whole
    for ((size = 1; size < 60; size++)); do
        head -c $size whole >a
        run 1 bytewright hex a
        run 1 bytewright dump a
        expect_in "$err" 'at offset'
    done
}

test_check_warns_and_goes_on() {
    table 898 4001 20 4001 >a && poke a 0 58
    table 898 4001 >good
    run 0 bytewright check a good
    expect_in "$out" 'a: warning: header.tool_name is "XOD Monster Ref": ' \
        'a: warning: monsters[1].type_id is 20: ' 'a: warning: monsters[2].type_id: ' \
        'a: 3 warnings (monster_ref)' 'good: ok (monster_ref)'
    run 1 bytewright check --strict a
    run 0 bytewright check --strict good
    run 1 bytewright check missing good
    expect_in "$out" 'good: ok'
}

test_check_reads_positioned_instances() {
    archive_file >a && poke a 12 bf
    run 0 bytewright check a "${archive[@]}"
    expect_in "$out" 'entries[1].body.scale is -0.8: scales are not negative'
    poke a 4 10
    run 1 bytewright check a "${archive[@]}"
    expect_in "$err" 'entries[0].body.scale at offset 16'
    expect_not_in "$out" ok
}

test_hex_refuses_offsets_that_loop() {
    bytes 00 >a
    run 1 timeout 60 bytewright hex a --schema "$HERE/data/chain.ksy"
    expect_equal "$(tr -s ' ' <<<"$out")" '0x0000 00 first.target 0'
    expect_in "$err" 'more than 256 deep'
}

test_the_commands_page() {
    make-sample monster_ref 3 >monster_ref.bmo
    run_page docs/commands.md
}
