# A few random schemas. `make random` checks many.

check_seeds() {
    local seed
    for seed; do
        run 0 bash "$HERE/seed.sh" "$seed" "$seed"
        expect_in "$out" '12 files'
        expect_not_in "$out" ' 0 of '
    done
}

# The plain run has the compilers' warnings at -O2 as its job, and the sanitized one more seeds.
test_random_schemas() {
    if [ -n "$SANITIZED" ]; then
        check_seeds 3 4 5 6 7 8
    else
        COMPILERS="$CC $(command -v clang || :)" CFLAGS=-O0 check_seeds 1 2
    fi
}

test_a_seed_always_gives_the_same_schema() {
    mkdir first again other
    random-schema 7 first && random-schema 7 again && random-schema 8 other
    run 0 diff -r first again
    run 1 diff -r first other
}
