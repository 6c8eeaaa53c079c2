# `infer`, and the refusal of edits that leave a number stale. Files are packed by Python.

test_the_page() { run_page docs/infer.md; }

pack() {
    python3 -c "import sys, zlib; from struct import pack; sys.stdout.buffer.write($1)"
}

schema() {
    { echo 'meta: {id: s, endian: le, encoding: ASCII}' && cat; } >s.ksy
}

bw() { bytewright "$@" --schema s.ksy; }

# Runs a refused `set` again with the assignments that it advises, until it goes through.
follow_advice() {
    local file=$1 edits=("${@:2}") round advice
    run 1 bw set "$file" "${edits[@]}" -o out
    [ ! -e out ]
    for round in 1 2 3; do
        mapfile -t advice < <(sed -n "s/^note: set it too: '\(.*\)'$/\1/p" <<<"$err")
        edits+=("${advice[@]}")
        err=$(bw set "$file" "${edits[@]}" -o out 2>&1) && return
    done
    fail "still refused after $round rounds: $err"
}

# Makes the overlay of the last refusal's note that has these words.
overlay_from_note() {
    printf 'extends: s.ksy\nedits:\n  - %s\n' "$(sed -n "s/^note: .*$1.*overlay: //p" <<<"$err")" >mine.ksy
}

# CHUNKS NAME...: a file with its size, and a CRC after each name.
chunks() {
    schema <<'END'
seq:
  - {id: unk1, type: u4}
  - {id: chunks, type: chunk, repeat: eos}
types:
  chunk:
    seq:
      - {id: kind, type: u1}
      - {id: name, type: strz}
      - {id: unk2, type: u4}
END
    pack "(lambda b: pack('<I', len(b) + 4) + b)(b''.join(c + pack('<I', zlib.crc32(c))
        for c in (b'\7' + n.encode() + b'\0' for n in $1)))"
}

LONG="'x' * 1000"

test_following_the_advice_gives_the_right_file() {
    chunks "[$LONG, 'ab', 'c']" >in
    follow_advice in 'chunks[1].name=abcd'
    chunks "[$LONG, 'abcd', 'c']" | cmp - out
}

test_the_advised_overlay_gives_the_right_file() {
    chunks "['ab', 'c']" >in
    run 1 bw set in 'chunks[0].name=xy' -o out
    overlay_from_note 'compute it'
    run 0 bytewright set in 'chunks[0].name=xy' -o out --schema mine.ksy
    chunks "['xy', 'c']" | cmp - out
}

test_a_plain_field_goes_through() {
    chunks "['ab', 'c']" >in
    run 1 bw set in 'chunks[0].name=xy' -o out
    overlay_from_note 'plain'
    run 0 bytewright set in 'chunks[0].name=xy' -o out --schema mine.ksy
    expect_equal "$(bw get out 'chunks[0].unk2')" "$(bw get in 'chunks[0].unk2')"
}

test_a_number_that_the_user_sets_goes_through() {
    chunks "['ab', 'c']" >in
    for value in 0 5 "$(bw get in 'chunks[0].unk2')"; do
        run 0 bw set in 'chunks[0].name=xy' "chunks[0].unk2=$value" -o out
    done
}

test_the_inferred_overlay_computes_everything() {
    chunks "[$LONG, 'ab', 'c']" >in
    bw infer in >mine.ksy
    run 0 bytewright set in --remove 'chunks[1]' 'chunks[1].name=def' -o out --schema mine.ksy
    chunks "[$LONG, 'def']" | cmp - out
}

test_an_import_is_guarded_by_its_export() {
    chunks "['ab', 'c']" >in
    for syntax in json yaml; do
        bw export in -o "in.$syntax"
        bw import "in.$syntax" -o out
        cmp in out
        sed 's/\bab\b/xy/' "in.$syntax" >"edited.$syntax"
        run 1 bw import "edited.$syntax" -o out
        expect_in "$err" 'chunks[0].unk2: this edit would leave it stale'
        sed -i "s/$(bw get in 'chunks[0].unk2')\b\([,}]\|$\)/$(sed -n "s/.*unk2=\(.*\)'/\1/p" <<<"$err")\1/" "edited.$syntax"
        run 0 bw import "edited.$syntax" -o out
        chunks "['xy', 'c']" | cmp - out
    done
    sed 's/\bab\b/xy/; s/, "relations": "[^"]*"//' in.json >unguarded.json
    run 0 bw import unguarded.json -o out
    sed 's/"relations": "chunk/&;/' in.json >garbled.json
    run 1 bw import garbled.json -o out
    expect_in "$err" '`_text.relations` is not as it was exported'
}

