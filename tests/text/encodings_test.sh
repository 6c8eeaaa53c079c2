# Kaitai's names for encodings, and the Japanese ones.

# text_in ENCODING HEX: a file of one string, as s.ksy and s.bin
text_in() {
    printf '%s\n' 'meta: {id: s}' "seq: [{id: text, type: str, size-eos: true, encoding: '$1'}]" >s.ksy
    bytes "$2" >s.bin
}

test_each_form_of_alias_is_known() {
    local name hex wanted
    while read -r name hex wanted; do
        text_in "$name" "$hex"
        run 0 bytewright dump s.bin --schema s.ksy
        expect_in "$out" "\"$wanted\""
    done <<'END'
iso-ir-149 b0a1 가
windows-28595 b6 Ж
8859_7 e1 α
csUTF16BE 00e9 é
ISO-10646/UTF-8 c3a9 é
cswindows1251 c6 Ж
thai a1 ก
PCK 8740 ①
END
}

test_iso_8859_16_by_its_short_alias() {
    text_in L10 aa
    run 0 bytewright dump s.bin --schema s.ksy
    expect_in "$out" '"Ș"'
}

# imports_as_before ENCODING HEX JSON: 0.1.0 exported those bytes as that string
imports_as_before() {
    text_in "$1" "$2"
    printf '{"_format": "s", "text": "%s"}' "$3" >old.json
    run 0 bytewright import old.json --schema s.ksy -o again.bin
    cmp s.bin again.bin
}

test_shift_jis_takes_the_characters_of_jis_too() {
    imports_as_before Shift_JIS 615c7e81608161817c8191819281ca 'a¥‾〜‖−¢£¬'
    run 0 bytewright dump s.bin --schema s.ksy
    expect_in "$out" '"a\\~～∥－￠￡￢"'
}

test_iso_2022_jp_takes_its_escapes_spelt_out() {
    imports_as_before ISO-2022-JP 1b244230211b2842 '\u001b$B0!\u001b(B'
}
