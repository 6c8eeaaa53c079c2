# Schemas that are sound Kaitai, but for which no right writer can be generated, are refused.

# refused MESSAGE LINE...
refused() {
    printf '%s\n' 'meta: {id: a, endian: le, imports: [lent]}' "${@:2}" >a.ksy
    run 1 bytewright-gen -o out a.ksy
    expect_in "$err" "$1"
    [ ! -e out ]
}

write_import() {
    printf '%s\n' 'meta: {id: lent, endian: le}' 'seq: [{id: n, type: u1}, {id: leaf, type: leaf}]' \
        'types: {leaf: {seq: [{id: data, size: _root.n}]}}' >lent.ksy
}

test_movable_data() {
    local header='seq: [{id: ofs, type: u1}, {id: len, type: u1}]'
    write_import
    refused 'mark the others `-bw-plain`' "$header" \
        'instances: {data: {pos: ofs * len, size: 1, -bw-movable: true}}'
    refused '`-bw-align` needs `-bw-movable: true`' "$header" \
        'instances: {data: {pos: ofs, size: 1, -bw-align: 4}}'
    refused 'so it is read after the seq' 'seq: [{id: ofs, type: u1}, {id: text, size: len}]' \
        'instances: {len: {pos: ofs, type: u1, -bw-movable: true}}'
    refused 'only the `io` of a `-bw-movable` instance' 'seq: [{id: ofs, type: u1}, {id: rest, size-eos: true}]' \
        'instances: {data: {pos: ofs, size: 1, -bw-movable: true}, peek: {value: rest.size}}'
    refused 'cannot tell which stream' 'seq: [{id: ofs, type: u1}, {id: a, type: b, size: 1}]' 'types: {b: {}}' \
        'instances: {data: {io: "ofs > 0 ? a._io : _io", pos: ofs, size: 1, -bw-movable: true}}'
}

test_imported_types() {
    write_import
    refused 'does not keep where its fields lie' \
        'seq: [{id: len, type: u1, -bw-write: part.leaf._sizeof}, {id: part, type: lent}]'
}

test_defaults_that_need_converting() {
    write_import
    refused 'a default in UTF-16LE has to be empty' \
        "seq: [{id: name, type: strz, encoding: UTF-16LE, -bw-default: '\"x\"'}]"
    refused 'a default in CP949 has to be ASCII' \
        "seq: [{id: name, type: strz, encoding: CP949, -bw-default: '\"가\"'}]"
}

test_a_stream_position_beside_a_terminator() {
    write_import
    refused '`_io.pos` is not supported in `process`' 'seq: [{id: a, terminator: 0, process: xor(_io.pos)}]'
}