test_a_sheet_is_guarded() {
    chunks "['ab', 'c']" >in
    bw export in -o in.csv
    sed -i 's/\bab\b/xy/' in.csv
    run 1 bw import in.csv --base in -o out
    expect_in "$err" 'chunks[0].unk2: this edit would leave it stale'
}

test_a_new_record_needs_its_checksum() {
    chunks "['ab', 'c']" >in
    follow_advice in 'chunks+={"kind": 7, "name": "d", "unk2": 0}'
    expect_equal "$(bw get out 'chunks[2].unk2')" "$(pack "b'%d' % zlib.crc32(b'\7d\0')")"
}

test_one_edit_among_many_records_is_found() {
    chunks "['n%d' % i for i in range(5000)]" >in
    bw export in -o in.json
    for index in 0 2047 4999; do
        for name in m$index longer; do
            run 1 bw set in "chunks[$index].name=$name" -o out
            expect_in "$err" "'chunks[$index].unk2="
            sed "s/\"n$index\"/\"$name\"/" in.json >edited.json
            run 1 bw import edited.json -o out
            expect_in "$err" "'chunks[$index].unk2="
        done
    done
}

test_what_was_already_wrong_blocks_nothing() {
    chunks "['n%d' % i for i in range(5000)]" >good
    for index in 1 4000; do
        bw set good "chunks[$index].unk2=77" -o in
        bw export in -o in.json
        bw import in.json -o out
        cmp in out
        rm out
        follow_advice in 'chunks[9].name=m9'
        expect_equal "$(bw get out "chunks[$index].unk2")" 77
    done
}

test_a_checksum_waits_for_the_numbers_that_it_covers() {
    schema <<'END'
seq:
  - {id: crc, type: u4}
  - {id: len_file, type: u2}
  - {id: text, type: strz}
END
    file() { pack "(lambda b: pack('<I', zlib.crc32(b)) + b)(pack('<H', 7 + $1) + b'x' * $1 + b'\0')"; }
    file 30 >in
    follow_advice in text=xxx
    file 3 | cmp - out
}

test_only_one_word_of_a_balanced_sum_is_its_checksum() {
    schema <<'END'
seq:
  - {id: frames, type: frame, repeat: eos}
types:
  frame:
    seq:
      - {id: a, type: u2}
      - {id: b, type: u2}
      - {id: check, type: u2}
      - {id: c, type: u2}
      - {id: d, type: u2}
END
    pack "b''.join(pack('<5H', a, b, -(a + b + c + d) % 65536, c, d)
        for a, b, c, d in ([zlib.crc32(b'%d %d' % (i, j)) % 65536 for j in range(4)] for i in range(5)))" >in
    run 0 bw infer in
    expect_in "$out" '# 1 relation ' "frame.check, set: {-bw-write: 'checksum(\"sum16le-neg\", a..d)'}"
}

test_counts_offsets_and_digits_are_inferred() {
    schema <<'END'
seq:
  - {id: a, type: u1}
  - {id: b, type: u2}
  - {id: c, type: u2}
  - {id: sum, type: strz, size: 8}
  - {id: title, type: strz}
  - {id: items, type: u2, repeat: eos}
END
    file() {
        pack "(lambda t, n: pack('<BHH', n, 13 + len(t), 2 * n + 3) + b'%06o\0 ' % sum(t) + t +
            b'\1\0' * n)(b'$1\0', $2)"
    }
    file 'a title' 7 >1 && file 'a longer title' 19 >2 && file 'the longest title of all' 43 >3
    file 'one more' 29 >4
    bw infer 1 2 3 4 >mine.ksy
    run 0 bytewright set 1 title=other --copy 'items[0]' -o out --schema mine.ksy
    file other 8 | cmp - out
}

test_items_of_one_kind_are_measured() {
    schema <<'END'
seq:
  - {id: ofs_index, type: u2}
  - {id: sections, type: section, repeat: eos}
types:
  section:
    seq:
      - {id: tag, type: u1}
      - {id: body, type: {switch-on: tag, cases: {1: text, 2: index}}}
  text:
    seq: [{id: value, type: strz}]
  index:
    seq: [{id: value, type: u1}]
END
    bytes 0b00 0161626300 01646500 0201 0202 >in
    follow_advice in --remove 'sections[0]'
    expect_equal "$(hex_of out)" 06000164650002010202
}

