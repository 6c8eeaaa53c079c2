# Setting value instances, and what text makes of solved lengths, padding and varints.

# schema SEQ INSTANCES: writes t.ksy.
schema() {
    printf 'meta: {id: t, endian: le, encoding: ASCII}\nseq: [%s]\ninstances: {%s}\n' "$1" "${2-}" > t.ksy
}

# sets BYTES WANTED ASSIGNMENT...
sets() {
    printf "$1" > in
    bytewright set in --schema t.ksy -o out "${@:3}"
    expect_equal "$(hex_of out)" "$2"
}

# refuses BYTES WORDS ASSIGNMENT...
refuses() {
    printf "$1" > in
    rm -f out
    if bytewright set in --schema t.ksy -o out "${@:3}" 2> errors; then return 1; fi
    grep -F -- "$2" errors
    test ! -e out
}

test_sign_extension_in_each_spelling() {
    for value in '(raw ^ 0x800000) - 0x800000' 'raw >= 0x800000 ? raw - 0x1000000 : raw' \
        '(raw & 0x7fffff) - (raw & 0x800000)' 'raw << 40 >> 40' \
        '(raw & 0x800000) != 0 ? raw | ~0xffffff : raw'; do
        schema '{id: raw, type: b24le}' "value: {value: '$value'}"
        sets '\1\0\0' fdffff value=-3
        sets '\375\377\377' 050000 value+=8
        sets '\1\0\0' 000080 value=-8388608
        refuses '\1\0\0' 'value: cannot be given that value by a change of `raw`' value=8388608
    done
}

test_parts_of_a_word_leave_the_rest() {
    schema '{id: date, type: u2}' 'year: {value: (date >> 9) + 1980}, month: {value: date >> 5 & 15},
        day: {value: date % 32}, odd: {value: (date & 1) != 0}'
    sets '\41\0' 5d58 year=2024 month=2 day=29
    sets '\41\0' 2000 odd=false
    refuses '\41\0' 'month: cannot be given' month=16
    refuses '\41\0' 'year: cannot be given' year=1979
}

test_other_encodings_of_a_number() {
    schema '{id: z, type: u1}, {id: neg, type: b1}, {id: size, type: b7}, {id: fixed, type: s2},
        {id: text, type: str, size: 3}' 'zigzag: {value: "z >> 1 ^ -(z & 1)"},
        signed: {value: "neg ? -size : size"}, real: {value: fixed / 256.0},
        mode: {value: text.to_i(8)}'
    sets '\0\1\0\000644' 058580fe303037 zigzag=-3 signed=-5 real=-1.5 mode=7
    sets '\5\205\0\000644' 0602000036"3434" zigzag=3 signed=2
    refuses '\0\1\0\000644' 'real: cannot be given' real=0.001
}

test_what_has_no_one_answer_is_not_set() {
    schema '{id: w, type: u1}, {id: h, type: u1}, {id: n, type: u1}, {id: d, size: n}' \
        'area: {value: w * h}, sum: {value: w + h}, more: {value: n + 1}, big: {value: w, if: w > 9}'
    for name in area sum more; do refuses '\2\3\0' 'cannot be set; change those instead' $name=6; done
    refuses '\2\3\0' 'not in the file' big=20
    refuses '\12\3\0' 'big: cannot be given' big=2
}

test_a_value_that_the_writer_would_overrule_is_refused() {
    schema '{id: len, type: str, size: 2}, {id: d, type: str, size: len.to_i}' 'n: {value: len.to_i}'
    refuses '02ab' 'would not be kept' n=3
    printf 02ab > in
    bytewright export in --schema t.ksy -o in.json
    sed 's/"ab"/"abc"/' in.json > longer.json
    bytewright import longer.json --schema t.ksy -o out
    expect_equal "$(cat out)" 03abc
    sed 's/"02"/"07"/' longer.json > wrong.json
    if bytewright import wrong.json --schema t.ksy -o wrong 2> errors; then return 1; fi
    grep -F 'make this `03`' errors
}

test_exports_have_padding_only_if_it_holds_something() {
    schema '{id: len, type: u1}, {id: name, type: str, size: len}, {id: pad, size: 3 - len}'
    printf '\1a\0\0' > zeros
    printf '\1a\377\377' > ones
    expect_equal "$(bytewright export zeros --to json --schema t.ksy | grep -c pad)" 0
    bytewright export ones --to json --schema t.ksy | grep -F '"pad": "0xffff"'
    echo '{"name": "ab", "pad": "0x0000"}' > with_pad.json
    bytewright import with_pad.json --schema t.ksy -o out
    expect_equal "$(hex_of out)" 02616200
}
