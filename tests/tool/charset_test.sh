# A system whose iconv only decodes a charset.
PLAIN_ONLY=1

test_ascii_works_where_iconv_cannot_encode() {
    if [ -z "${REAL_MUSL-}" ]; then
        $CC -shared -fPIC -o decode_only.so "$HERE/data/decode_only.c" -ldl
        bytewright() { LD_PRELOAD=$PWD/decode_only.so command bytewright "$@"; }
    fi
    make-sample monster_ref 3 >a
    expect_equal "$(bytewright get a 'monsters[2].name')" '"Iron Fox"'
    run 0 bytewright set a 'monsters[0].name=Tiger' -o b
    grep -q Tiger b
    run 1 bytewright set a 'monsters[0].name=늑대' -o c
    expect_in "$err" 'cannot write CP949' 'GNU libiconv'
    bytewright export a -o a.json && bytewright import a.json -o d
    cmp a d
}
