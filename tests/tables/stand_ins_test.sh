# Instances with `-bw-stands-in`, through each command.

# A pause of 5, a retreat with a range of 7, a wave with a range of 8, and a punch.
start() {
    cat > m.ksy <<'END'
meta: {id: m}
seq: [{id: moves, type: move, repeat: eos}]
enums: {kind: {0: punch, 1: pause, 2: retreat, 3: wave}}
types:
  move:
    seq:
      - {id: id, type: u1}
      - {id: a, type: u1}
      - {id: type, type: u1, enum: kind}
      - {id: b, type: u1, -bw-default: 0}
    instances:
      goes_back: {value: type == kind::retreat}
      duration: {value: a, if: type == kind::pause, -bw-stands-in: true}
      range: {value: 'goes_back ? b : a', if: type.to_i >= 2, -bw-stands-in: true}
      tens: {value: id / 10}
END
    bytes '01050100 02000207 03080300 04000000' > in
    tool() { bytewright "$@" --schema m.ksy; }
}

# gives WANTED ARGUMENT...
gives() {
    rm -f out
    run 0 tool "${@:2}" -o out
    expect_equal "$(hex_of out)" "${1// /}"
}

refuses() {
    rm -f out
    run 1 tool "${@:2}" -o out
    expect_in "$out$err" "$1"
    test ! -e out
}

test_dump_and_exports_show_the_meaning() {
    start
    run 0 tool dump in
    expect_in "$(tr -s ' ' <<<"$out")" 'id: 1 duration: 5 type: pause b: 0 goes_back: false tens: 0'
    run 0 tool export in --to yaml
    expect_in "$out" '{id: 1, duration: 5, type: pause, b: 0}'
    expect_in "$out" '{id: 2, a: 0, type: retreat, range: 7}'
    expect_in "$out" '{id: 3, range: 8, type: wave, b: 0}'
    for syntax in json yaml; do
        tool export in -o in.$syntax
        gives "$(hex_of in)" import in.$syntax
    done
}

test_set_takes_names_in_any_order() {
    start
    gives '01090100 02000201 03010300 04000000' set in 'moves[0].duration+=4' 'moves[*].range=1'
    gives '01060100 02000207 03080300 04000000' set in 'moves[0].a=6'
    gives '01050100 02000207 03080300 04020100' set in 'moves[3].type=pause' 'moves[3].duration=2'
    gives '01050100 02000207 03080300 04020100' set in 'moves[3].duration=2' 'moves[3].type=pause'
    refuses 'moves[1]: `duration` does not apply to this `move`, which has `a`, `range`' \
        set in 'moves[1].duration=2'
    refuses 'give this one after it' set in 'moves[1].range=2' 'moves[1].type=wave'
    gives '01050100 02020307 03080300 04000000' set in 'moves[1].type=wave' 'moves[1].range=2'
    refuses 'outside' set in 'moves[0].duration=256'
}

test_imports_take_keys_in_any_order() {
    start
    for move in '"range": 3, "type": "wave", "id": 1' '"id": 1, "type": "wave", "range": 3' \
        '"id": 1, "type": "wave", "a": 3'; do
        echo "{\"moves\": [{$move}, {$move}]}" > in.json
        gives '01030300 01030300' import in.json
    done
    echo '{"moves": [{"duration": 3, "type": "wave", "id": 1}]}' > in.json
    refuses '`duration` does not apply to this `move`, which has `range`, `b`' import in.json
    for move in '"a": 1, "type": "wave", "range": 3' '"type": "wave", "range": 3, "a": 1' \
        '"range": 3, "a": 1, "type": "wave"'; do
        echo "{\"moves\": [{\"id\": 1, $move}]}" > in.json
        refuses '`a` is given twice' import in.json
    done
    echo '{"moves": [{"range": 3, "type": "retreat", "id": 1}]}' > in.json
    refuses 'lacks the key `a`' import in.json
}

