# What keeps a schema from being streamed, as its header says.
PLAIN_ONLY=1

# verdict SEQ [MORE]: prints the reason, or `streams`.
verdict() {
    printf 'meta: {id: s, endian: le, encoding: ASCII, ks-opaque-types: true}\nseq: [%s]\n%s\n' "$1" "${2-}" >s.ksy
    bytewright-gen s.ksy
    if grep -q '^bw_status s_read_head' s.h; then
        echo streams
    else
        tr '\n' ' ' <s.h | sed 's/  \* / /g; s/.*no s_read_head: \([^.]*\)\..*/\1/'
    fi
}

ITEMS='{id: items, type: item, repeat: eos}'

# An item of these fields is an obstacle, but not once it has a size.
expect_item_obstacle() {
    expect_equal "$(verdict "$ITEMS" "types: {item: {$1}}")" "$2"
    expect_equal "$(verdict '{id: items, type: item, size: 8, repeat: eos}' "types: {item: {$1}}")" streams
}

test_the_end_of_the_stream() {
    local cause='`a` may read to the end of the stream'
    expect_item_obstacle 'seq: [{id: a, size-eos: true}]' "$cause"
    expect_item_obstacle 'seq: [{id: a, type: u1, repeat: eos}]' "$cause"
    expect_item_obstacle 'seq: [{id: a, type: strz, eos-error: false}]' "$cause"
    expect_item_obstacle 'seq: [{id: a, type: foreign}]' "$cause"
    expect_item_obstacle 'seq: [{id: b, type: inner}], types: {inner: {seq: [{id: a, size-eos: true}]}}' "$cause"
    expect_equal "$(verdict '{id: a, type: u1, repeat: eos}, {id: b, size: 0}')" "$cause"
    expect_equal "$(verdict '{id: a, type: u1, repeat: until, repeat-until: _ == 0 or _io.eof, -bw-sentinel: true}')" \
        '`a` takes whichever item is last for its terminator'
}

test_the_whole_stream() {
    expect_item_obstacle 'seq: [{id: a, type: u1, if: not _io.eof}]' '`items` looks at the whole stream'
    expect_equal "$(verdict '{id: a, size: _io.size - 1}')" '`a` looks at the whole stream'
    expect_equal "$(verdict '{id: a, type: u1}' 'instances: {b: {pos: a, type: u1}}')" \
        '`b` lies at a position in the whole stream'
    expect_equal "$(verdict '{id: a, type: u1, repeat: until, repeat-until: _io.eof}')" streams
}

test_the_place_of_an_item() {
    expect_item_obstacle 'seq: [{id: a, type: u1}, {id: b, size: -_io.pos % 4}]' \
        '`b` depends on its position in the stream'
    expect_item_obstacle 'seq: [{id: a, type: u1, -bw-write: b._offset}, {id: b, type: strz}]' \
        '`a` depends on its position in the stream'
    expect_item_obstacle 'seq: [{id: a, type: b3}]' '`items` may end within a byte'
    expect_equal "$(verdict '{id: a, size: 4 - _io.pos % 4, repeat: eos}')" '`a` depends on its position in the stream'
    expect_equal "$(verdict '{id: a, type: b4, repeat: eos}')" '`a` has items that are not whole bytes'
    expect_equal "$(verdict '{id: a, type: strz}, {id: b, size: -_io.pos % 4}, {id: c, type: u1, repeat: eos}')" streams
}

test_other_items() {
    local cause='depends on the items of the last list'
    expect_equal "$(verdict '{id: a, type: u1, -bw-write: b.size}, {id: b, type: u1, repeat: eos}')" "\`a\` $cause"
    expect_equal "$(verdict "$ITEMS" 'instances: {n: {value: items.size}}
types: {item: {seq: [{id: a, size: _root.n + 1}]}}')" "\`a\` $cause"
    expect_equal "$(verdict '{id: a, type: u1, repeat: eos}' 'instances: {n: {value: a.size}}')" streams
}

test_the_bytes_of_the_head() {
    local head="{id: pool, type: pool, size: 4}, $ITEMS" pool='pool: {instances: {first: {pos: 0, type: u1}}}'
    expect_equal "$(verdict "$head" "types: {$pool, item: {seq: [{id: a, size: _root.pool.first}]}}")" \
        '`a` looks at the bytes of the head'
    expect_equal "$(verdict "$head" "types: {$pool, item: {seq: [{id: a, type: u1}],
  instances: {b: {io: _root.pool._io, pos: a, type: u1}}}}")" '`b` looks at the bytes of the head'
    expect_equal "$(verdict "$head" "types: {pool: {}, item: {seq: [{id: a, type: u1}],
  instances: {b: {io: _root.pool._io, pos: a, type: u1, -bw-movable: true}}}}")" '`b` lies outside its record'
}
