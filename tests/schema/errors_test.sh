# Each errors/NAME.ksy must be refused with just the messages in errors/NAME.expected.

test_bad_schemas_give_the_expected_messages() {
    local schema differences
    cd "$HERE/errors"
    for schema in *.ksy; do
        run 1 bytewright-gen --check "$schema"
        differences=$(diff -u "${schema%.ksy}.expected" - <<<"$err") || fail "$differences"
    done
}

test_a_schema_saved_on_windows_gives_the_same_places() {
    { bytes efbbbf && sed 's/$/\r/' "$HERE/errors/misspelt.ksy"; } >misspelt.ksy
    run 1 bytewright-gen --check misspelt.ksy
    expect_equal "$err" "$(<"$HERE/errors/misspelt.expected")"
}

test_text_that_is_not_utf8_is_refused_at_its_place() {
    { printf 'meta: {id: a}\ndoc: caf' && bytes e9 && printf ' noir\n'; } >a.ksy
    run 1 bytewright-gen --check a.ksy
    expect_in "$err" 'a.ksy:2:' 'UTF-8'
}

test_control_characters_do_not_reach_the_terminal() {
    printf 'meta: {id: a}\n"\\e[2J\\u009b": 1\n' >a.ksy
    run 1 bytewright-gen --check a.ksy
    expect_in "$err" '`?[2J?` is not a key'
}

test_a_long_line_is_cut_around_the_caret() {
    printf 'meta: {id: a}\nseq: [{id: b, doc: %s, type: nope}]\n' "$(printf 'x%.0s' {1..5000})" >a.ksy
    run 1 bytewright-gen --check a.ksy
    expect_in "$err" 'a.ksy:2:5028: error: unknown type `nope`' 'x, type: nope}]'
    [ ${#err} -lt 400 ] || fail "the message takes ${#err} characters"
}
