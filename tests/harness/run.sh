#!/usr/bin/env bash
# run.sh SUITE: runs a Check program or a file of shell tests, and prints `ok NAME` or
# `FAILED NAME` for each test. Any other line explains a failure.
export ROOT=$PWD LC_ALL=C.UTF-8 PATH=$BUILD:$PATH
export ASAN_OPTIONS=exitcode=99:allocator_may_return_null=1 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
unset MAKEFLAGS MFLAGS MAKELEVEL SUITES NO_COLOR BYTEWRIGHT_PATH
suite=$1

scratch=$(mktemp -d) || exit
trap 'chmod -R u+rwx "$scratch"; rm -rf "$scratch"' EXIT
export TMPDIR=$scratch XDG_CACHE_HOME=$scratch/cache XDG_CONFIG_HOME=$scratch/config

run_program() {
    "$suite" 2>&1 </dev/null |
        sed -E -e '/^(Running suite|[0-9]+%: Checks)/d' \
            -e 's/^([^:]*):[0-9]+:P:all:([^:]*:[0-9]+):.*/ok \1 \2/' \
            -e 's/^([^:]*:[0-9]+):[FE]:all:/FAILED \1 /'
    [ "${PIPESTATUS[0]}" = 0 ] || echo "FAILED $suite stopped early"
}

run_function() {
    mkdir "$scratch/$1"
    (
        cd "$scratch/$1" || exit
        set -eEu
        trap 'echo "${BASH_SOURCE[0]#"$ROOT/"}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
        "$1"
    ) >"$scratch/log" 2>&1 </dev/null
    # Testing the subshell with `if` would turn off `set -e` inside it.
    if [ $? = 0 ]; then
        echo "ok $suite $1"
    else
        echo "FAILED $suite $1"
        sed 's/^/    /' "$scratch/log"
    fi
}

run_script() {
    HERE=$ROOT/${suite%/*}
    . tests/harness/expect.sh
    . tests/harness/page.sh
    . "$ROOT/$suite" || echo "FAILED $suite cannot be loaded"
    [ -z "$SANITIZED" ] || [ -z "${PLAIN_ONLY-}" ] || return 0
    for name in $(compgen -A function test_); do
        case "$suite $name" in *"${ONLY-}"*) run_function "$name" ;; esac
    done
}

case $suite in
*.sh) run_script ;;
*) run_program ;;
esac
exit 0
