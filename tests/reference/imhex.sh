# What `make test-imhex` runs: ImHex's evaluator reads files through our patterns.

# same SCHEMA FILE LEAST: at least that many values are equal, and none differs.
same() {
    run 0 python3 "$HERE/imhex/compare.py" "$PLCLI" "$1" "$2"
    [ "${out%% *}" -ge "$3" ] || fail "$1: $out"
}

test_the_shipped_formats() {
    for format in monster_ref monster_ref_v1_5 monster_ref_v1_4 oni_objc oni_file; do
        "$BUILD/make-sample" $format 3 >sample
        same "$ROOT/schemas/$format.ksy" sample 400
    done
    bytes "$(<"$ROOT/tests/oni/objects.hex")" >objects
    same "$ROOT/schemas/oni_file.ksy" objects 290
}

test_what_imhex_would_get_wrong() {
    { bytes 01 11 61620078 22 0102 0001 04 33 44 0506 55 66 410042 && head -c 70000 /dev/zero | tr '\0' x; } >input
    same "$HERE/imhex/traps.ksy" input 70010
}
