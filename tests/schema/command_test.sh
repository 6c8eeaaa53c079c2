# The generator's command line, and the files that it writes.

make_schemas() {
    mkdir -p library/common
    echo 'meta: {id: point}
seq: [{id: x, type: u1}]' >library/common/point.ksy
    echo 'meta: {id: shape, imports: [/common/point]}
seq: [{id: corner, type: point}]' >shape.ksy
}

test_one_call_writes_a_schema_and_its_imports() {
    make_schemas
    run 0 bytewright-gen -I library -o new/folder --trace shape.ksy
    expect_equal "$out$err" ''
    expect_equal "$(cd new/folder && LC_ALL=C && echo *)" \
        'point.c point.h point_print.c point_trace.c shape.c shape.h shape_print.c shape_trace.c'
}

test_only_changed_files_are_replaced() {
    make_schemas
    bytewright-gen -I library -o out shape.ksy
    touch -d 2001-01-01 out/*
    sed -i 's/corner/centre/' shape.ksy
    bytewright-gen -I library -o out shape.ksy
    expect_equal "$(find out -type f -newermt 2002-01-01 | LC_ALL=C sort | xargs)" 'out/shape.c out/shape.h out/shape_print.c'
}

test_an_error_or_a_check_writes_nothing() {
    make_schemas
    echo 'meta: {id: Bad}' >bad.ksy
    run 1 bytewright-gen -I library -o out shape.ksy bad.ksy
    run 0 bytewright-gen -I library --check shape.ksy
    expect_equal "$(echo *)" 'bad.ksy library shape.ksy'
}

test_a_failed_write_leaves_the_old_file() {
    make_schemas
    mkdir out && echo old | tee out/point.h out/point.c out/point_print.c >/dev/null
    err=$(trap '' XFSZ && ulimit -f 0 && bytewright-gen -o out library/common/point.ksy 2>&1) && fail 'it succeeded'
    expect_in "$err" 'cannot write out/point'
    expect_equal "$(cat out/*)" $'old\nold\nold'
}

test_a_full_output_is_an_error() {
    make_schemas
    run 1 sh -c 'bytewright-gen -I library --expand shape.ksy >/dev/full'
    expect_in "$err" 'cannot write the output'
}

test_make_understands_the_depfile() {
    make_schemas
    mv library 'my #$ library'
    echo '{extends: shape.ksy, meta: {id: variant}}' >variant.ksy
    bytewright-gen -I 'my #$ library' -o out --depfile out/variant.d variant.ksy
    expect_equal "$(head -c 14 out/variant.d)" 'out/variant.c '
    printf 'out/variant.c:\n\t@false\ninclude out/variant.d\n' >Makefile
    for input in variant.ksy shape.ksy 'my #$ library/common/point.ksy'; do
        find . -name '*.ksy' -exec touch -d 2001-01-01 {} + && touch -d 2002-01-01 out/*
        MAKEFLAGS='' run 0 make -q
        touch "$input"
        MAKEFLAGS='' run 1 make -q
    done
}

test_the_depfile_can_name_a_stamp() {
    make_schemas
    bytewright-gen -I library --depfile rules --depfile-target stamp shape.ksy
    expect_equal "$(<rules)" 'stamp: \
  shape.ksy \
  library/common/point.ksy
shape.ksy:
library/common/point.ksy:'
}

test_shipped_schemas_are_on_the_search_path() {
    run 0 bytewright-gen --expand - <<<'{extends: monster_ref.ksy, meta: {id: mine}}'
    expect_in "$out" 'id: mine' 'mon_loop'
}

test_a_copy_stands_in_for_its_original_in_an_import_cycle() {
    mkdir library
    echo 'meta: {id: hen, imports: [egg]}' | tee hen.ksy >library/hen.ksy
    echo 'meta: {id: egg, imports: [hen]}' >library/egg.ksy
    run 0 bytewright-gen -I library -o out hen.ksy
    expect_equal "$(echo out/*.h)" 'out/egg.h out/hen.h'
}

test_an_unreadable_schema_is_an_error() {
    run 1 bytewright-gen missing.ksy
    expect_in "$err" 'cannot read missing.ksy: No such file'
    run 1 bytewright-gen .
    expect_in "$err" 'Is a directory'
}

test_wrong_calls_exit_with_2() {
    local call
    for call in '' '--nonsense a' '--check --expand a' '--expand a b' '--compare a' '--from-c a b' '--root t a' \
        '--from-c a --endian middle' '--from-c a --bit-order le' '-D X a' \
        '--emit pdf a' '--expand -o b a' '--check --depfile b a' '--depfile-target b a' '-I'; do
        run 2 bytewright-gen $call
        expect_in "$err" 'bytewright-gen --help'
    done
}

test_help_and_version() {
    run 0 bytewright-gen --help
    expect_in "$out" 'usage: bytewright-gen' '--compare OLD NEW'
    run 0 bytewright-gen --version
    [[ $out =~ ^bytewright-gen\ [0-9]+\.[0-9]+\.[0-9]+$ ]] || fail "$out"
}

test_the_manual_page_runs() {
    run_page docs/generator.md
}
