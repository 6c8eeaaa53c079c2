#!/bin/bash
# Runs one case, given its part and its file. Prints `pass`, `skip` or `FAIL` and the case's name,
# and after a failure the start of its log.
set -u

part=$1 file=$2
name=$(basename "${file%.*}")
tools=$BUILD/tests/conformance
work=$tools/$part/$name
mkdir -p "$work"

generate() {
    "$BUILD/bytewright-gen" -I "$KAITAI_TESTS/formats/ks_path" -I "$KAITAI_FORMATS" "$@"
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
    local facts id data exception
    facts=$("$tools/prepare_spec" "$file" "$KAITAI_TESTS/formats" "$work/spec.ksy") || return
    read -r id data exception <<<"$facts"
    generate -o "$work/c" "$work/spec.ksy" || return
    compile "$work/spec.so" -O0 -g1 $SANITIZERS || return
    timeout 60 "$tools/driver" "$work/spec.so" "${id}_format" "$KAITAI_TESTS/src/$data" $exception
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
    generate -o "$work/c" "$file" && compile "$work/format.so" "${GALLERY_CFLAGS:--O1}"
}

reason=$(sed -n "s/^$name  *//p" "$(dirname "$0")/skipped.txt")
verdict=pass
if [ "$part" = specs ] && [ -n "$reason" ]; then
    echo "skip $name: $reason"
elif "run_$part" >"$work/log" 2>&1; then
    echo "$verdict $name"
else
    echo "FAIL $name ($work/log)"$'\n'"$(head -n 6 "$work/log" | cut -c 1-220 | sed 's/^/    /')"
fi
