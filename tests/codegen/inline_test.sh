# `-bw-inline` changes where members appear, and never which bytes are read.

# schema SIZE: `leaf` takes that many bytes. It lies in `inner`, in `mid`, in `one` and in `two`.
schema() {
    cat >inlined.ksy <<END
meta: {id: p}
seq: [{id: n, type: u1}, {id: a, type: one}, {id: b, type: two}, {id: rest, size-eos: true}]
types:
  one: {seq: [{id: n, type: u1}, {id: m, type: mid, size: 8, -bw-inline: true}]}
  two: {seq: [{id: n, type: u1}, {id: m, type: mid, size: 9, -bw-inline: true}]}
  mid:
    seq: [{id: k, type: u1}, {id: i, type: inner, size: 6, -bw-inline: true}]
    instances: {above: {value: _parent._io.size}}
  inner: {seq: [{id: l, type: leaf}]}
  leaf:
    seq: [{id: data, size: '$1'}]
    instances: {late: {pos: 0, size: '$1'}, up: {value: _parent}}
END
    sed 's/, -bw-inline: true//' inlined.ksy >plain.ksy
    bytes 01 02 03 a1a2a3a4a5a6 00 04 05 b1b2b3b4b5b6 0000 >file
}

# expect_read SIZE A B: the leaves hold A and B, with and without the key.
expect_read() {
    schema "$1"
    local member
    for member in data late; do
        expect_equal "$(bytewright get file --schema plain.ksy {a,b}.m.i.l.$member | xargs)" "$2 $3"
        expect_equal "$(bytewright get file --schema inlined.ksy {a,b}.l.$member | xargs)" "$2 $3"
    done
}

test_parents_of_a_type_that_is_inlined_twice() {
    expect_read '_parent._parent._parent._parent.as<p>.n' 0xa1 0xb1
    expect_read '_parent._parent._io.size == 8 ? _parent._parent._parent.as<one>.n : 1' 0xa1a2 0xb1
    expect_equal "$(bytewright get file --schema inlined.ksy {a,b}.above a.l.up.k | xargs)" '20 20 3'
}

test_streams_of_a_type_that_is_inlined_twice() {
    expect_read '_parent._io.size - 5' 0xa1 0xb1
    expect_read '_parent._parent._io.size - 7' 0xa1 0xb1b2
    expect_read '_parent._parent._parent._io.size - 18' 0xa1a2 0xb1b2
}

test_an_inlined_type_is_not_its_host() {
    schema '_parent.as<one>.n'
    run 1 bytewright get file --schema inlined.ksy a.l.data
    expect_in "$err" 'p_one.m.i cannot be cast to p_one'
}

test_fields_of_a_type_that_is_inlined_twice_are_refused() {
    local size
    for size in '_parent._parent.as<mid>.k' '_parent.as<inner>._io.size - 3' '_parent.l.data.size'; do
        schema "$size"
        run 1 bytewright-gen inlined.ksy -o out
        expect_in "$err" 'makes a separate type of each use' 'remove `-bw-inline`'
    done
    schema '_parent._parent.as<mid>.k'
    expect_equal "$(bytewright get file --schema plain.ksy a.m.i.l.data | xargs)" 0xa1a2a3
}
