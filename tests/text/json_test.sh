# Our JSON reader beside Python's, and exports beside other programs' readers.

against_python() {
    run 0 python3 -B "$HERE/against_python.py" "$BUILD/json-verdicts" "$@"
}

test_the_reader_accepts_and_refuses_what_python_does() {
    against_python grammar
}

test_a_token_may_lie_across_the_end_of_the_window() {
    against_python seams
}

test_an_import_takes_no_text_on_trust() {
    make-sample oni_objc 1 > one.bin
    bytewright export one.bin --to json > one.json
    against_python imports one.json
}

wide_schema() {
    cat > wide.ksy <<'END'
meta: {id: wide, endian: be}
seq:
  - {id: exact, type: u8}
  - {id: above, type: u8}
  - {id: below, type: s8}
  - {id: list, type: u8, repeat: expr, repeat-expr: 2}
  - {id: y, type: u8, enum: answer}
  - {id: n, type: u8, -bw-flags: answer}
  - {id: 'off', type: u1, enum: answer}
enums:
  answer: {1: y, 2: n, 4: 'null'}
END
    python3 -c 'import struct, sys
sys.stdout.buffer.write(struct.pack(">QQqQQQQB", 2**53, 2**53 + 1, -2**53 - 1, 7, 2**64 - 1, 2**63 + 1, 2**60 + 2**3 + 6, 1))' > wide.bin
}

test_integers_beyond_a_double_survive_a_reader_that_rounds() {
    wide_schema
    run 0 bytewright export wide.bin --schema wide.ksy --to json
    expect_in "$out" '"exact": 9007199254740992,' '"above": "9007199254740993"' \
        '"below": "-9007199254740993"' '[7, "18446744073709551615"]' '"y": "9223372036854775809"' \
        '["n", "null", "1152921504606846984"]'
    python3 -c 'import json, sys
json.dump(json.loads(sys.argv[1], parse_int=lambda digits: int(float(digits))), sys.stdout)' "$out" > rounded.json
    bytewright import rounded.json --schema wide.ksy -o back.bin
    cmp wide.bin back.bin
}

test_yaml_quotes_the_words_that_its_first_version_takes_for_booleans() {
    wide_schema
    bytewright export wide.bin --schema wide.ksy --to yaml > wide.yaml
    expect_in "$(cat wide.yaml)" '"y": 9223372036854775809' '"n": ["n", "null", 1152921504606846984]' '"off": "y"'
    bytewright import wide.yaml --schema wide.ksy -o back.bin
    cmp wide.bin back.bin
}
