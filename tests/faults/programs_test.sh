# Fails each allocation of each program in turn. The outcome is the usual one, or else a message,
# status 1 and no file half written.
PLAIN_ONLY=1

# gcov's own code crashes when an allocation fails.
[ -z "${COVERAGE-}" ] || return 0

# each_allocation STATUS COMMAND...: the command may write only to the folder `out`, and
# `out/file` last.
each_allocation() {
    local wanted=$1 number status refusals=0
    shift
    mkdir -p out && printf old >out/file
    run "$wanted" "$@"
    cp "$TMPDIR/run.out" usual.out && cp -r out usual
    for ((number = 1; ; number += ${STEP:-1})); do
        printf old >out/file
        status=0
        FAIL_ALLOCATION=$number FAIL_WITNESS=reached.$number LD_PRELOAD=$BUILD/tests/faults/allocator.so \
            "$@" >stdout 2>stderr || status=$?
        [ -e "reached.$number" ] || break
        # The dynamic loader has words of its own for it.
        if [[ $status = 1 && $(<stderr) =~ memory|"cannot load the compiled" ]]; then
            refusals=$((refusals + 1))
            expect_equal "$(<out/file)" old
        elif [ "$status" != "$wanted" ] || ! cmp -s stdout usual.out || ! diff -r out usual; then
            fail "'$*' with allocation $number failing: status $status, $(<stderr)"
        fi
    done
    diff -r out usual
    [ $refusals -gt 0 ] || fail "'$*' never ran out of memory"
    rm -r out usual reached.*
}

# These need no iconv, which in glibc may take a failed allocation for an unknown charset.
samples() {
    make-sample oni_objc 1 >a
    bytewright set a 'objects[0].body.notice=1' 'objects[0].body.attacks=[]' -o a
    bytewright set a 'objects[0].body.name=Other' -o b
}

test_the_generator() {
    printf '%s\n' 'meta: {id: part}' 'seq: [{id: a, type: u1}]' >part.ksy
    printf '%s\n' 'meta: {id: whole, imports: [part]}' 'seq: [{id: a, type: part}]' >whole.ksy
    printf '%s\n' 'extends: part.ksy' 'edits: [{field: a, set: {id: b}}]' >edit.ksy
    echo 'struct point { int x, y; };' >point.h
    each_allocation 0 bytewright-gen -o out --depfile out/file whole.ksy
    each_allocation 0 bytewright-gen --emit html -o out part.ksy
    each_allocation 0 bytewright-gen --expand edit.ksy
    each_allocation 1 bytewright-gen --compare part.ksy edit.ksy
    each_allocation 0 bytewright-gen --from-c point.h --root point
}

test_commands_that_show() {
    samples
    each_allocation 0 bytewright dump a
    each_allocation 0 bytewright check a
    each_allocation 0 bytewright hex a
    each_allocation 0 bytewright get a version 'objects[*].body.name'
    each_allocation 1 bytewright diff a b
}

test_commands_that_write() {
    samples
    bytewright export b --to json -o b.json
    bytewright export b --to csv -o b.csv
    each_allocation 0 bytewright set a 'objects[0].body.name=Ada' -o out/file
    each_allocation 0 bytewright export a --to json -o out/file
    each_allocation 0 bytewright import b.json -o out/file
    each_allocation 0 bytewright import b.csv --base a --prefer sheet -o out/file
    each_allocation 0 bytewright merge a a b -o out/file
    each_allocation 0 bytewright convert a --to-format oni_objc -o out/file
}

test_a_schema() {
    printf '%s\n' 'meta: {id: one}' 'seq: [{id: a, type: u1}]' >one.ksy
    printf A >a
    each_allocation 0 bytewright-cc get a a --schema one.ksy
    STEP=${TCC_STEP:-23} each_allocation 0 bytewright get a a --schema one.ksy # libtcc makes thousands
}

test_sheets_that_import_together() {
    make-sample oni_objc 1 >a
    bytewright export a --table techniques --to csv | sed '2{p;s/,0,[^,]*/,0,Copy␉/};3d' >techniques.csv
    bytewright export a --table moves --to csv | sed '2{p;s/,[^,]*\(,[^,]*\)$/,Copy␉\1/}' >moves.csv
    mkdir -p out
    each_allocation 0 bytewright export a --table 'attacks[weight>20].moves' -o out/file --to csv
    each_allocation 0 bytewright import techniques.csv moves.csv --base a --prune -o out/file
}
