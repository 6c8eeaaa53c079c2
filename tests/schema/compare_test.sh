# --compare, on one schema with one edit at a time.

write_old() {
    cat >old.ksy <<'END'
meta: {id: game, endian: le, encoding: ASCII}
seq:
  - {id: len, type: u1}
  - {id: name, type: str, size: len}
  - {id: hp, type: u2, valid: {max: 100}}
  - {id: unknown, size: 4}
  - {id: kind, type: u1, enum: kind, -bw-was: [sort]}
  - {id: drops, type: drop, repeat: expr, repeat-expr: 3, -bw-key: item}
  - {id: body, size: room, type: {switch-on: hp, cases: {1: drop}}}
instances:
  room: {value: 8}
  shown: {value: hp * 2}
types:
  drop: {seq: [{id: item, type: u1}, {id: rate, type: u1, -bw-default: 1}]}
enums:
  kind: {1: wolf, 2: bear}
END
}

# expect_changes SED_SCRIPT STATUS LINE...: all of the output but places and the summary.
expect_changes() {
    write_old
    sed -E "$1" old.ksy >new.ksy
    run "$2" bytewright-gen --compare old.ksy new.ksy
    expect_equal "$(sed -E -e '$d' -e 's/^(old|new).ksy:[0-9]+: //' <<<"$out")" "$(printf '%s\n' "${@:3}")"
}

test_spelling_and_docs_are_no_change() {
    expect_changes 's/expr: 3/expr: 0x1 + 2, doc: Loot/; s/type: u2/type: u2le/' 0
    expect_equal "$out" 'no changes'
}

test_a_declared_rename_is_compatible() {
    expect_changes 's/\bhp\b/life/; s/id: life/&, -bw-was: [hp]/' 0 'compatible: game.life: renamed from `hp`, which is still accepted'
    expect_in "$out" 'new.ksy:5: ' '1 change, 0 incompatible'
}

test_an_undeclared_rename_gets_its_line() {
    expect_changes 's/\bhp\b/life/' 1 'breaks text and C source: game.life: renamed from `hp`' \
        '    give `life` this key:' '      -bw-was: [hp]'
    expect_changes 's/wolf/dog/' 1 'breaks text and C source: kind.dog: renamed from `wolf`' \
        '    give `dog` this key:' '      -bw-was: [wolf]'
    expect_changes 's/\bdrop\b/loot/' 1 'breaks C source: loot: renamed from `drop`' \
        '    give `loot` this key:' '      -bw-was: [drop]'
}

test_earlier_names_have_to_stay() {
    expect_changes 's/id: kind(.*)sort/id: breed\1kind/' 1 'compatible: game.breed: renamed from `kind`, which is still accepted' \
        'breaks text and C source: game.breed: the former name `sort` is no longer accepted' \
        '    give `breed` this key:' '      -bw-was: [kind, sort]'
}

test_a_rename_is_found_beside_an_insertion() {
    expect_changes 's/- .id: unknown/- {id: mp, type: u1, -bw-default: 0}\n  - {id: colour/' 1 'breaks bytes: game.mp: added' \
        'breaks text and C source: game.colour: renamed from `unknown`' '    give `colour` this key:' '      -bw-was: [unknown]'
}

test_types_and_counts() {
    expect_changes 's/type: u2/type: u4/' 1 'breaks bytes and C source: game.hp: type changed from `u2le` to `u4le`'
    expect_changes 's/type: u2/type: u1/' 1 'breaks bytes, text and C source: game.hp: type changed from `u2le` to `u1`'
    expect_changes 's/endian: le/endian: be/' 1 'breaks bytes: game.hp: type changed from `u2le` to `u2be`'
    expect_changes 's/expr: 3/expr: 4/' 1 'breaks bytes and text: game.drops: `repeat-expr` changed from `3` to `4`'
    expect_changes 's/size: 4/size: 4, terminator: 0/' 1 'breaks bytes: game.unknown: terminator or padding changed'
    expect_changes 's/size: 4/size: 4, if: hp > 0/' 1 'breaks bytes, text and C source: game.unknown: `if: hp > 0` added'
}

test_fields_that_come_go_and_move() {
    expect_changes '/unknown/d' 1 'breaks bytes, text and C source: game.unknown: removed'
    expect_changes '/unknown/a\  - {id: mp, type: u1}' 1 'breaks bytes and text: game.mp: added, with no `-bw-default`'
    expect_changes '/id: hp/{h;d}; /unknown/G' 1 'breaks bytes: game.unknown: now comes before `hp`'
}

test_splitting_unknown_bytes_keeps_the_layout() {
    expect_changes 's/.id: unknown.*/{id: x, type: u2, -bw-default: 0}\n  - {id: y, type: u2, -bw-default: 0}/' 1 \
        'breaks text and C source: game.unknown: removed' 'compatible: game.x: added' 'compatible: game.y: added'
}

test_inlining_hides_a_regrouping() {
    expect_changes 's/.id: unknown.*/{id: group, type: group, -bw-inline: true}/; /^types/a\  group: {seq: [{id: unknown, size: 4}]}' 0 \
        'compatible: group: type added'
}

test_only_stricter_rules_break() {
    expect_changes 's/max: 100/max: 200/' 0 'compatible: game.hp: `valid` accepts more'
    expect_changes 's/max: 100/max: 50/' 1 'breaks bytes and text: game.hp: now must be at most 50'
    expect_changes 's/size: 4/size: 4, -bw-warn: _.max < 9/' 0 'compatible: game.unknown: `-bw-warn` changed'
}

test_enums_cases_and_keys() {
    expect_changes 's/2: bear/&, 3: boar/' 0 'compatible: kind.boar: added'
    expect_changes 's/, 2: bear//' 1 'breaks text and C source: kind.bear: removed'
    expect_changes 's/2: bear/3: bear/' 1 'breaks bytes and text: kind.bear: value changed from 2 to 3'
    expect_changes 's/1: drop/&, 2: drop/' 1 'breaks text: game.body: case `2` added'
    expect_changes 's/key: item/key: rate/' 1 'breaks text: game.drops: `-bw-key` changed'
    expect_changes 's/, -bw-default: 1//' 1 'breaks text: drop.rate: `-bw-default: 1` removed' \
        'breaks C source: game_drop_init: is no longer declared'
}

test_an_instance_matters_when_reading_uses_it() {
    expect_changes 's/hp \* 2/hp * 3/' 0 'compatible: game.shown: `value` changed from `hp * 2` to `hp * 3`'
    expect_changes 's/value: 8/value: 9/' 1 'breaks bytes: game.room: `value` changed from `8` to `9`'
}

test_imports_are_compared_too() {
    mkdir old new
    echo '{meta: {id: top, imports: [part]}, seq: [{id: a, type: part}]}' | tee old/top.ksy >new/top.ksy
    echo '{meta: {id: part}, seq: [{id: b, type: u1}]}' >old/part.ksy
    echo '{meta: {id: part}, seq: [{id: b, type: s1}]}' >new/part.ksy
    run 1 bytewright-gen --compare old/top.ksy new/top.ksy
    expect_in "$out" 'new/part.ksy:1: breaks bytes, text and C source: part.b: type changed from `u1` to `s1`'
}
