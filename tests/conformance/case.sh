#!/bin/bash
# Runs one case, given its part, its route and its file. Prints `pass`, `skip` or `FAIL` and the case's name,
# and after a failure the start of its log.
set -u

part=$1 route=$2 file=$3
name=$(basename "${file%.*}")
tools=$BUILD/tests/conformance
work=$tools/$part/$name
mkdir -p "$work"

generate() {
    "$BUILD/bytewright-gen" -I "$KAITAI_IMPORTS" -I "$KAITAI_FORMATS" "$@"
}

# compile OUTPUT FLAGS...: all generated C of the case. The generator leaves unchanged files
# untouched, so a second run compiles only what a change has affected.
compile() {
    local output=$1
    shift
    local command="$CC $WARNINGS -Werror -Iruntime/include -fPIC -shared $*"
    if [ -f "$output" ] && [ "$(cat "$output.command")" = "$command" ] &&
        [ -z "$(find "$work/c" runtime/include -type f -newer "$output")" ]; then
        return
    fi
    rm -f "$output"
    echo "$command" >"$output.command"
    $command -o "$output" "$work"/c/*.c
}

run_specs() {
    local facts id data exception code=$work/spec.ksy
    facts=$("$tools/prepare_spec" "$file" "$KAITAI_TESTS/formats" "$work/spec.ksy") || return
    read -r id data exception <<<"$facts"
    if [ "$route" = cc ]; then
        generate -o "$work/c" "$work/spec.ksy" && compile "$work/spec.so" -O0 -g1 $SANITIZERS || return
        code=$work/spec.so
    fi
    timeout 60 "$tools/driver" "$code" "${id}_format" "$KAITAI_TESTS/src/$data" $exception
}

# Every expected error needs one of ours within the lines of the node that it names.
run_errors() {
    local ranges status lines first last
    ranges=$("$tools/expected_lines" "$file") || return
    generate --check "$file" 2>"$work/errors"
    status=$?
    cat "$work/errors"
    if [ $status -gt 1 ] || grep -q 'Sanitizer\|runtime error' "$work/errors"; then
        return 1
    fi
    [ -n "$ranges" ] || { verdict=survived && return; }
    lines=$(sed -n 's/^.*\.ksy:\([0-9]*\):[0-9]*: error: .*/\1/p' "$work/errors")
    while read -r first last; do
        awk -v first="$first" -v last="$last" '$1 >= first && $1 <= last { found = 1 } END { exit !found }' <<<"$lines" ||
            { echo "expected an error on lines $first to $last" && return 1; }
    done <<<"$ranges"
}

run_gallery() {
    if [ "$route" = cc ]; then
        generate -o "$work/c" "$file" && compile "$work/format.so" "${GALLERY_CFLAGS:--O1}"
    else
        "$tools/driver" "$file" "${name}_format"
    fi
}

reason=$(sed -n "s/^$name  *//p" "$(dirname "$0")/skipped.txt")
verdict=pass log=$work/${route:-errors}.log
if [ -n "$reason" ]; then
    echo "skip $name: $reason"
elif "run_$part" >"$log" 2>&1; then
    echo "$verdict $name"
else
    echo "FAIL $name ($log)"$'\n'"$(head -n 6 "$log" | cut -c 1-220 | sed 's/^/    /')"
fi
