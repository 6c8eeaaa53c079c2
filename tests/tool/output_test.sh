# A file is replaced whole or not at all, whatever goes wrong.
. "$HERE/fixtures.sh"

edit() { bytewright set "$1" 'monsters[0].level=9' "${@:2}"; }

start() {
    table 898 4001 4002 >a
    cp a edited && poke edited 106 09
    printf old >target
}

expect_untouched() {
    expect_equal "$(<target)" old
    expect_equal "$(find . -name '.bytewright*')" ''
}

test_the_mode_is_kept_or_follows_the_umask() {
    start && chmod 604 target
    run 0 edit a -o target
    cmp target edited
    (umask 027 && run 0 edit a -o new)
    expect_equal "$(stat -c %a target new | xargs)" '604 640'
}

test_the_old_file_is_replaced_not_rewritten() {
    start && ln target witness
    run 0 edit a -o target
    expect_equal "$(<witness)" old
}

test_symbolic_links_are_followed() {
    start && mkdir links
    ln -s ../target links/first && ln -s first links/second && ln -s ../new links/dangling
    run 0 edit a -o links/second
    run 0 edit a -o links/dangling
    [ -L links/first ] && [ -L links/second ] && [ -L links/dangling ] || fail 'a link was replaced'
    cmp target edited
    cmp new edited
    ln -s loop loop
    run 1 edit a -o loop
    expect_in "$err" 'cannot write loop'
}

test_pipes_and_streams_are_written_directly() {
    start && mkfifo pipe
    cat pipe >received &
    run 0 edit a -o pipe
    wait
    [ -p pipe ]
    cmp received edited
    edit - -o - <a | cmp - edited
    edit a -o /dev/stdout >>target
    { printf old && cat edited; } | cmp - target
    run 0 edit a -o /dev/null
    [ -c /dev/null ]
}

test_binary_is_kept_off_a_terminal() {
    start
    run 1 on_terminal "bytewright set a 'monsters[0].level=9' -o -"
    expect_in "$out" 'garble the terminal'
    expect_not_in "$out" EOD
}

test_a_refused_value_writes_nothing() {
    start
    run 1 bytewright set a 'monsters[0].level=70000' -o target
    expect_untouched
}

test_a_full_device() {
    start
    run 1 edit a -o /dev/full
    expect_in "$err" 'No space left'
    for call in 'dump a' 'hex a' 'check a' 'export a --to json' 'get a header' formats --help; do
        run 1 bash -c "bytewright $call >/dev/full"
        expect_equal "$err" 'bytewright: error: cannot write standard output: No space left on device'
    done
}

# with_fault FAULT COMMAND...: runs it with data/fault.c in the place of fsync.
with_fault() {
    $CC -shared -fPIC -o "$TMPDIR/fault.so" "$HERE/data/fault.c"
    ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=$TMPDIR/fault.so FAULT=$1 "${@:2}"
}

test_a_disk_that_fills_up() {
    start
    run 1 with_fault full edit a -o target
    expect_in "$err" 'cannot write target: No space left'
    expect_untouched
}

test_a_kill_during_the_write() {
    start
    run 143 with_fault terminate edit a -o target
    expect_untouched
    run 137 with_fault kill edit a -o target
    expect_equal "$(<target)" old
}

test_a_file_size_limit() {
    start
    for call in 'set a monsters[0].level=9' 'export a --to json' 'export a --to csv'; do
        run 1 bash -c "set -f; ulimit -f 1; bytewright $call -o target"
        expect_in "$err" 'cannot write target: File too large'
        expect_untouched
    done
}

test_a_folder_that_is_read_only_or_missing() {
    start && chmod 555 .
    run 1 unprivileged bytewright set a 'monsters[0].level=9' -o target
    expect_in "$err" 'cannot write target: Permission denied'
    expect_untouched
    run 1 edit a -o missing/target
    expect_in "$err" 'cannot write missing/target: No such file'
}

test_a_closed_pipe() {
    large_table >a
    cp a b && bytewright set b 'monsters[*].level=9' --in-place
    for call in 'dump a' 'hex a' 'export a --to '{json,yaml,csv} 'get a monsters' 'diff a b' \
        'diff --textconv a' 'set a header.version1=2 -o -' 'check a --strict'; do
        run 1 bash -o pipefail -c "bytewright $call | head -c 1"
        expect_equal "$call: $err" "$call: "
    done
}

test_slow_work_shows_progress_on_a_terminal_only() {
    start
    expect_not_in "$(on_terminal 'bytewright check a')" reading
    { sleep 1.5 && cat a; } | bytewright check - >/dev/null 2>errors &
    mkfifo slow
    { until grep -qs 'reading slow, ' shown; do sleep 0.1; done && cat a; } >slow &
    on_terminal 'timeout --foreground 60 bytewright check slow' >shown || echo 'reading slow, ' >>shown
    wait
    expect_in "$(<shown)" $' s\r\033[Kslow: ok'
    expect_equal "$(<errors)" ''
}
