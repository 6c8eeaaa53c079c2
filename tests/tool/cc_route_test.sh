# The tool as it is built without libtcc: all that schema_test.sh asks, and the cache.
. "$HERE/schema_test.sh"
PLAIN_ONLY=1

unset -f $(compgen -A function test_in_memory)
bytewright() { bytewright-cc "$@"; }
without_compiler() { CC=/no/such/cc "$@"; }

test_the_cache_is_keyed_on_content() {
    nested_schemas
    expect_equal "$(nested_value)" 513
    expect_equal "$(without_compiler nested_value)" 513
    expect_equal "$(stat -c %a cache/bytewright cache/bytewright/* | xargs)" '700 700'

    cp -p library/inner.ksy original
    inner_schema u2be >library/inner.ksy && touch -r original library/inner.ksy
    expect_equal "$(nested_value)" 258
    cp original inner.ksy # beside the schema, it hides the one on the -I path
    expect_equal "$(without_compiler nested_value)" 513
}

test_a_damaged_entry_is_rebuilt_and_old_ones_go() {
    nested_schemas && run 0 nested_value
    truncate -s 1000 cache/bytewright/*.so
    touch -d '60 days ago' cache/bytewright/{0123456789abcdef.so,notes.txt}
    expect_equal "$(nested_value)" 513
    [ ! -e cache/bytewright/0123456789abcdef.so ]
    [ -e cache/bytewright/notes.txt ]
}

test_parallel_runs() {
    nested_schemas
    for i in 1 2 3 4; do nested_value >out$i 2>&1 & done
    wait
    expect_equal "$(cat out? | xargs)" '513 513 513 513'
    expect_equal "$(ls cache/bytewright | wc -l)" 1
}

test_a_child_that_the_shell_left_is_not_taken_for_the_compiler() {
    nested_schemas
    expect_equal "$(bash -c 'false & exec bytewright-cc get a part.value --schema outer.ksy -I library')" 513
}

test_a_cache_that_others_can_write_is_not_used() {
    nested_schemas && run 0 nested_value
    chmod 777 cache/bytewright
    run 1 without_compiler nested_value
    expect_in "$err" 'not using the cache'
    run 0 nested_value
    expect_equal "$out" 513
}

test_no_cache_folder_is_needed() {
    nested_schemas && mkdir scratch
    unset XDG_CACHE_HOME
    expect_equal "$(HOME='' TMPDIR=$PWD/scratch nested_value)" 513
    expect_equal "$(ls scratch)" ''
}

test_compiler_trouble_is_explained() {
    nested_schemas
    run 1 without_compiler nested_value
    expect_in "$err" 'needs a C compiler' /no/such/cc
    CC=false run 1 nested_value
    expect_in "$err" 'compiler `false` failed'
    expect_equal "$(ls cache/bytewright)" ''
}

test_paths_reach_no_shell() {
    nested_schemas
    local odd='a b;$(touch made) "c'\'
    mkdir "$odd" && cp outer.ksy library/inner.ksy "$odd"
    expect_equal "$(XDG_CACHE_HOME=$PWD/$odd bytewright get - part.value --schema "$odd/outer.ksy" <a)" 513
    [ ! -e made ]
}

test_an_entry_that_is_damaged_inside_is_rebuilt() {
    nested_schemas && run 0 nested_value
    local entry=(cache/bytewright/*.so)
    zeros 4096 | dd of="$entry" bs=4096 seek=1 conv=notrunc status=none
    expect_equal "$(nested_value)" 513
    expect_equal "$(without_compiler nested_value)" 513
}

test_a_wrong_compiler_leaves_nothing_behind() {
    nested_schemas
    printf '#!/bin/sh\nwhile [ "$1" != -o ]; do shift; done\necho junk >"$2"\n' >wrong && chmod +x wrong
    CC=./wrong run 1 nested_value
    expect_in "$err" 'cannot load the compiled schema'
    expect_equal "$(ls cache/bytewright)" ''
    expect_equal "$(nested_value)" 513
}
