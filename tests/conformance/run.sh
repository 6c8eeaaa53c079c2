#!/bin/bash
# Runs parts of Kaitai Struct's public tests (specs, errors, gallery) side by side, and sums them up.
set -eu

here=$(dirname "$0")
KAITAI_TESTS=$(cd "$KAITAI_TESTS" && pwd)
KAITAI_FORMATS=$(cd "$KAITAI_FORMATS" && pwd)
export KAITAI_TESTS KAITAI_FORMATS

files_of() {
    case $1 in
    specs) find "$KAITAI_TESTS/spec/ks" -name '*.kst' ;;
    errors) find "$KAITAI_TESTS/formats_err" -name '*.ksy' ;;
    gallery) find "$KAITAI_FORMATS" -name '*.ksy' -not -path '*/_build/*' ;;
    *) echo "unknown part $1; there are specs, errors and gallery" >&2 && exit 2 ;;
    esac
}

status=0
for part in "$@"; do
    results=$BUILD/tests/conformance/$part.txt
    files=$(files_of "$part")
    grep -E -- "/[^/]*(${ONLY:-.})[^/]*\$" <<<"$files" | sort | tr '\n' '\0' |
        xargs -0 -r -n 1 -P "$JOBS" bash "$here/case.sh" "$part" | tee "$results" | grep -v '^pass \|^survived ' || true
    count() { grep -c "^$1 " "$results" || true; }
    echo "$part: $(count pass) passed, $(count FAIL) failed, $(count skip) skipped"
    [ "$(count FAIL)" = 0 ] || status=1
done
exit $status
