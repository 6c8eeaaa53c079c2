# get, set, sheets, diff, merge and convert from the command line, on the shipped formats.

test_every_table_comes_back_unchanged() {
    local format table options
    while read -r format table; do
        make-sample "$format" 4 >base
        for options in '' --decimal-comma; do
            bytewright export base --to csv --table "$table" $options -o sheet.csv
            (head -n 1 sheet.csv && tail -n +2 sheet.csv | sort -r) >sorted.csv
            run 0 bytewright import sorted.csv --base base --prune -o again
            expect_in "$out$err" '0 updated, 0 added, 0 removed'
            cmp base again
        done
    done <<-END
	monster_ref monsters
	monster_ref mon_loop
	monster_ref monster_ref
	oni_objc profiles
	oni_file techniques
	oni_file evades
	oni_file moves
	END
}

test_a_profile_is_built_from_three_sheets() {
    make-sample oni_file 1 >base
    bytewright export base --to csv | sed -E '2s/^600,(.*,).*/7,\1/' >profiles.csv
    printf '%s\n' object_id,_list,_index,name,flags,weight,importance,repeat_delay \
        7,evades,,Duck,fearless,80,10,0 >techniques.csv
    printf '%s\n' object_id,techniques._list,techniques._index,type,param1 \
        7,evades,0,maneuver_pause,0.8 >moves.csv
    run 0 bytewright import profiles.csv --base base -o base
    run 0 bytewright import techniques.csv --base base -o base
    run 0 bytewright import moves.csv --base base -o base
    run 0 bytewright get base 'collection.objects[1].size'
    expect_equal "$out" $((240 + 88 + 16))
    expect_in "$(hex_of base)" 04000000500000000a00000000000000010000000000000004000020cdcc4c3f
}

test_a_utf16_sheet_is_read() {
    make-sample monster_ref 1 >base
    (bytes fffe && printf 'type_id\tname\r\n4001\t늑대\r\n' | iconv -f UTF-8 -t UTF-16LE) >sheet.txt
    run 0 bytewright import sheet.txt --base base -o edited
    expect_in "$(hex_of edited)" 04b4c1b4eb
}

test_a_bad_cell_is_located_and_nothing_is_written() {
    make-sample monster_ref 2 >base
    printf 'type_id,HP\n4001,100.0\n4002,"1,000"\n' >sheet.csv
    run 1 bytewright import sheet.csv --base base -o edited
    expect_in "$err" sheet.csv:3:2: hp 1,000 'thousands separator'
    [ ! -e edited ]
}

test_a_move_added_on_each_side_merges() {
    local profile='objects[0].body'
    make-sample oni_objc 2 >base
    run 0 bytewright set base "$profile"'.attacks[0].moves=[{"type": "attack_p"}]' -o ours
    run 0 bytewright set base "$profile"'.evades[0].moves=[{"type": "attack_k"}]' -o theirs
    run 0 bytewright merge base ours theirs -o merged
    run 1 bytewright diff base theirs
    local their_change=$out
    run 1 bytewright diff ours merged
    expect_equal "$out" "$their_change"
    expect_not_in "$out" attacks maneuvers
}

test_set_refuses_without_output() {
    make-sample monster_ref 2 >base
    run 1 bytewright set base 'monsters[0].hp=1' 'monsters[1].atk_power_max=40000' -o edited
    expect_in "$err" 'monsters[1].atk_power_max' 32767
    run 1 bytewright set base 'monsters[level>999].hp=1' -o edited
    run 2 bytewright set base 'monsters[0].hp' -o edited
    run 2 bytewright set base 'monsters[0].hp=1'
    [ ! -e edited ]
}

