# Lengths that text shows, because their type is also plain data, and that the writer corrects.

write_notes() {
    cat >notes.ksy <<'SCHEMA'
meta: {id: notes, endian: le, encoding: ASCII}
seq:
  - {id: spot, type: pair}
  - {id: notes, type: note, repeat: eos}
types:
  pair:
    seq:
      - {id: n, type: u1}
  note:
    seq:
      - {id: room, type: pair}
      - {id: words, type: str, size: room.n}
SCHEMA
    bytes 09 02 6869 01 78 >notes.bin
    run 0 bytewright export notes.bin --schema notes.ksy -o notes.yaml
}

# import_edited STATUS SED_SCRIPT
import_edited() {
    sed "$2" notes.yaml >edited.yaml
    run "$1" bytewright import edited.yaml --schema notes.ksy -o out.bin
}

test_an_untouched_length_follows_its_data() {
    write_notes
    import_edited 0 's/"hi"/"hey"/'
    expect_equal "$(hex_of out.bin)" 09036865790178
}

test_a_changed_length_is_kept_or_refused() {
    write_notes
    import_edited 1 's/"n": 2/"n": 3/'
    expect_in "$err" 'edited.yaml:5:' 'notes[0].room.n: 3 would not be kept' 'make this 2' 'delete `seal`'
    [ ! -e out.bin ]
    import_edited 0 's/"n": 2/"n": 3/; s/"hi"/"hey"/; s/"n": 9/"n": 8/'
    expect_equal "$(hex_of out.bin)" 08036865790178
}

test_text_without_a_seal_is_corrected_with_a_note() {
    write_notes
    import_edited 0 's/, seal: "[0-9a-f]*"//; s/"hi"/"hey"/'
    expect_in "$err" 'notes[0].room.n' 'corrected'
    expect_equal "$(hex_of out.bin)" 09036865790178
}

test_a_sheet_cannot_change_a_length_alone() {
    write_notes
    printf '_index,room.n,words\n0,2,hey\n1,5,x\n' >notes.csv
    run 1 bytewright import notes.csv --schema notes.ksy --base notes.bin -o out.bin
    expect_in "$err" 'notes.csv:3:2' 'notes[1].room.n: 5 would not be kept' 'make this 1'
    printf '_index,room.n,words\n0,2,hey\n1,2,xy\n' >notes.csv
    run 0 bytewright import notes.csv --schema notes.ksy --base notes.bin -o out.bin
    expect_equal "$(hex_of out.bin)" 0903686579027879
}

test_a_table_of_sizes_is_not_changed_in_silence() {
    cat >grid.ksy <<'SCHEMA'
meta: {id: grid, endian: le}
seq:
  - {id: h, type: u1}
  - {id: sizes, type: u1, repeat: expr, repeat-expr: h}
  - {id: rows, size: 'sizes[_index]', repeat: expr, repeat-expr: h}
SCHEMA
    bytes 02 01 02 aa bbcc >grid.bin
    printf '_index,sizes\n0,1\n1,3\n' >sizes.csv
    run 1 bytewright import sizes.csv --schema grid.ksy --base grid.bin --table sizes -o out.bin
    expect_in "$err" 'sizes.csv:3:2'
    printf '_index,sizes\n0,1\n1,2\n' >sizes.csv
    run 0 bytewright import sizes.csv --schema grid.ksy --base grid.bin --table sizes -o out.bin
    echo '{"_text": {"version": 1}, "sizes": [1, 2], "rows": ["0xaa", "0xbbcc"]}' >grid.json
    run 0 bytewright import grid.json --schema grid.ksy -o out.bin
    expect_in "$err" '`sizes` follows from other fields'
    cmp grid.bin out.bin
    run 0 bytewright export grid.bin --schema grid.ksy --to json
    expect_not_in "$out" sizes
}

test_a_sheet_shows_an_array_of_sizes_and_cannot_change_it() {
    cat >pairs.ksy <<'SCHEMA'
meta: {id: pairs, endian: le, encoding: ASCII}
seq:
  - {id: pairs, type: pair, repeat: eos}
types:
  pair:
    seq:
      - {id: sizes, type: u1, repeat: expr, repeat-expr: 2}
      - {id: words, type: str, size: 'sizes[_index]', repeat: expr, repeat-expr: 2}
SCHEMA
    bytes 01 01 61 62 >pairs.bin
    printf '_index,sizes[0],sizes[1],words[0],words[1]\n0,1,1,abc,b\n,1,1,x,yz\n' >pairs.csv
    run 0 bytewright import pairs.csv --schema pairs.ksy --base pairs.bin -o out.bin
    expect_equal "$(hex_of out.bin)" 030161626362010278797a
    printf '_index,sizes[0],words[0]\n0,2,a\n' >pairs.csv
    run 1 bytewright import pairs.csv --schema pairs.ksy --base pairs.bin -o out.bin
    expect_in "$err" 'pairs.csv:2:2' '`sizes` is computed by the writer'
}
