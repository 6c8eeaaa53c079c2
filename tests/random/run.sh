#!/bin/bash
# run.sh FIRST COUNT: checks that many seeds, $JOBS at a time. Prints each failure, and totals.
set -u
work=$BUILD/random
mkdir -p "$work"
export work

check() {
    if bash tests/random/seed.sh "$1" "$work/$1" >"$work/$1.log" 2>&1; then
        rm -r "$work/$1"/{c,*.so}
        echo "ok $(tail -n 1 "$work/$1.log")"
    else
        echo "FAILED seed $1 ($work/$1): $(grep -a -m 1 'error:\|^broken:\|ERROR' "$work/$1.log" | cut -c 1-300)"
    fi
}
export -f check

seq "$1" $(($1 + $2 - 1)) | xargs -P "$JOBS" -n 1 bash -c 'check "$0"' | awk '
    $1 != "ok" { print; fflush(); failed++; next }
    { passed++; files += $2; written += $4; edits += $6; accepted += $9; damaged += $11 }
    END {
        printf "%d schemas passed and %d failed: %d files, %d of %d edits written, ", passed, failed, files, written, edits
        printf "%d of %d damaged files accepted\n", accepted, damaged
        exit failed > 0
    }'
