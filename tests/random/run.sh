#!/bin/bash
# run.sh FOLDER FIRST COUNT: checks that many seeds, $JOBS at a time, each in a folder of its own.
# Prints each failure, and totals. It needs what seed.sh needs.
set -u
work=$1
mkdir -p "$work"
export work

check() {
    if bash "$ROOT/tests/random/seed.sh" "$1" "$work/$1" >"$work/$1.log" 2>&1; then
        rm -r "$work/$1"/{c,*.so}
        echo "ok $(tail -n 1 "$work/$1.log")"
    else
        echo "FAILED seed $1 ($work/$1): $(grep -a -m 1 'error:\|^broken:\|ERROR' "$work/$1.log" | cut -c 1-300)"
    fi
}
export -f check

seq "$2" $(($2 + $3 - 1)) | xargs -P "$JOBS" -n 1 bash -c 'check "$0"' | awk '
    $1 != "ok" { print; fflush(); failed++; next }
    { passed++; files += $2; edits += $4; refused += $6; confirmed += $8; damaged += $10; accepted += $12
      streams += $14; items += $16 }
    END {
        printf "%d schemas passed and %d failed, with %d files\n", passed, failed, files
        printf "%d edits: %d refused, and the model cannot write %d of those either\n", edits, refused, confirmed
        printf "%d damaged files: %d accepted\n", damaged, accepted
        printf "%d files were read in pieces, with %d items\n", streams, items
        exit failed > 0
    }'