test_small_numbers_match_by_chance() {
    schema <<'END'
seq:
  - {id: num_channels, type: u1}
  - {id: version, type: u1}
  - {id: rate, type: u1}
  - {id: name, type: strz}
  - {id: chunks, type: u1, repeat: eos}
END
    bytes 02 03 08 616200 0101 >in
    run 0 bw set in name=abc 'chunks+=1' -o out
    run 0 bw infer in
    expect_in "$out" '# 0 relations'
}

# One of 120 numbers in a single record is the record's size.
test_many_numbers_match_by_chance() {
    { echo 'seq:' && printf '  - {id: f%d, type: u2}\n' $(seq 120) && echo '  - {id: name, type: strz}'; } | schema
    pack "pack('<120H', *range(1001, 1121)) + b'x' * 800 + b'\0'" >in
    run 0 bw set in name=abc -o out
}

# `seal` is used by two types, and `stamp` is inlined.
test_the_overlay_reaches_shared_and_inlined_types() {
    schema <<'END'
seq:
  - {id: first, type: one}
  - {id: second, type: two}
  - {id: last, type: stamp, -bw-inline: true}
types:
  one:
    seq: [{id: seal, type: seal}, {id: text, type: strz}]
  two:
    seq: [{id: seal, type: seal, if: false}]
  seal:
    seq: [{id: crc, type: u4}]
  stamp:
    seq: [{id: name, type: strz}, {id: check, type: u4}]
END
    file() { pack "(lambda a, b: pack('<I', zlib.crc32(a)) + a + b + pack('<I', zlib.crc32(b)))(b'$1\0', b'$2\0')"; }
    file a b >in
    bw infer in >mine.ksy
    run 0 bytewright set in first.text=cc name=dd -o out --schema mine.ksy
    file cc dd | cmp - out
}

test_tar_and_gzip_take_what_was_inferred() {
    schema <<'END'
seq:
  - {id: header, type: header}
types:
  header:
    seq:
      - {id: name, type: strz, size: 100}
      - {id: numbers, size: 48}
      - {id: unk, type: strz, size: 8}
      - {id: more, size: 356}
END
    echo hello >a.txt
    tar cf in a.txt
    touch 'some more' && tar cf more 'some more'
    bw infer in more >mine.ksy
    run 0 bytewright set in header.name=other.txt -o out --schema mine.ksy
    expect_equal "$(tar xOf out other.txt)" hello

    schema <<'END'
seq:
  - {id: header, size: 10}
  - {id: body, process: deflate}
  - {id: unk1, type: u4}
  - {id: unk2, type: u4}
END
    seq 1000 | gzip -n >in
    bw infer in >mine.ksy
    run 0 bytewright set in body=0x6869 -o out --schema mine.ksy
    expect_equal "$(gzip -dc <out)" hi
}

test_a_number_that_one_author_set_is_stale_beside_anothers_edit() {
    schema <<<'seq: [{id: a, type: u4}, {id: b, type: u4}, {id: crc, type: u4}]'
    sealed() { pack "(d := pack('<II', $1, $2)) + pack('<I', zlib.crc32(d))"; }
    sealed 1 2 >base && sealed 5 2 >ours && sealed 1 7 >theirs && sealed 5 7 >both
    bw diff base ours --patch -o ours.yaml
    bw diff base theirs --patch -o theirs.yaml
    echo '{patch: 1, changes: [{set: b, to: 7}]}' >typed.yaml
    for job in 'merge base ours theirs --theirs' 'apply base ours.yaml theirs.yaml --skip' \
        'apply ours theirs.yaml --override' 'apply base ours.yaml typed.yaml'; do
        run 1 bw $job -o out
        expect_in "$err" 'crc: this edit would leave it stale'
    done
    overlay_from_note 'writer compute'
    run 0 bytewright merge base ours theirs --schema mine.ksy -o out
    cmp out both
    run 0 bytewright apply base ours.yaml theirs.yaml --schema mine.ksy -o out
    cmp out both
    run 0 bw apply base ours.yaml -o out
    cmp out ours
}

test_an_export_lists_no_more_relations_than_an_import_takes() {
    {
        echo seq: && printf '  - {id: part%s, type: t%s}\n' {1..260}{,}
        echo types: && printf '  t%s: {seq: [{id: body, size: 8}, {id: crc, type: u4}]}\n' {1..260}
    } | schema
    pack 'b"".join(d + pack("<I", zlib.crc32(d)) for d in (b"body %03d" % i for i in range(260)))' >in
    bw export in --to json -o in.json
    expect_equal "$(grep -o ' all' in.json | wc -l)" 256
    run 0 bw import in.json -o out
    cmp in out
}
