# run_suites FOLDER LEFT_OUT SUITE...: runs shell tests with the programs of FOLDER/bin, and sums up.
run_suites() {
    local suite only
    mkdir -p "$1/results"
    for suite in "${@:3}"; do
        [[ $suite == *"${ONLY-}"* ]] && only= || only=$ONLY
        ONLY=$only BUILD=$1/bin SUITE=$suite LEFT_OUT=$2 SANITIZED='' bash tests/harness/run.sh tests/systems/borrow.sh 2>&1 |
            sed -u "s|tests/systems/borrow.sh|$suite|" >"$1/results/$(tr / - <<<"${suite#tests/}")"
    done
    sh tests/harness/summary.sh "$1"/results/*
}
