# Views that alone describe their bytes are data in exports, sheets, `diff`, `merge` and patches.

# Two words behind a table. A NUL follows each, and `initial` looks at the first word again.
setup() {
    cat > words.ksy <<'END'
meta: {id: words, endian: le, encoding: UTF-8}
seq:
  - {id: count, type: u1}
  - {id: ofs_table, type: u1}
instances:
  entries: {pos: ofs_table, type: entry, repeat: expr, repeat-expr: count}
  initial: {pos: 'entries[0].ofs', type: u1}
types:
  entry:
    seq:
      - {id: ofs, type: u1}
      - {id: len, type: u1}
      - {id: rank, type: u1}
    instances:
      text: {io: _root._io, pos: ofs, size: len, type: strz}
END
    printf '\002\012cat\000dog\000\002\003\007\006\003\011!' > pets.bin
}

words() {
    bytewright "$@" --schema words.ksy
}

# import_edited STATUS SED_SCRIPT
import_edited() {
    words export pets.bin --to yaml | sed "$2" > edited.yaml
    run "$1" words import edited.yaml -o out.bin
}

# round_trip SCHEMA FILE: leaves the YAML in $out.
round_trip() {
    for syntax in json yaml; do
        run 0 bytewright export "$2" --schema "$1" --to $syntax
        printf '%s\n' "$out" | bytewright import - --from $syntax --schema "$1" -o - | cmp - "$2"
    done
}

test_an_export_names_views_and_keeps_only_the_rest_as_hex() {
    setup
    round_trip words.ksy pets.bin
    expect_equal "$(sed '1,2d' <<< "$out")" 'count: 2
ofs_table: 10
entries:
  - ofs: 2
    len: 3
    rank: 7
    text: "cat"
  - ofs: 6
    len: 3
    rank: 9
    text: "dog"
_gaps:
  - {skip: 3, bytes: "0x00", zeros: 0}
  - {skip: 3, bytes: "0x00", zeros: 0}
  - {skip: 6, bytes: "0x21", zeros: 0}'
}

test_an_edit_of_the_same_size_changes_just_its_bytes() {
    setup
    import_edited 0 's/dog/eel/; s/rank: 7/rank: 8/'
    printf '\002\012cat\000eel\000\002\003\010\006\003\011!' | cmp - out.bin
}

test_a_length_of_its_own_follows_a_shorter_value() {
    setup
    import_edited 0 's/"cat"/"ox"/'
    printf '\002\012ox\000\000dog\000\002\002\007\006\003\011!' | cmp - out.bin
}

test_padding_within_such_a_length_stays() {
    setup
    printf '\002\012ox\000\000dog\000\002\003\007\006\003\011!' > padded.bin
    round_trip words.ksy padded.bin
}

test_a_view_cannot_grow_over_other_bytes() {
    setup
    import_edited 1 's/"cat"/"lion"/'
    expect_in "$err" 'edited.yaml:9:11' 'entries[0].text: takes 5 bytes at 2, where other data lies'
    [ ! -e out.bin ]
}

test_a_view_cannot_grow_over_its_neighbour() {
    setup
    printf '\002\010catdog\002\003\007\005\003\011' > pets.bin
    import_edited 1 's/"cat"/"lion"/'
    expect_in "$err" 'entries[0].text: takes 5 bytes at 2, where other data lies'
}

test_a_view_cannot_be_left_out() {
    setup
    import_edited 1 '/"dog"/d'
    expect_in "$err" 'has 3 bytes from 6 on that were left to positioned instances'
}

test_an_offset_cannot_change_alone() {
    setup
    import_edited 1 's/ofs: 6/ofs: 7/'
    expect_in "$err" 'entries[1].text'
}

test_a_length_or_count_cannot_change_alone() {
    setup
    import_edited 1 '0,/len: 3/s//len: 2/'
    expect_in "$err" 'entries[0].text: takes'
    import_edited 1 '0,/len: 3/s//len: 4/'
    expect_in "$err" 'entries[0].text: takes 4 bytes at 2, where other data lies'
    import_edited 1 's/count: 2/count: 3/'
    expect_in "$err" 'entries: takes 2 items, but `count` gives 3'
}

test_a_view_of_bytes_that_something_else_describes_cannot_be_given() {
    setup
    import_edited 1 '$a initial: 98'
    expect_in "$err" 'where other data lies'
}

test_gaps_and_a_rest_cannot_both_be_given() {
    setup
    import_edited 1 '$a _rest: "0x00"'
    expect_in "$err" 'where other data lies'
    echo '{"count": 0, "ofs_table": 0, "_rest": "0x00", "_gaps": [{"skip": 0, "bytes": "0x01", "zeros": 0}]}' > both.json
    run 1 words import both.json -o out.bin
    expect_in "$err" 'has both `_rest` and `_gaps`'
}

