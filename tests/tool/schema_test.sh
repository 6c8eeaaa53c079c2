# --schema and its cache.
. "$HERE/fixtures.sh"

# A schema whose one field has its type from an import, and a file for it.
start() {
    export XDG_CACHE_HOME=$PWD/cache
    mkdir library
    printf 'meta: {id: outer, imports: [inner]}\nseq: [{id: part, type: inner}]\n' >outer.ksy
    inner u2le >library/inner.ksy
    bytes 0102 >a
}

inner() { printf 'meta: {id: inner}\nseq: [{id: value, type: %s}]\n' "$1"; }
value() { bytewright get a part.value --schema outer.ksy -I library; }
without_compiler() { CC=/no/such/cc "$@"; }

test_the_cache_is_keyed_on_content() {
    start
    expect_equal "$(value)" 513
    expect_equal "$(without_compiler value)" 513
    expect_equal "$(stat -c %a cache/bytewright cache/bytewright/* | xargs)" '700 700'

    cp -p library/inner.ksy original
    inner u2be >library/inner.ksy && touch -r original library/inner.ksy
    expect_equal "$(value)" 258
    cp original inner.ksy # beside the schema, it hides the one on the -I path
    expect_equal "$(without_compiler value)" 513
}

test_a_damaged_entry_is_rebuilt_and_old_ones_go() {
    start && run 0 value
    truncate -s 1000 cache/bytewright/*.so
    touch -d '60 days ago' cache/bytewright/{0123456789abcdef.so,notes.txt}
    expect_equal "$(value)" 513
    [ ! -e cache/bytewright/0123456789abcdef.so ]
    [ -e cache/bytewright/notes.txt ]
}

test_parallel_runs() {
    start
    for i in 1 2 3 4; do value >out$i 2>&1 & done
    wait
    expect_equal "$(cat out? | xargs)" '513 513 513 513'
    expect_equal "$(ls cache/bytewright | wc -l)" 1
}

test_a_child_that_the_shell_left_is_not_taken_for_the_compiler() {
    start
    expect_equal "$(bash -c 'false & exec bytewright get a part.value --schema outer.ksy -I library')" 513
}

test_a_cache_that_others_can_write_is_not_used() {
    start && run 0 value
    chmod 777 cache/bytewright
    run 1 without_compiler value
    expect_in "$err" 'not using the cache'
    run 0 value
    expect_equal "$out" 513
}

test_no_cache_folder_is_needed() {
    start && mkdir scratch
    unset XDG_CACHE_HOME
    expect_equal "$(HOME='' TMPDIR=$PWD/scratch value)" 513
    expect_equal "$(ls scratch)" ''
}

test_compiler_trouble_is_explained() {
    start
    run 1 without_compiler value
    expect_in "$err" 'needs a C compiler' /no/such/cc
    CC=false run 1 value
    expect_in "$err" 'compiler `false` failed'
    expect_equal "$(ls cache/bytewright)" ''
}

test_paths_reach_no_shell() {
    start
    local odd='a b;$(touch made) "c'\'
    mkdir "$odd" && cp outer.ksy library/inner.ksy "$odd"
    expect_equal "$(XDG_CACHE_HOME=$PWD/$odd bytewright get - part.value --schema "$odd/outer.ksy" <a)" 513
    [ ! -e made ]
}

test_schemas_that_cannot_be_used() {
    start
    run 1 bytewright dump a --schema outer.ksy
    expect_in "$err" 'outer.ksy:1:29: error: cannot find inner.ksy'
    printf 'meta: {id: part}\nparams: [{id: n, type: u1}]\nseq: [{id: x, size: n}]\n' >part.ksy
    run 1 bytewright dump a --schema part.ksy
    expect_in "$err" 'takes parameters'
    printf 'meta: {id: open, ks-opaque-types: true}\nseq: [{id: x, type: theirs}]\n' >open.ksy
    run 1 bytewright dump a --schema open.ksy
    expect_in "$err" 'opaque type' theirs
}

test_zlib_is_there() {
    printf 'meta: {id: packed}\nseq: [{id: text, size-eos: true, process: zlib}]\n' >packed.ksy
    bytes 789c 4b4c4a0600 024d0127 >a
    expect_equal "$(bytewright get a text --schema packed.ksy)" '"0x616263"'
}

test_an_overlay_may_keep_a_built_in_id() {
    printf '%s\n' 'extends: monster_ref.ksy' 'meta: {id: monster_ref}' \
        'edits: [{after: monster.level, insert: {id: shield, type: u2}}]' >mine.ksy
    table 900 4001 4002 >a && poke a $((104 + 900 + 4)) 2a
    expect_equal "$(bytewright get a 'monsters[*].shield' --schema mine.ksy)" '[0, 42]'
    table 898 4001 4002 >b
    run 1 bytewright check b --schema mine.ksy
    expect_in "$err" 'it fits the format monster_ref'
}
