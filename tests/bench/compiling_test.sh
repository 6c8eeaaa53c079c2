# What gcc's optimiser makes of generated code. Nothing is timed.
PLAIN_ONLY=1

# A call to a cold function in the wrong place has gcc compile all its callers for size.
test_no_reader_or_writer_is_taken_for_cold() {
    $CC -O2 -S -I"$ROOT/runtime/include" -o out.s "$BUILD/generated/oni_mele.c"
    expect_in "$(cat out.s)" oni_mele_profile__write:
    expect_equal "$(awk '$1 ~ /^\.(text|section)$/ { cold = /unlikely/ }
        cold && /^oni_[a-z_]*__(read|write):/' out.s)" ''
}
