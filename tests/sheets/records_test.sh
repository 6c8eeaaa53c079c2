# A row is a record: sheets of dojo.ksy as this version exports them (stamped/), and as 0.1.0 did
# (released/). Files are compared whole, so inner lists and unnamed bytes count.

# A name, a weight, an unnamed byte and the moves, each of which has an unnamed byte too.
aa='6161 01 33 02 0165 0266' bb='6262 02 34 03 0367 0468 0569' cc='6363 03 35 02 066a 076b'
dd='6464 04 36 01 086c' ee='6565 05 37 02 096d 0a6e'
second="02 08 3e 01 $ee 00"
zz="7a7a${bb#6262}"

# start KIND: the base file, and its sheets of that kind.
start() {
    bytes "01 09 3d 03 $aa $bb $cc 01 $dd $second" >base
    cp "$HERE/$1"/*.csv .
}

dojo() {
    bytewright "$@" --schema "$HERE/dojo.ksy"
}

# imports HEX ARGUMENT...: the import gives these bytes, and a second one leaves them.
imports() {
    run 0 dojo import "${@:2}" --base base -o base
    expect_equal "$(hex_of base)" "${1// /}"
    dojo import "${@:2}" --base base -o base >/dev/null 2>&1 || true
    expect_equal "$(hex_of base)" "${1// /}"
}

# refused WORDS ARGUMENT...
refused() {
    run 1 dojo import "${@:2}" --base base -o refused
    expect_in "$err" "$1"
    [ ! -e refused ]
}

# Saved sheets hold these stamps, so a change here breaks them.
test_stamps_never_change() {
    start stamped
    for table in schools techniques moves; do
        dojo export base --table $table -o new.csv
        cmp $table.csv new.csv
    done
}

test_a_pasted_row_is_a_whole_copy() {
    for kind in stamped released; do
        start $kind
        sed -i '3{h;s/,bb,/,zz,/;G}' techniques.csv
        imports "01 09 3d 04 $aa $zz $bb $cc 01 $dd $second" techniques.csv
    done
}

test_an_untouched_sheet_does_not_follow_an_insertion_by_position() {
    for kind in stamped released; do
        start $kind
        sed -i '2i 1,attacks,,zz,7' techniques.csv
        imports "01 09 3d 04 7a7a 07 00 00 $aa $bb $cc 01 $dd $second" techniques.csv
    done
    refused 'does not fit the record' moves.csv
    run 0 dojo import moves.csv --base base --prefer sheet -o forced
    sed '5s/,1,4,/,1,99,/' "$HERE/stamped/moves.csv" >moves.csv
    imports "01 09 3d 04 7a7a 07 00 00 $aa ${bb/0468/6368} $cc 01 $dd $second" moves.csv
}

test_swapped_indices_move_whole_records() {
    start released
    sed -i '2s/,0,/,2,/; 4s/,2,/,0,/' techniques.csv
    refused 'does not fit the record' techniques.csv
    start stamped
    sed -i '2s/,0,/,2,/; 4s/,2,/,0,/' techniques.csv
    imports "01 09 3d 03 $cc $bb $aa 01 $dd $second" techniques.csv
    expect_in "$out" '2 moved'
}

test_rows_find_their_records_without_an_index() {
    for kind in stamped released; do
        start $kind
        cut -d, -f1,2,4- techniques.csv | sed '2d; s/,cc,3/,cc,9/' >cut.csv
        imports "01 09 3d 02 $bb ${cc/ 03 / 09 } 01 $dd $second" cut.csv --prune
        expect_in "$out" '1 removed (with 2 inside)'
    done
}

test_another_list_takes_the_whole_record() {
    start released
    sed -i '3s/attacks/evades/' techniques.csv
    refused 'come from another list' techniques.csv --prune
    sed '2s/attacks/evades/' "$HERE/released/techniques.csv" >techniques.csv
    refused 'come from another list' techniques.csv
    start stamped
    sed -i '3s/attacks/evades/' techniques.csv
    imports "01 09 3d 02 $aa $cc 02 $bb $dd $second" techniques.csv
}

test_a_changed_key_keeps_the_lists() {
    for kind in stamped released; do
        start $kind
        sed -i '3s/^2,/7,/' schools.csv
        imports "01 09 3d 03 $aa $bb $cc 01 $dd 07${second#02}" schools.csv --prune
    done
    start released
    sed -i '3s/^2,8/7,1/' schools.csv
    refused 'with empty lists' schools.csv --prune
    run 0 dojo import schools.csv --base base --prune --prefer sheet -o forced
}

test_a_new_key_in_part_of_a_sheet_adds_a_copy() {
    start stamped
    sed '2d; 3s/^2,8/1,7/' schools.csv >taken.csv
    refused 'that of another record' taken.csv
    run 0 dojo import taken.csv --base base --prefer sheet -o forced
    expect_equal "$(dojo get forced 'schools[*].rank.value')" '[7, 8]'
    sed -i '2d; 3s/^2,/7,/' schools.csv
    imports "01 09 3d 03 $aa $bb $cc 01 $dd $second 07${second#02}" schools.csv
    expect_in "$err" 'line 2 adds a copy'
}

test_swapped_rows_change_nothing_and_the_summary_says_how_to_reorder() {
    for kind in stamped released; do
        start $kind
        sed -i '2{h;d}; 3G' moves.csv
        imports "$(hex_of base)" moves.csv
        expect_in "$out" '10 unchanged' 'to reorder, change `_index`'
    done
}

test_an_old_sheet_does_not_undo_newer_edits() {
    start stamped
    dojo set base 'schools[0].attacks[*].weight.value+=16' --in-place
    sed -i 's/,ee,5,/,ee,6,/' techniques.csv
    refused 'techniques.csv:2:1' techniques.csv
    expect_in "$err" 'also lines 3, 4' '--prefer file' '--prefer sheet'
    run 0 dojo import techniques.csv --base base --prefer file -o file
    expect_equal "$(dojo get file 'schools[*].attacks[*].weight.value')" '[17, 18, 19, 6]'
    run 0 dojo import techniques.csv --base base --prefer sheet -o sheet
    expect_equal "$(dojo get sheet 'schools[*].attacks[*].weight.value')" '[1, 2, 3, 6]'
}

test_a_column_that_was_not_exported_may_change() {
    start stamped
    dojo export base --table techniques --columns name -o names.csv
    dojo set base 'schools[0].attacks[1].weight.value=9' --in-place
    sed -i 's/,bb,/,zz,/' names.csv
    imports "01 09 3d 03 $aa ${zz/ 02 / 09 } $cc 01 $dd $second" names.csv
}

test_a_row_whose_record_is_gone() {
    start stamped
    dojo set base --remove 'schools[1]' --in-place
    refused 'no longer has the record' schools.csv
    refused 'no record is surely' moves.csv --prefer sheet
    imports "01 09 3d 03 $aa $bb $cc 01 $dd" schools.csv moves.csv --prefer file
    imports "01 09 3d 03 $aa $bb $cc 01 $dd 02 08 00 00 00" schools.csv --prefer sheet
}

test_pruning_spares_what_the_sheet_never_had() {
    start stamped
    dojo set base --copy 'schools[1]' 'schools[2].id=3' --in-place
    refused 'would delete 1 record' schools.csv --prune
    imports "$(hex_of base)" schools.csv --prune --prefer file
    imports "01 09 3d 03 $aa $bb $cc 01 $dd $second" schools.csv --prune --prefer sheet
}

test_an_addition_to_a_changed_list_is_not_repeated() {
    start stamped
    sed -i '3a 1,attacks,,zz,7' techniques.csv
    dojo import techniques.csv --base base --in-place
    sed -i 's/,zz,7/,zz,8/' techniques.csv
    refused 'the list has changed' techniques.csv
    imports "$(hex_of base)" techniques.csv --prefer file
    printf 'id,_list,_index,name,weight.value\n1,attacks,,zz,7\n' >typed.csv
    refused 'already has the record' typed.csv
    run 0 dojo import typed.csv --base base --prefer sheet -o twice
    expect_equal "$(dojo get twice 'schools[0].attacks[*].name')" '["aa", "bb", "zz", "cc", "zz"]'
}

test_moves_of_a_copy_replace_its_own() {
    start stamped
    sed -i '3{p;s/,bb,/,zz,/}' techniques.csv
    sed -i '5{p;s/,bb,/,zz,/}' moves.csv
    refused 'import the sheet of `techniques` in the same call' moves.csv
    imports "01 09 3d 04 $aa $bb 7a7a 02 34 01 0468 $cc 01 $dd $second" moves.csv techniques.csv
}

test_of_a_parents_name_and_index_the_changed_one_counts() {
    start stamped
    printf 'id,techniques._list,techniques._index,techniques.name,kind.value\n1,attacks,0,bb,1\n' >odd.csv
    refused 'has another name' odd.csv
    sed -i '2s/attacks,0,/attacks,2,/' moves.csv
    imports "01 09 3d 03 6161 01 33 01 0266 $bb 6363 03 35 03 0165 066a 076b 01 $dd $second" moves.csv
}

test_two_sheets_of_one_table() {
    start stamped
    dojo export base --table attacks -o attacks.csv
    dojo export base --table evades -o evades.csv
    sed 's/,bb,2,/,bb,8,/' techniques.csv >eight.csv
    sed 's/,bb,2,/,bb,9,/' attacks.csv >nine.csv
    refused 'another sheet changes this record too' eight.csv nine.csv
    run 2 dojo import eight.csv eight.csv --base base -o refused
    sed -n 3p attacks.csv >>evades.csv
    imports "01 09 3d 03 $aa ${bb/ 02 / 09 } $cc 02 $dd $bb $second" evades.csv nine.csv --prune
}

test_a_stamp_that_is_damaged_or_parted_from_its_row() {
    start stamped
    sed '2s/.$//' techniques.csv >cut.csv
    refused 'restore it, or empty the cell' cut.csv
    paste -d, <(cut -d, -f1,2 schools.csv | sed '2{h;d};3G') <(cut -d, -f3 schools.csv) >parted.csv
    refused 'another record than its `_row` names' parted.csv
}

test_a_sort_that_leaves_out_the_stamps_is_refused() {
    start stamped
    dojo export base --table techniques --columns weight -o part.csv
    for sheet in schools.csv part.csv; do
        paste -d, <(sed 's/,[^,]*$//; 2{h;d}; 3G' $sheet) <(sed 's/.*,//' $sheet) >parted.csv
        refused 'delete the column `_row`' parted.csv
        sed -i 's/,[^,]*$//' parted.csv
        imports "$(hex_of base)" parted.csv
    done
    # With every row edited too.
    make-sample monster_ref 3 >monsters
    bytewright export monsters --columns level,hp,name -o all.csv
    paste -d, <(sed 's/,[^,]*$//; 2{h;d}; 3G' all.csv | sed -E '2,$s/^([0-9]+),[0-9]+/\1,1/') \
        <(sed 's/.*,//' all.csv) >parted.csv
    run 1 bytewright import parted.csv --base monsters -o result
    expect_in "$err" 'delete the column `_row`'
    paste -d, <(sed 's/,[^,]*$//; 3d' all.csv) <(sed 's/.*,//; $d' all.csv) >shifted.csv
    run 1 bytewright import shifted.csv --base monsters --prune -o result
    expect_in "$err" 'delete the column `_row`'
    sed '2s/^4001/4002/; 3s/^4002/4001/' all.csv >traded.csv
    run 0 bytewright import traded.csv --base monsters -o result
    expect_equal "$(bytewright get result 'monsters[*].type_id')" '[4002, 4001, 4003]'
}

test_conditions_pick_the_rows_and_bound_pruning() {
    start stamped
    local table='schools[id=1].techniques[weight.value>1 and name!=dd].moves'
    dojo export base --table "$table" -o some.csv
    expect_equal "$(cut -d, -f5 some.csv | xargs)" 'kind.value 3 4 5 6 7'
    refused 'only part of the table' some.csv --prune
    head -n 1 some.csv >none.csv
    refused 'only part of the table' none.csv --prune
    sed '2s/,0,0,1,/,0,0,9,/' moves.csv >outside.csv
    refused 'leaves out' outside.csv --table "$table"
    sed -i 3d some.csv
    imports "01 09 3d 03 $aa 6262 02 34 02 0367 0569 $cc 01 $dd $second" some.csv --prune --table "$table"
}

test_a_wrong_table_is_refused() {
    start released
    while IFS='|' read -r table words; do
        refused "$words" moves.csv --prune --table "$table"
    done <<-'END'
	nonsense.moves|no table or field `nonsense`
	schols.moves|did you mean `schools`
	moves.techniques|`moves`
	schools[idd=1].moves|did you mean `id`
	schools[id=9].moves|no item of `schools` matches
	schools[id=1 and].moves|and
	schools[id=1.moves|does not name a table
	schools[id=1]x.moves|does not name a table
	.moves|does not name a table
	END
}

test_bytes_beside_a_string_follow_it() {
    echo '{meta: {id: words, encoding: ASCII}, seq: [{id: words, type: strz, size: 3, repeat: eos}]}' >w.ksy
    bytes 610001 620002 630003 >base
    bytewright export base --schema w.ksy --to csv | sed '2d; 4p' >words.csv
    run 0 bytewright import words.csv --schema w.ksy --base base --prune -o base
    expect_equal "$(hex_of base)" 620002630003630003
}

test_a_sheet_is_edited_and_imported_again() {
    start stamped
    sed -i '4s/,0,3,/,0,32,/' moves.csv
    imports "01 09 3d 03 $aa ${bb/0367/2067} $cc 01 $dd $second" moves.csv
    sed -i '6s/,2,5,/,2,48,/; 5a 1,attacks,1,,64,bb' moves.csv
    imports "01 09 3d 03 $aa 6262 02 34 04 2067 0468 4000 3069 $cc 01 $dd $second" moves.csv
}

test_records_that_no_row_tells_apart_do_not_change_places() {
    bytes "01 09 3d 02 $aa 6161 01 77 00 00" >base
    dojo export base --table techniques --to csv | sed '2s/,0,/,1,/; 3s/,1,aa/,0,aa/' >twins.csv
    refused 'with the same values' twins.csv
    run 0 dojo import twins.csv --base base --prefer sheet -o base
    expect_equal "$(hex_of base)" "01093d026161017700${aa// /}00"
}

test_a_typed_row_does_not_follow_a_stale_index() {
    start stamped
    sed -i '2i 1,attacks,,zz,7' techniques.csv
    dojo import techniques.csv --base base --in-place
    echo 1,attacks,1,,64 >>moves.csv
    refused 'may now lead to another parent' moves.csv
    sed -i '$s/.*/1,attacks,,,64,bb/' moves.csv
    imports "01 09 3d 04 7a7a 07 00 00 $aa ${bb/ 03 / 04 } 4000 $cc 01 $dd $second" moves.csv
}

