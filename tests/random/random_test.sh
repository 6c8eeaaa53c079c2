# A few random schemas. `make random` checks many.

check_seeds() {
    JOBS=1 run 0 bash "$HERE/run.sh" seeds "$1" "$2"
    expect_in "$out" "$2 schemas passed"
    expect_not_in "$out" ': 0 '
}

# The plain run has the compilers' warnings at -O2 as its job, and with tcc the most seeds.
test_random_schemas() {
    if [ -n "$SANITIZED" ]; then
        check_seeds 1 4
    else
        COMPILERS="$CC $(command -v clang || :)" CFLAGS=-O0 check_seeds 1 2
        CC=tcc CFLAGS= check_seeds 3 30
        expect_not_in "$out" 'with 0 items'
    fi
}

test_a_seed_always_gives_the_same_schema() {
    mkdir first again other
    random-schema 7 first && random-schema 7 again && random-schema 8 other
    run 0 diff -r first again
    run 1 diff -r first other
}
