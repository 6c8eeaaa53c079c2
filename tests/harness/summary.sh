#!/bin/sh
# summary.sh REPORT...: shows the failures in the reports of run.sh, then the totals.
exec awk '
    /^ok / { passed++; next }
    /^FAILED / { failed++ }
    { if (shown != FILENAME) print "\n" (shown = FILENAME) ":"; print }
    END { printf "%d passed, %d failed\n", passed, failed; exit failed || !passed }
' "$@" </dev/null
