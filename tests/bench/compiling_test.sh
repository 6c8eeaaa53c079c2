# What gcc's optimiser makes of generated code. Nothing is timed.
PLAIN_ONLY=1

# A call to a cold function in the wrong place has gcc compile all its callers for size.
test_no_reader_or_writer_is_taken_for_cold() {
    $CC -O2 -S -I"$ROOT/runtime/include" -o out.s "$BUILD/generated/oni_mele.c"
    expect_in "$(cat out.s)" oni_mele_profile__write:
    expect_equal "$(awk '$1 ~ /^\.(text|section)$/ { cold = /unlikely/ }
        cold && /^oni_[a-z_]*__(read|write):/' out.s)" ''
}

test_only_a_vast_function_is_optimised_less() {
    for count in 20 700; do
        {
            echo "meta: {id: wide$count, endian: le}"
            echo 'seq:'
            for i in $(seq $count); do
                printf '  - {id: len_%d, type: u2}\n  - {id: data_%d, size: len_%d}\n' "$i" "$i" "$i"
            done
        } > wide.ksy
        run 0 bytewright-gen -o . wide.ksy
    done
    expect_not_in "$(cat wide20.c)" BW_VAST
    expect_in "$(cat wide700.c)" 'BW_VAST bool wide700__write('
    $CC -O2 -Wall -Wextra -Werror -fsyntax-only -I"$ROOT/runtime/include" wide700.c
}
