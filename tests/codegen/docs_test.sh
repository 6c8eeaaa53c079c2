# The examples in the README and on the page of the C API.
PLAIN_ONLY=1

test_the_c_api_page() {
    run_page docs/c-api.md
}

test_the_readme_example() {
    block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$ROOT/README.md" | grep -v '^```'; }
    block yaml >scores.ksy
    block c >main.c
    bytewright-gen scores.ksy
    $CC -I"$ROOT/runtime/include" main.c scores.c scores_print.c "$BUILD/libbytewright.a" -o main
    run 0 ./main
    expect_in "$out" 'len_name: 6'
    expect_in "$out" 'points:   9000'
}