test_an_array_is_reordered_but_keeps_its_length() {
    make-sample monster_ref 1 >base
    bytewright export base --table mon_loop -o drops.csv
    sed '2s/^4001,0,/4001,1,/' drops.csv >moved.csv
    run 0 bytewright import moved.csv --base base -o moved
    expect_equal "$(bytewright get moved 'monsters[0].mon_loop['{1,0,2}']')" \
        "$(bytewright get base 'monsters[0].mon_loop['{0,1,2}']')"
    sed 2p drops.csv >longer.csv
    run 1 bytewright import longer.csv --base base -o refused
    expect_in "$err" 'always has 60'
    bytewright export base --to csv --columns hp | sed '2s/,[0-9]*,/,1,/' >hp.csv
    sed -i -E '2s/^(4001,0),[0-9]*/\1,77/' drops.csv
    run 0 bytewright import hp.csv drops.csv --base base -o both
    expect_equal "$(bytewright get both 'monsters[0].'{hp,'mon_loop[0].drop_level'} | xargs)" '1 77'
    bytewright export base --to csv | sed '2s/^4001,[0-9]*/4001,1/' >all.csv
    run 1 bytewright import all.csv drops.csv --base base -o refused
    expect_in "$err" 'another sheet changes an array'
}

# With 30-bit digests alone, some of these rows would find a wrong record in the second import.
test_a_long_list_is_not_matched_by_chance() {
    echo '{meta: {id: words, encoding: ASCII}, seq: [{id: words, type: strz, repeat: eos}]}' >w.ksy
    seq -f 'old %g' 90000 | tr '\n' '\0' >base
    bytewright export base --schema w.ksy --to csv | sed 's/,old /,new /' >words.csv
    run 0 bytewright import words.csv --schema w.ksy --base base -o base
    run 0 bytewright import words.csv --schema w.ksy --base base -o again
    seq -f 'new %g' 90000 | tr '\n' '\0' | cmp - again
}

