#!/bin/sh
# report.sh FOLDER: sums gcov's counts for the hand-written lines, lists in FOLDER/missed.txt those
# that never ran, and fails below 90%.
gcov --stdout "$1"/counts/*.gcno 2>/dev/null | awk -F: -v list="sort -t: -k1,1 -k2n >'$1/missed.txt'" '
    $3 == "Source" && $2 == 0 { file = $4; next }
    file ~ /^(generator|os|runtime|text|tool)\// && $1 ~ /[0-9#=]/ && $2 > 0 {
        line = file ":" ($2 + 0)
        ran[line] += $1 ~ /[0-9]/
    }
    function show(name) { printf "%-10s %5.1f%% of %d lines\n", name, 100 * hit[name] / lines[name], lines[name] }
    END {
        for (line in ran) {
            part = substr(line, 1, index(line, "/") - 1)
            lines[part]++; lines["all"]++
            if (ran[line]) { hit[part]++; hit["all"]++ } else print line | list
        }
        show("generator"); show("runtime"); show("tool"); show("all")
        exit hit["all"] < 0.9 * lines["all"]
    }'
