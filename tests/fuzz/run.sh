#!/bin/bash
# run.sh FOLDER SECONDS TARGET...: fuzzes each target in turn with FOLDER/fuzzer, and prints a line
# for each. FOLDER/TARGET keeps its corpus, its log and any input that broke it.
set -u
folder=$1 seconds=$2 status=0
shift 2
export UBSAN_OPTIONS=print_stacktrace=1
TIMEFORMAT='%0R s, %0U s of CPU'

for target; do
    work=$folder/$target
    mkdir -p "$work/corpus"
    words=tests/fuzz/samples/$target.words
    [ -f "$words" ] || words=tests/fuzz/samples/text.words
    if took=$({ time FUZZ_TARGET=$target FUZZ_SEEDS=$work/corpus "$folder/fuzzer" "$work/corpus" \
        -max_total_time="$seconds" -max_len=16384 -timeout=60 -dict="$words" \
        -artifact_prefix="$work/" >"$work/log" 2>&1; } 2>&1); then
        sed -n "s/^#\([0-9]*\).*DONE *cov: \([0-9]*\).*/$target: clean; \1 inputs, \2 edges, $took/p" "$work/log"
    else
        status=1
        echo "$target: FAILED after $took; see $work/log"
        grep -a 'broken:\|runtime error\|^SUMMARY\|^Test unit written' "$work/log"
    fi
done
exit $status
