# The benchmark's hand-written code has to do the same work as the generated code. Nothing is timed.

# The last count takes the runtime's paths for long lists and for outputs of several huge pages.
test_baselines_read_the_same_values_and_write_the_same_bytes() {
    for format in monster_ref oni_objc; do
        for count in 0 1 70 5000; do
            make-sample $format $count > sample.bin
            run 0 "$BUILD/bench/time_binary" verify $format sample.bin
        done
    done
}

test_baselines_check_their_bounds() {
    for format in monster_ref oni_objc; do
        make-sample $format 3 | head -c -5 > cut.bin
        run 1 "$BUILD/bench/time_binary" hand-read $format cut.bin
        expect_in "$err" 'hand-read failed'
    done
}

# The baseline drops what follows the terminator, and generated code keeps it.
test_a_difference_is_noticed() {
    { make-sample monster_ref 3 && echo more; } > longer.bin
    run 0 "$BUILD/bench/time_binary" hand-read-once monster_ref longer.bin
    run 1 "$BUILD/bench/time_binary" verify monster_ref longer.bin
}
