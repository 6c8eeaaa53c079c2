# The tests of $SUITE, but for those that the file $LEFT_OUT names.
HERE=$ROOT/${SUITE%/*}
. "$ROOT/$SUITE"

for name in $(compgen -A function test_); do
    while read -r pattern _; do
        [[ ${SUITE#tests/}:$name != $pattern ]] || unset -f "$name"
    done <"$LEFT_OUT"
done
