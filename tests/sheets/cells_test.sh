# What spreadsheets do to cells: an untouched value survives, and damage never reaches the file.

places() {
    bytewright "$@" --schema "$HERE/places.ksy"
}

start() {
    places import - -o base <<-'END'
	{"places": [{"id": 1, "label": "백호", "north": 37.5665351234, "serial": 123456789012},
	 {"id": 2, "label": "첫 줄\r\n\t둘째 줄 ", "north": 2, "serial": 18446744073709551615},
	 {"id": 3, "label": "007", "north": 1, "serial": 0},
	 {"id": 4, "label": "늑대 왕", "north": 0.5, "serial": 0}]}
	END
    places export base -o sheet.csv
}

# edit SED_SCRIPT STATUS [OPTION...]
edit() {
    sed "$1" sheet.csv >edited.csv
    ! cmp -s sheet.csv edited.csv || fail "'$1' changed nothing"
    rm -f result
    run "$2" places import edited.csv --base base -o result "${@:3}"
}

survives() {
    edit "$1" 0
    expect_in "$out" '4 unchanged'
    cmp base result
}

gives() {
    edit "$1" 0
    expect_equal "$(places get result "$2")" "$3"
}

refused() {
    edit "$1" 1
    expect_in "$err" "$2"
}

test_a_file_has_a_byte_order_mark_and_a_pipe_has_none() {
    start
    expect_equal "$(head -c 5 sheet.csv)" $'\xef\xbb\xbfid'
    places export base --no-bom -o plain.csv
    expect_equal "$(head -c 2 plain.csv)" id
    places export base --to csv | cmp - plain.csv
}

test_line_breaks_tabs_and_spaces_are_legible_and_exact() {
    start
    expect_in "$(<sheet.csv)" $'2,"첫 줄␍\n␉둘째 줄␠",2,'
    survives 's/$/\r/'
    survives 's/␍//'
    gives 's/둘째/셋째\n넷째/' 'places[1].label' '"첫 줄\r\n\t셋째\r\n넷째 줄 "'
    gives 's/␍//; s/␉/␊/' 'places[1].label' '"첫 줄\r\n\n둘째 줄 "'
}

test_pictures_in_the_text_itself_come_back() {
    start
    bytewright set base 'places[0].label=␍␥' --schema "$HERE/places.ksy" --encoding UTF-8 -o other
    places export other --encoding UTF-8 -o other.csv
    expect_in "$(<other.csv)" '1,␥240d␥2425,'
    run 0 places import other.csv --base base --encoding UTF-8 --prefer sheet -o result
    cmp other result
}

test_text_that_was_misread_is_refused() {
    start
    refused 's/백호/諛깊샇/' 'misread as CP949'
    refused 's/백호/諛깊샇 2/' 'misread as CP949'
    refused 's/백호/ë°±í˜¸/' 'misread as CP1252'
    refused 's/늑대 왕/?묐? ??/' 'misread as CP949'
    refused 's/백호/백\xef\xbf\xbd/' 'lost characters'
    refused 's/␍/?/; s/␉둘째 줄␠/?셋째 줄?/' 'in a charset that lacks it'
    gives 's/백호/白虎/' 'places[0].label' '"白虎"'
    gives 's/백호/백호?/' 'places[0].label' '"백호?"'
}

test_a_rounded_number_leaves_the_value() {
    start
    survives 's/37.5665351234/37.56653512/'
    survives "s/'123456789012/1.23457E+11/"
    survives "s/'18446744073709551615/1.84467E+19/"
    survives "s/'18446744073709551615/18446744073709600000/"
    survives "s/'007/7/"
    survives 's/37.5665351234/37.57/; s/",2,/",2.00,/; s/007,1,/007,1.00,/; s/,0.5,/,0.50,/'
    refused 's/37.5665351234/37.6/; s/",2,/",2.0,/; s/007,1,/007,1.5,/' "column's format"
    refused "s/'123456789012/2.23457E+11/" 'has lost digits'
    gives 's/37.5665351234/37.57/' 'places[0].north' 37.57
    gives "s/37.5665351234/'37.56653512/" 'places[0].north' 37.56653512
    gives "s/'123456789012/1e3/" 'places[0].serial' 1000
    gives "s/'007/'7/" 'places[2].label' '"7"'
}

test_a_column_that_is_shown_without_decimals_is_refused() {
    make-sample oni_objc 4 >base
    bytewright set base 'objects[*].position.x=7.25' 'objects[0].position.x=3' --in-place
    bytewright export base --table profiles --columns position.x -o sheet.csv
    sed 's/,7.25,/,7,/' sheet.csv >rounded.csv
    run 1 bytewright import rounded.csv --base base -o result
    expect_in "$err" "rounded.csv:5:2" "column's format"
    for edit in "s/,7.25,/,'7,/" 's/,7.25,/,8,/' '3,4s/,7.25,/,7,/; 5s/,7.25,/,9,/'; do
        sed "$edit" sheet.csv >edited.csv
        run 0 bytewright import edited.csv --base base -o result
        expect_in "$out" '3 updated'
    done
}

test_a_sheet_needs_the_encoding_of_its_export() {
    start
    places set base 'places[*].label=Волк' --encoding CP1251 --in-place
    places export base --encoding CP1251 -o sheet.csv
    refused 's/,0.5,/,0.75,/' 'exported with --encoding CP1251; give that here too'
    edit 's/,0.5,/,0.75,/' 0 --encoding CP1251
    expect_in "$out" '1 updated'
}

test_error_cells_are_refused() {
    start
    for cell in '#SPILL!' Err:502 '########' '#¡VALOR!' '#ÜBERLAUF!' '#NAME?'; do
        refused "s/백호/$cell/" 'formula that failed'
        refused "s/37.5665351234/$cell/" north
        [[ $cell = *[¡Ü]* ]] || gives "s/백호/'$cell/" 'places[0].label' "\"$cell\""
    done
    gives 's/백호/#1 hit!/' 'places[0].label' '"#1 hit!"'
}

test_a_quote_in_a_tab_separated_cell_is_text() {
    start
    printf 'id\tlabel\n1\t5" nail\n2\t"a\tb"\n' >tabs.txt
    run 0 places import tabs.txt --base base -o result
    expect_equal "$(places get result 'places[id<3].label')" '["5\" nail", "a\tb"]'
}

test_a_sheet_in_the_charset_of_the_file() {
    start
    printf 'id,label\n1,청룡\n' | iconv -f UTF-8 -t CP949 >own.csv
    run 1 places import own.csv --base base -o result
    expect_in "$err" '--sheet-encoding CP949'
    run 0 places import own.csv --base base -o result --sheet-encoding CP949
    expect_equal "$(places get result 'places[0].label')" '"청룡"'
    run 1 places import own.csv --base base -o result --sheet-encoding nonsense
    expect_in "$err" 'unknown encoding'
}