test_a_sheet_finds_its_table_among_like_ones() {
    cat >fight.ksy <<'END'
meta: {id: fight}
seq:
  - {id: hero, type: bag}
  - {id: foe, type: bag}
  - {id: things, type: thing, repeat: eos}
types:
  bag: {seq: [{id: num, type: u1}, {id: items, type: item, repeat: expr, repeat-expr: num}]}
  item: {seq: [{id: kind, type: u1}]}
  thing:
    seq:
      - {id: tag, type: u1}
      - {id: body, type: {switch-on: tag, cases: {1: chest, 2: barrel}}}
  chest: {seq: [{id: num, type: u1}, {id: loot, type: item, repeat: expr, repeat-expr: num}]}
  barrel: {seq: [{id: num, type: u1}, {id: loot, type: item, repeat: expr, repeat-expr: num}]}
END
    dojo() { bytewright "$@" --schema fight.ksy; }
    bytes '0107 0107 010107 020107' >base
    dojo export base --table foe.items --no-bom -o foe.csv
    expect_equal "$(head -n 1 foe.csv)" _index,kind,_row@foe.items
    sed -i 's/,7,/,8,/' foe.csv
    refused 'a sheet of `foe.items`; give that as --table' foe.csv --table items
    imports '0107 0108 010107 020107' foe.csv
    imports '0107 0108 010107 020107' foe.csv --table foe.items
    dojo export base --table barrels.loot -o barrels.csv
    sed -i 's/,7,/,9,/' barrels.csv
    imports '0107 0108 010107 020109' barrels.csv
    run 1 dojo export base --table nonsense --to csv
    expect_in "$err" 'among fight, items, things, loot'
    expect_not_in "$err" 'loot, loot'
}

test_the_output_does_not_replace_the_schema() {
    start stamped && cp "$HERE/dojo.ksy" own.ksy
    run 2 bytewright import moves.csv --base base --schema own.ksy -o own.ksy
    cmp own.ksy "$HERE/dojo.ksy"
}
