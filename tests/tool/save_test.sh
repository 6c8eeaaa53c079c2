# Every command that writes a file reads it back, and tells of the rules that it newly breaks.
. "$HERE/fixtures.sh"

HIDES='type_id is 3: the client stops reading'

test_each_command_reports_only_what_it_breaks() {
    table 898 4001 4002 4003 15000 >a
    run 0 bytewright set a 'monsters[0].type_id=3' -o b
    expect_equal "$out" '1 value changed'
    expect_in "$err" "b: warning: monsters[0].$HIDES"
    expect_not_in "$err" 15000

    bytewright export b -o b.json && bytewright export b -o b.yaml
    bytewright export b -o sheet.csv
    for call in 'import b.json' 'import b.yaml' 'import sheet.csv --base a --prefer sheet' \
        'merge a a b'; do
        cp a out
        run 0 bytewright $call -o out
        expect_in "$err" 'out: warning: monsters[' "$HIDES"
        expect_not_in "$err" 15000
    done
    run 0 bytewright import b.json -o new
    expect_in "$err" "$HIDES" 'type_id is 15000'
}

test_an_edit_that_breaks_nothing_is_quiet() {
    table 898 4001 4001 4003 15000 >a
    run 0 bytewright set a 'monsters[*].level=9' -o b
    expect_equal "$err" ''
    run 0 bytewright convert a --to-format monster_ref_v1_5 -o b
    expect_equal "$err" ''
    printf 'type_id\n4003\n15000\n' >sheet.csv # moves the old breach
    run 0 bytewright import sheet.csv --base a --prune -o b
    expect_equal "$err" ''
}

test_a_rule_of_the_new_format_is_reported_by_convert() {
    table 898 4001 >a
    printf 'extends: monster_ref.ksy\nmeta: {id: strict}\nedits:\n  - %s\n' \
        '{field: monster.level, set: {-bw-warn: {max: 5, message: too strong}}}' >strict.ksy
    run 0 bytewright convert a --to-schema strict.ksy -o b
    expect_equal "$err" 'b: warning: monsters[0].level is 7: too strong'
}

test_a_key_that_is_newly_repeated() {
    table 898 4001 4001 4003 4004 >a
    run 0 bytewright set a 'monsters[3].type_id=4003' --in-place
    expect_equal "$err" 'a: warning: monsters[3].type_id: duplicate key 4003: monsters[2] has it too'
}

test_many_warnings_are_counted() {
    table 898 $(seq 4001 4025) >a
    run 0 bytewright set a 'monsters[*].type_id+=10000' --in-place
    expect_equal "$(grep -c warning: <<<"$err")" 20
    expect_in "$err" 'and 5 more; `bytewright check`'
    run 0 bytewright check a
    expect_in "$out" '25 warnings'
}

test_padding_is_held_to_the_memory_budget() {
    cat >padded.ksy <<'SCHEMA'
meta: {id: padded, endian: le, encoding: UTF-8}
seq:
  - {id: room, type: u2}
  - {id: name, type: strz, size: room * room}
SCHEMA
    echo '{"room": 36000, "name": "a"}' >big.json
    run 1 bytewright import big.json --schema padded.ksy -o out
    expect_in "$err" 'name: needs more memory' --max-memory
    bytes 0200 61000000 >small
    run 1 bytewright set small room=36000 --schema padded.ksy -o out
    expect_in "$err" 'needs more memory'
    [ ! -e out ]
    run 1 bytewright set small room=12000 --schema padded.ksy -o /dev/null
    run 0 bytewright set small room=12000 --schema padded.ksy -o /dev/null --max-memory 200M
}

test_a_copy_of_an_old_breach_is_a_new_one() {
    table 898 4001 4003 15000 >a
    run 0 bytewright set a 'monsters[0].type_id=15000' -o b
    expect_in "$err" 'b: warning: monsters[0].type_id is 15000'
    expect_not_in "$err" 'monsters[2].type_id is 15000'
}
