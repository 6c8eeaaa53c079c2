# What shell tests assert with.

# Ends the test, naming the line of the test file that led here.
fail() {
    local frame=1
    while [[ ${BASH_SOURCE[frame]} == *tests/harness/* ]]; do frame=$((frame + 1)); done
    printf '%s:%s: %s\n' "${BASH_SOURCE[frame]#"$ROOT/"}" "${BASH_LINENO[frame - 1]}" "$*" >&2
    exit 1
}

# run STATUS COMMAND...: requires that exit status, and keeps the output in $out and $err.
run() {
    local wanted=$1 status=0
    shift
    "$@" >"$TMPDIR/run.out" 2>"$TMPDIR/run.err" || status=$?
    out=$(tr -d '\0' <"$TMPDIR/run.out") err=$(<"$TMPDIR/run.err")
    [ "$status" = "$wanted" ] || fail "'$*' exited with $status, not $wanted"$'\n'"$out"$'\n'"$err"
}

# expect_equal ACTUAL WANTED
expect_equal() {
    [ "$1" = "$2" ] || fail $'got:\n'"$1"$'\nwanted:\n'"$2"
}

# expect_in TEXT PART...: each part occurs in the text.
expect_in() {
    local part
    for part in "${@:2}"; do
        [[ $1 == *"$part"* ]] || fail "no '$part' in:"$'\n'"$1"
    done
}

# expect_not_in TEXT PART...: no part occurs in the text.
expect_not_in() {
    local part
    for part in "${@:2}"; do
        [[ $1 != *"$part"* ]] || fail "unwanted '$part' in:"$'\n'"$1"
    done
}

# bytes HEX...: prints those bytes, as in `bytes 01 ff00 > file`.
bytes() {
    printf '%b' "$(printf %s "$*" | tr -d ' \n' | sed 's/../\\x&/g')"
}

# hex_of FILE: prints its bytes as one run of lower-case hex.
hex_of() {
    od -An -v -tx1 "$1" | tr -d ' \n'
}
