#!/bin/bash
# Runs parts of Kaitai Struct's public tests (specs, errors, gallery) side by side, and sums them up.
set -eu

here=$(dirname "$0")
KAITAI_TESTS=$(cd "$KAITAI_TESTS" && pwd)
KAITAI_FORMATS=$(cd "$KAITAI_FORMATS" && pwd)
export KAITAI_TESTS KAITAI_FORMATS KAITAI_IMPORTS=$KAITAI_TESTS/formats/ks_path

files_of() {
    case $1 in
    specs) find "$KAITAI_TESTS/spec/ks" -name '*.kst' ;;
    errors) find "$KAITAI_TESTS/formats_err" -name '*.ksy' ;;
    gallery) find "$KAITAI_FORMATS" -name '*.ksy' -not -path '*/_build/*' ;;
    *) echo "unknown part $1; there are specs, errors and gallery" >&2 && exit 2 ;;
    esac
}

# run_part PART [ROUTE]
run_part() {
    local results=$BUILD/tests/conformance/$1${2:+-$2}.txt files
    files=$(files_of "$1")
    grep -E -- "/[^/]*(${ONLY:-.})[^/]*\$" <<<"$files" | sort | tr '\n' '\0' |
        xargs -0 -r -n 1 -P "$JOBS" bash "$here/case.sh" "$1" "${2-}" | tee "$results" | grep -v '^pass \|^survived ' || true
    count() { grep -c "^$1 " "$results" || true; }
    echo "$1${2:+ by $2}: $(count pass) passed, $(count FAIL) failed, $(count skip) skipped"
    [ "$(count FAIL)" = 0 ] || status=1
}

status=0
for part in "$@"; do
    if [ "$part" = errors ]; then run_part errors; else for route in $ROUTES; do run_part "$part" "$route"; done; fi
done
exit $status
