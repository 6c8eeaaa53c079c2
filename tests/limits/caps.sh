# Runs a program under caps, which end it with a signal or a wrong message if a limit gives way.
# The stack is the size that Windows gives. ASan cannot run under a cap on address space.
PLAIN_ONLY=1

schema=(--schema "$HERE/hostile.ksy")

capped() { (ulimit -v 600000 -t 20 -s 1024 -f 200000 && exec "$@"); }

# refused MESSAGE COMMAND...: status 1, with the message, and no file `written`.
refused() {
    run 1 capped "${@:2}"
    expect_in "$err" "$1"
    [ ! -e written ] || fail "'${*:2}' left a file"
}

# repeated COUNT TEXT
repeated() { awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'; }

# numbered COUNT FORMAT: the format for each number from 0, with @ as that number and # as the next.
numbered() {
    awk -v count="$1" -v format="$2" 'BEGIN {
        for (i = 0; i < count; i++) { line = format; gsub(/@/, i, line); gsub(/#/, i + 1, line); print line }
    }'
}
