# The libraries and generated code keep no state of their own, and never end or leave the caller.
PLAIN_ONLY=1

libraries=("$BUILD"/{libbytewright.a,libbytewright-text.a,generated/formats.a})

test_nothing_is_writable() {
    run 0 objdump -t "${libraries[@]}"
    expect_in "$out" bw_arena_alloc
    # gcov's counters are the one exception.
    expect_equal "$(grep -E ' O \.t?(data|bss)' <<<"$out" | grep -v 'rel\.ro\|gcov' || true)" ''
}

test_nothing_exits_jumps_or_uses_hidden_state() {
    run 0 nm -u "${libraries[@]}"
    expect_equal "$(grep -Ew '_?exit|abort|__assert_fail|strtok|rand|setlocale|getenv|stdout|stderr' <<<"$out" || true)" ''
}
