# The libraries and generated code keep no state of their own, and never end or leave the caller.
PLAIN_ONLY=1

libraries=("$BUILD"/{libbytewright.a,libbytewright-text.a,generated/formats.a})
generator=$BUILD/libgenerator.a

test_nothing_is_writable() {
    run 0 objdump -t "${libraries[@]}" "$generator"
    expect_in "$out" bw_arena_alloc
    # gcov's counters are the one exception.
    expect_equal "$(grep -E ' O \.t?(data|bss)' <<<"$out" | grep -v 'rel\.ro\|gcov' || true)" ''
}

test_nothing_exits_jumps_or_uses_hidden_state() {
    run 0 nm -u "${libraries[@]}" "$generator"
    expect_equal "$(grep -Ew '_?exit|abort|__assert_fail|strtok|rand|setlocale|getenv|stdout|stderr' <<<"$out" || true)" ''
}

test_the_generator_opens_no_file() {
    run 0 nm -u "$generator"
    expect_in "$out" yaml_parser_parse
    expect_equal "$(grep -Ew 'f?open(64)?|l?stat(64)?|readlink|realpath|os_[a-z_]+' <<<"$out" || true)" ''
}