test_a_view_whose_condition_fails_cannot_be_given() {
    setup
    sed -i 's/type: strz}/type: strz, if: rank > 0}/' words.ksy
    import_edited 1 's/rank: 9/rank: 0/'
    expect_in "$err" 'entries[1].text: has a value, but its `if` does not hold'
}

test_an_export_with_all_in_hex_still_imports() {
    setup
    echo '{"_format": "words", "_text": {"version": 1}, "count": 2, "ofs_table": 10,
           "_rest": "0x63617400646f670002030706030921"}' > old.json
    words import old.json -o - | cmp - pets.bin
}

test_views_that_overlap_or_fail_to_read_write_back() {
    setup
    printf '\003\010catdog\002\004\007\004\004\011\377\001\000' > odd.bin
    round_trip words.ksy odd.bin
    expect_equal "$(grep -c text: <<< "$out")" 2
    expect_in "$out" 'text: "catd"' '{skip: 4, bytes: "0x6f67", zeros: 0}'
}

test_a_loop_is_followed_once_and_a_long_chain_as_far_as_it_can_be() {
    cat > chain.ksy <<'END'
meta: {id: chain, endian: le}
seq:
  - {id: first, type: link}
types:
  link:
    seq:
      - {id: ofs, type: u2}
    instances:
      next: {pos: ofs, type: link}
END
    printf '\002\000\004\000\002\000' > loop.bin
    round_trip chain.ksy loop.bin
    expect_equal "$(grep -c next: <<< "$out")" 2
    python3 -c 'import struct, sys
sys.stdout.buffer.write(struct.pack("<400H", *range(2, 802, 2)))' > long.bin
    round_trip chain.ksy long.bin
    expect_in "$out" 'ofs: 200' '_gaps'
}

test_long_runs_of_zeros_are_counted() {
    setup
    { cat pets.bin && head -c 5000 /dev/zero && printf z; } > long.bin
    round_trip words.ksy long.bin
    expect_in "$out" '{skip: 6, bytes: "0x21", zeros: 5000}' '{skip: 0, bytes: "0x7a", zeros: 0}'
}

test_a_sheet_has_the_views_of_a_view() {
    setup
    words export pets.bin --to csv --no-bom -o pets.csv
    expect_in "$(cat pets.csv)" 'ofs,len,rank,text' '6,3,9,dog'
    sed -i 's/,dog/,eel/' pets.csv
    words import pets.csv --base pets.bin -o out.bin
    printf '\002\012cat\000eel\000\002\003\007\006\003\011!' | cmp - out.bin
    sed -i 's/,eel/,horse/' pets.csv
    run 1 words import pets.csv --base pets.bin -o out.bin
    expect_in "$err" 'entries[1].text: takes 6 bytes'
}

two_edits() {
    setup
    words set pets.bin 'entries[0].text=cow' -o ours.bin
    words set pets.bin 'entries[1].rank=1' 'entries[1].text=ox' -o theirs.bin
    printf '\002\012cow\000ox\000\000\002\003\007\006\002\001!' > both.bin
}

test_diff_names_the_view() {
    two_edits
    run 1 words diff pets.bin ours.bin
    expect_equal "$out" 'entries[0].text: "cat" -> "cow"'
    run 0 words diff --textconv pets.bin
    expect_in "$out" 'text: "dog"'
}

test_edits_of_two_views_merge() {
    two_edits
    words merge pets.bin ours.bin theirs.bin -o - | cmp - both.bin
    words set pets.bin 'entries[0].text=cub' -o rival.bin
    run 1 words merge pets.bin ours.bin rival.bin -o out.bin
    expect_in "$err" 'entries[0].text'
}

# Their `rank` hides the second word, whose bytes so become a gap.
test_a_view_that_one_side_no_longer_has_leaves_its_bytes() {
    two_edits
    sed -i 's/type: strz}/type: strz, if: rank > 0}/' words.ksy
    printf '\002\012cat\000dog\000\002\003\007\006\003\000!' > theirs.bin
    words merge pets.bin ours.bin theirs.bin -o out.bin
    printf '\002\012cow\000dog\000\002\003\007\006\003\000!' | cmp - out.bin
}

test_a_patch_names_the_view() {
    two_edits
    words diff pets.bin theirs.bin --patch -o mod.yaml
    expect_in "$(cat mod.yaml)" '.text' 'to: "ox"'
    words apply ours.bin mod.yaml -o out.bin
    cmp both.bin out.bin
}
