# `export` and `import`, as people call them.

test_the_page_runs() {
    run_page docs/text.md
}

test_every_shipped_format_comes_back_through_files_and_pipes() {
    for format in monster_ref monster_ref_v1_5 monster_ref_v1_4 oni_objc oni_file; do
        "$BUILD/make-sample" $format 5 >in.bin
        for kind in json yaml; do
            bytewright export in.bin -o in.$kind
            bytewright import in.$kind -o out.bin
            cmp in.bin out.bin
            bytewright export - --to $kind <in.bin | bytewright import - -o - | cmp - in.bin
        done
    done
}

test_jq_may_reorder_every_key() {
    "$BUILD/make-sample" oni_file 3 >in.oni
    bytewright export in.oni --to json |
        jq -c 'walk(if type == "object" then to_entries | reverse | from_entries else . end)' >in.json
    bytewright import in.json -o out.oni
    cmp in.oni out.oni
}

test_one_changed_value_changes_one_line() {
    "$BUILD/make-sample" monster_ref 3 >old.bmo
    bytewright export old.bmo -o old.json
    jq '.monsters[1].name = "A much longer name"' old.json | bytewright import - -o new.bmo
    bytewright export new.bmo -o new.json
    run 1 diff old.json new.json
    expect_equal "$(grep '^>' <<<"$out")" '>       "name": "A much longer name",'
}

test_a_move_added_to_one_technique_leaves_the_others() {
    "$BUILD/make-sample" oni_objc 2 >old.bin
    local bare='walk(if type == "object" then with_entries(select(.key[0:1] != "_")) else . end)'
    bytewright export old.bin --to json |
        jq '.objects[0].body.attacks[0].moves += [{type: "attack_pp", param1: 1, param2: 0, param3: 0}]' >edited.json
    bytewright import edited.json -o new.bin
    expect_equal "$(bytewright export new.bin --to json | jq "$bare")" "$(jq "$bare" edited.json)"
}

test_a_refused_import_names_the_place_and_keeps_the_old_file() {
    "$BUILD/make-sample" monster_ref 2 >in.bmo
    cp in.bmo out.bmo
    bytewright export in.bmo --to json | jq '.monsters[1].name = "n" * 256' >long.json
    run 1 bytewright import long.json -o out.bmo
    expect_in "$err" "long.json:$(grep -n nnnn long.json | cut -d: -f1):15: error: monsters[1].name: " 255
    cmp in.bmo out.bmo
}

test_text_that_names_no_format_needs_one() {
    "$BUILD/make-sample" monster_ref 1 >in.bmo
    bytewright export in.bmo --to json | jq 'del(._format, ._text)' >bare.json
    run 1 bytewright import bare.json -o out.bmo
    expect_in "$err" 'no `_format` key' 'give --format or --schema'
    bytewright import bare.json --format monster_ref -o out.bmo
    cmp in.bmo out.bmo
}

test_utf16_json_is_named_as_the_cause() {
    echo '{}' | iconv -t UTF-16 >wide.json
    run 1 bytewright import wide.json -o out.bmo
    expect_in "$err" 'UTF-16'
}

test_wrong_calls() {
    "$BUILD/make-sample" monster_ref 1 >in.bmo
    bytewright export in.bmo -o in.json
    run 2 bytewright export in.bmo
    run 2 bytewright export in.bmo --to xml
    run 2 bytewright export in.bmo --to json --table monsters
    run 2 bytewright export in.bmo --to json -o ./in.bmo
    expect_in "$err" 'would replace the input'
    run 2 bytewright import in.json
    run 2 bytewright import in.json -o out.bmo --base in.bmo
    run 2 bytewright import sheet.csv -o out.bmo
    expect_in "$err" '--base'
}

test_dump_stops_at_a_cut_whose_path_is_long() {
    cat >chain.ksy <<'SCHEMA'
meta: {id: chain, endian: le}
seq:
  - {id: first, type: link}
  - {id: last, type: u1}
types:
  link:
    seq:
      - {id: count, type: u1}
      - {id: links_that_follow_this_one, type: link, repeat: expr, repeat-expr: count}
      - {id: mark, type: u1}
      - {id: value, type: strz, encoding: ASCII}
SCHEMA
    bytes $(printf '01%.0s' {1..20}) 00 07 41 41 41 >chain.bin
    run 1 bytewright dump chain.bin --schema chain.ksy
    expect_in "$err" '...' '[0].value'
    expect_not_in "$out" value last
    expect_equal "$(grep -c count: <<<"$out") $(tail -n 1 <<<"$out" | tr -d ' ')" '21 mark:7'
}