test_a_sheet_has_a_column_for_each_name() {
    start
    tool export in --no-bom -o in.csv
    expect_equal "$(cut -d, -f1-7 in.csv | head -3)" '_index,id,a,type,b,duration,range
0,1,,pause,0,5,
1,2,0,retreat,,,7'
    gives "$(hex_of in)" import in.csv --base in
    sed 's/^0,1,,pause,0,5,/0,1,4,retreat,,,9/; s/^3,4,0,punch,0,,/3,4,0,pause,0,6,/' in.csv > new.csv
    gives '01040209 02000207 03080300 04060100' import new.csv --base in
    sed 's/^0,1,,pause/0,1,1,retreat/' in.csv > new.csv
    refuses '`duration` does not apply to this `move`, which has `a`, `range`' import new.csv --base in
    sed 's/^1,2,0,retreat,,,7/1,2,0,retreat,,,/' in.csv > new.csv
    refuses range import new.csv --base in
    sed 's/^1,2,0,retreat,,,7/1,2,0,punch,,,/' in.csv > new.csv
    gives '01050100 02000000 03080300 04000000' import new.csv --base in
    sed 's/^0,1,,pause,0,5/0,1,1,pause,0,2/' in.csv > new.csv
    refuses 'fill in only one' import new.csv --base in
    printf '_index,id,type,duration\n,9,pause,3\n' > new.csv
    gives "$(hex_of in)09030100" import new.csv --base in
    printf '_index,id,type\n,9,pause\n' > new.csv
    refuses 'has no default' import new.csv --base in
}

test_a_sheet_may_use_the_fields_own_names() {
    start
    tool export in --no-bom --columns type,a -o in.csv
    expect_in "$(cat in.csv)" '0,pause,5,'
    sed 's/^0,pause,5/0,pause,6/' in.csv > new.csv
    gives '01060100 02000207 03080300 04000000' import new.csv --base in
}

test_an_added_column_sets_an_instance() {
    start
    printf '_index,tens\n0,2\n1,\n' > new.csv
    gives '15050100 02000207 03080300 04000000' import new.csv --base in
    printf '_index,tens\n0,26\n' > new.csv
    refuses 'cannot be given that value' import new.csv --base in
    refuses 'cannot be a column' export in --to csv --columns tens
}

test_diff_and_patches_go_by_meaning() {
    start
    sed -i 's/repeat: eos/&, -bw-key: id/' m.ksy
    tool set in 'moves[0].duration=6' -o longer
    tool set in 'moves[0].type=wave' 'moves[0].range=9' -o other
    run 1 tool diff in longer
    expect_equal "$out" 'moves[id=1].duration: 5 -> 6'
    run 1 tool diff in other
    expect_in "$out" 'moves[id=1].range: added 9'
    expect_in "$out" 'moves[id=1].duration: removed 5'
    for version in longer other; do
        tool diff in $version --patch -o $version.yaml || true
        gives "$(hex_of $version)" apply in $version.yaml
        gives "$(hex_of $version)" apply $version $version.yaml
    done
    grep -F '.duration' longer.yaml
    refuses conflict apply in longer.yaml other.yaml
    refuses conflict apply in other.yaml longer.yaml
    echo '{patch: 1, changes: [{set: "moves[3]", to: {range: 2, type: retreat}}]}' > hand.yaml
    gives '01050100 02000207 03080300 04000202' apply in hand.yaml
    echo '{patch: 1, changes: [{set: "moves[3].range", to: 2}]}' > hand.yaml
    refuses '`range` does not apply' apply in hand.yaml
}

test_a_new_meaning_conflicts_with_a_change_of_the_old() {
    start
    sed -i 's/repeat: eos/&, -bw-key: id/' m.ksy
    tool set in 'moves[0].duration=6' -o ours
    tool set in 'moves[0].duration=7' -o theirs
    refuses 'moves[id=1].duration: conflict' merge in ours theirs
    tool set in 'moves[0].type=wave' -o theirs
    refuses conflict merge in ours theirs
    refuses conflict merge in theirs ours
    tool set in 'moves[2].range=1' -o theirs
    gives '01060100 02000207 03010300 04000000' merge in ours theirs
}

test_only_plain_fields_can_be_stood_in_for() {
    start
    sed -i 's/duration: {value: a,/duration: {value: a + 1,/' m.ksy
    run 1 bytewright-gen m.ksy -o c
    expect_in "$err" 'needs a value that is one plain field'
}

test_an_oni_move_has_its_parameters_by_meaning() {
    move='{"type": "maneuver_retreat", "max_range": 40, "duration": 2}'
    file=melee
    make-sample oni_file 1 > $file
    bytewright set "$file" "collection.objects[0].body.attacks[0].moves=[$move]" --in-place
    run 0 bytewright get "$file" 'collection.objects[0].body.attacks[0].moves[0]'
    expect_in "$out" duration
    expect_equal "$(bytewright get "$file" 'collection.objects[0].body.attacks[0].moves[0].param2')" 40
}