test_convert_goes_up_and_back() {
    make-sample monster_ref 3 >new
    run 1 bytewright convert new --to-format monster_ref_v1_4 -o old
    expect_in "$err" attribute_atk --lossy
    run 1 bytewright convert new --format monster_ref --force --to-format monster_ref_v1_4 -o old
    [ ! -e old ]
    run 0 bytewright convert new --to-format monster_ref_v1_4 --lossy -o old
    run 0 bytewright convert old --to-format monster_ref -o up
    expect_equal $(($(wc -c <up) - $(wc -c <old))) $((3 * (898 - 569)))
    run 0 bytewright get up 'monsters[*].attribute_atk' 'monsters[2].mon_loop[59].item_rate'
    expect_equal "$out" $'[0, 0, 0]\n0'
    bytewright convert up --to-format monster_ref_v1_4 -o - | cmp - old
    run 1 bytewright diff old up
    expect_in "$err" monster_ref_v1_4 convert
}

test_merge_without_an_ancestor() {
    make-sample monster_ref 2 >ours
    make-sample monster_ref 3 >theirs
    : >base
    run 0 bytewright merge base ours theirs -o ours
    run 0 bytewright diff ours theirs
}

test_a_long_record_is_named_on_one_line() {
    make-sample monster_ref 2 >two
    make-sample monster_ref 3 >three
    run 1 bytewright diff two three
    expect_equal "$out" 'monsters[type_id=4003]: added {"name": "Iron Fox", ...}'
}

test_convert_between_schemas_of_the_user() {
    bytes 02 01 05 abcd 00 00 >narrow
    run 0 bytewright convert narrow --schema "$HERE/branch.ksy" --to-schema "$HERE/bough.ksy" -o wide
    expect_equal "$(hex_of wide)" 02010000a040abcd000000
    run 0 bytewright convert wide --schema "$HERE/bough.ksy" --to-schema "$HERE/bough.ksy" -o same
    cmp wide same
}

test_a_string_that_its_length_gates_is_emptied_and_filled() {
    cat >note.ksy <<'END'
meta: {id: note, encoding: ASCII}
seq:
  - {id: n, type: u1}
  - {id: text, type: str, size: n, if: n > 0}
  - {id: last, type: u1}
END
    bytes 02 6869 07 >full
    run 0 bytewright set full --schema note.ksy text= -o empty
    expect_equal "$(hex_of empty)" 0007
    run 0 bytewright set empty --schema note.ksy text=abc -o filled
    expect_equal "$(hex_of filled)" 0361626307
}

test_a_value_that_the_writer_refuses_is_blamed_on_the_sheet() {
    make-sample monster_ref 1 >base
    printf 'type_id,name\n4001,%0256d\n' 0 >sheet.csv
    run 1 bytewright import sheet.csv --base base -o edited
    expect_in "$err" sheet.csv: 'monsters[0].name' 255
    [ ! -e edited ]
}

test_a_default_for_bytes_is_spelled_as_in_an_export() {
    cat >tagged.ksy <<'END'
meta: {id: tagged}
seq:
  - {id: tag, size: 3, -bw-default: "0x001F8b"}
  - {id: spare, size: 2, -bw-default: 0x00}
END
    echo '{}' | bytewright import - --schema tagged.ksy -o made
    expect_equal "$(hex_of made)" 001f8b0000
}

test_an_empty_cell_removes_a_number_only_with_its_condition() {
    cat >gifts.ksy <<'END'
meta: {id: gifts}
seq:
  - {id: gifts, type: gift, repeat: eos}
types:
  gift:
    seq:
      - {id: priced, type: u1}
      - {id: price, type: u1, if: priced == 1}
END
    bytes 01 07 01 09 >base
    printf 'priced,price\n0,\n1,9\n' >free.csv
    run 0 bytewright import free.csv --schema gifts.ksy --base base -o edited
    expect_equal "$(hex_of edited)" 000109
    printf 'priced,price\n1,\n1,9\n' >slip.csv
    run 1 bytewright import slip.csv --schema gifts.ksy --base base -o edited
    expect_in "$err" slip.csv 'gifts[0].price' missing
}
