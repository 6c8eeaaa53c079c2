# The command line: help, wrong calls and standard streams.
. "$HERE/fixtures.sh"

commands() { bytewright --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'; }

test_version() {
    run 0 bytewright --version
    [[ $out =~ ^bytewright\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
    expect_equal "$(bytewright-gen --version)" "bytewright-gen ${out#* }"
}

test_every_command_has_help() {
    expect_equal "$(commands | xargs)" 'apply check convert diff dump export formats get hex import infer merge repair set'
    for name in $(commands); do
        run 0 bytewright "$name" --help
        expect_in "$out" "usage: bytewright $name" '--schema FILE'
        expect_equal "$(bytewright help "$name")" "$out"
    done
}

test_the_manuals_name_every_option() {
    options() { grep -o -e '--[a-z][a-z-]*' | sort -u; }
    local manual page
    manual=$(sed 's/\\-/-/g' "$ROOT/packaging/bytewright.1") page=$(<"$ROOT/docs/commands.md")
    for name in $(commands); do
        expect_in "$manual" ".B $name" $(bytewright "$name" --help | options)
        expect_in "$page" "\`$name" $(bytewright "$name" --help | options)
    done
    expect_in "$(sed 's/\\-/-/g' "$ROOT/packaging/bytewright-gen.1")" $(bytewright-gen --help | options)
}

wrong_call() {
    run 2 bytewright "${@:2}"
    expect_in "$err" "$1" 'usage: bytewright'
    expect_equal "$out" ''
}

test_wrong_calls() {
    table 898 4001 >a.bmo
    wrong_call 'no command'
    wrong_call 'did you mean `dump`?' dumb a.bmo
    wrong_call 'has to come before `--format`' --format monster_ref dump a.bmo
    wrong_call 'too few' dump
    wrong_call 'unexpected argument `c`' dump a.bmo b c
    wrong_call 'did you mean `--format`?' dump --fromat x a.bmo
    wrong_call 'unknown option `-x`' dump -x a.bmo
    wrong_call '--schema needs a value' dump a.bmo --schema
    wrong_call '--force takes no value' dump a.bmo --force=1
    wrong_call 'given twice' dump a.bmo --format a --format b
    wrong_call 'is empty' dump a.bmo --schema ''
    wrong_call 'not both' dump a.bmo --format monster_ref --schema a.ksy
    wrong_call 'monster_ref_v1_5' dump a.bmo --format monsters
    wrong_call 'NO-SUCH' dump a.bmo --encoding NO-SUCH
    wrong_call 'not `1X`' dump a.bmo --max-memory 1X
    wrong_call 'only once' check - -
}

test_standard_input_and_names_with_a_dash() {
    table 898 4001 >-a.bmo
    run 0 bytewright check -- -a.bmo
    expect_equal "$out" '-a.bmo: ok (monster_ref)'
    expect_equal "$(large_table | bytewright get - 'monsters[4095].type_id')" 4004
}

test_inputs_that_cannot_be_read() {
    run 1 bytewright dump missing
    expect_in "$err" 'cannot read missing: No such file'
    run 1 bytewright dump .
    expect_in "$err" 'Is a directory'
    truncate -s 5G huge
    run 1 bytewright dump huge
    expect_in "$err" 'limit of 4 GiB'
}

test_the_memory_limit() {
    large_table >a.bmo
    run 1 bytewright dump a.bmo --format monster_ref --max-memory 1M
    expect_equal "$out" ''
    expect_in "$err" 'limit of 1048576 bytes'
    run 0 bytewright get a.bmo header.version1 --max-memory 1G
}

test_names_cannot_drive_the_terminal() {
    run 1 bytewright dump $'a\033[2Jb'
    expect_not_in "$err" $'\033'
    table 898 4001 >$'a\033[2Jb'
    run 0 bytewright check $'a\033[2Jb'
    expect_not_in "$out" $'\033'
}

test_formats_lists_what_can_be_opened() {
    run 0 bytewright formats
    expect_in "$out" 'monster_ref ' monster_ref_v1_4 monster_ref_v1_5 oni_file oni_objc '9Dragons'
    expect_not_in "$out" oni_cmbt
}

test_a_file_alone_is_named_with_what_to_do_next() {
    make-sample monster_ref 2 >'my table'
    run 0 bytewright 'my table'
    expect_in "$out" 'my table: monster_ref' "$(wc -c <'my table') bytes"
    grep '^    bytewright' <<<"$out" >steps
    run 0 bash -e steps
    cmp 'my table' edited
    printf junk >'$(junk)'
    run 1 bytewright '$(junk)'
    expect_in "$out" 'hex "FILE" --schema'
}
