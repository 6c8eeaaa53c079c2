# A sized switch always takes bytes, so that an export outlives a case that gains a type.

# schema NAME SELECTOR CASES
schema() {
    cat > "$1.ksy" <<END
meta: {id: $1, endian: le, encoding: UTF-8}
seq:
  - {id: width, type: u1}
  - {id: chunks, type: chunk, repeat: eos}
types:
  chunk:
    seq:
      - {id: tag, type: u1}
      - {id: len, type: u1}
      - {id: body, size: len, type: {switch-on: $2, cases: {0: blank, $3}}}
  blank: {}
  row:
    seq:
      - {id: mark, contents: [0xaa]}
      - {id: cells, type: u1, repeat: expr, repeat-expr: _root.width}
END
}

setup() {
    printf '\002\001\003\252\005\006\001\004\252\007\010\011' > rows.bin
    schema old "${1:-tag}" ''
    schema new "${1:-tag}" "${2:-1: row}"
}

expect_old_exports_import() {
    for syntax in json yaml; do
        bytewright export rows.bin --schema old.ksy --to $syntax > old.$syntax
        expect_in "$(cat old.$syntax)" '"0xaa0506"'
        run 0 bytewright import old.$syntax --schema new.ksy -o $syntax.bin
        cmp rows.bin $syntax.bin
    done
}

test_hex_imports_after_its_case_gets_a_type() {
    setup
    expect_old_exports_import
}

test_hex_imports_after_the_default_gets_a_type() {
    setup tag '_: row'
    expect_old_exports_import
}

test_hex_imports_when_the_text_names_the_case() {
    setup '_root.width - 1'
    expect_old_exports_import
    expect_in "$(cat old.yaml)" '_body_case: raw'
    setup '_root.width - 1' '_: row'
    expect_old_exports_import
}

test_a_string_or_number_in_hex_stays_what_it_is() {
    setup tag '1: str, 2: u2'
    printf '\000\001\0040x41\002\002\064\022' > text.bin
    echo '{"chunks": [{"tag": 1, "body": "0x41"}, {"tag": 2, "_len": 2, "body": "0x1234"}]}' > text.json
    run 0 bytewright import text.json --schema new.ksy -o back.bin
    expect_in "$err" 'is read as the value of a `str`'
    cmp text.bin back.bin
    expect_in "$(bytewright export text.bin --schema new.ksy --to yaml)" 'body: "0x41"'
    sed 's/"0x41"/{"_bytes": "0x30783431"}/' text.json > bytes.json
    bytewright import bytes.json --schema new.ksy -o again.bin
    cmp text.bin again.bin
}

test_bytes_that_are_not_of_the_type_are_refused_at_their_place() {
    setup
    bytewright export rows.bin --schema old.ksy --to yaml | sed s/0xaa07/0xbb07/ > bad.yaml
    run 1 bytewright import bad.yaml --schema new.ksy -o out.bin
    expect_in "$err" 'bad.yaml:8:11: error: chunks[1].body.mark'
    run 1 bytewright set rows.bin --schema new.ksy 'chunks[0].body=0xaa01' -o out.bin
    expect_in "$err" 'chunks[0].body.cells'
    [ ! -e out.bin ]
}

test_set_parses_bytes_as_the_case() {
    setup
    bytewright set rows.bin --schema new.ksy 'chunks[0].body=0xaa0102ff' -o out.bin
    printf '\002\001\004\252\001\002\377\001\004\252\007\010\011' | cmp - out.bin
    printf '\002\011\001\000' > other.bin
    bytewright set other.bin --schema new.ksy 'chunks[0].tag=1' 'chunks[0].body="0xaa0304"' -o out.bin
    printf '\002\001\003\252\003\004' | cmp - out.bin
}

test_a_new_selector_alone_does_not_reinterpret_the_bytes() {
    setup
    printf '\002\011\003\252\001\002' > other.bin
    run 1 bytewright set other.bin --schema new.ksy 'chunks[0].tag=1' -o out.bin
    expect_in "$err" 'does not hold the type that `tag` calls for'
}
