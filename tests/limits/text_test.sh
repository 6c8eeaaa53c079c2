# JSON, YAML, sheets and paths that ask for endless work.
. "$HERE/caps.sh"

not_imported() { refused "$1" bytewright import "$2" "${@:3}" -o written; }

test_deep_json_and_yaml() {
    local text
    for text in deep.json deep.yaml; do
        { printf '{"case": 7, "it": ' && repeated 100000 '{"more": 1, "next": '; } >$text
        not_imported 'nest more than 1024 deep' $text "${schema[@]}"
        { printf '{"case": 7, "it": ' && repeated 300 '{"more": 1, "next": ' &&
            printf '{"more": 0}' && repeated 301 '}'; } >$text
        not_imported 'deeper than the limit of 256' $text "${schema[@]}"
    done
    # A value that comes before its selector is held back unread.
    { echo 'it:' && repeated 1000000 '- '; } >block.yaml
    not_imported 'block.yaml:2:2047: error: objects and lists nest more' block.yaml "${schema[@]}"
}

test_alias_bombs() {
    { printf 'it:\n- &a0 [x]\n' && numbered 60 '- &a# [*a@, *a@]'; } >doubling.yaml
    not_imported 'aliases expand past the limit' doubling.yaml "${schema[@]}"
    { printf 'case: 4\nit: {rows: [&row {cells: [&cell {}' && repeated 30000 ', *cell' && echo ']}' &&
        repeated 30000 ', *row' && echo ']}'; } >square.yaml
    not_imported 'aliases expand past the limit' square.yaml "${schema[@]}"
}

test_a_long_token() {
    { printf '{"case": ' && repeated 2000000 1 && echo '}'; } >number.json
    not_imported '111... is outside the range 0 to 255' number.json "${schema[@]}"
}

test_sheets() {
    make-sample monster_ref 2 >base
    { printf 'type_id,name\n4001,"' && repeated 1000000 'a\n'; } >open.csv
    not_imported 'open.csv:2:2: error: this cell' open.csv --base base
    printf 'type_id,mon_loop[4000000000].item_rate\n4001,1\n' >index.csv
    not_imported 'has no column' index.csv --base base
    repeated 1000000 'a\n' >titles.csv
    not_imported 'no row of headings' titles.csv --base base
}

test_paths_and_assignments() {
    bytes 09 00 >a
    refused 'at most 256 fields' bytewright get a "it$(repeated 20000 .next)" "${schema[@]}"
    bytes 07 00 >a
    refused 'nest more than 1024 deep' bytewright set a "it=$(repeated 5000 '{"more":1,"next":')" \
        -o written "${schema[@]}"
}
