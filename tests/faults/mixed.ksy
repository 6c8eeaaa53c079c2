meta: {id: mixed, endian: le, encoding: CP949}
doc: A little of everything that allocates.
seq:
  - {id: num_items, type: u1}
  - {id: items, type: item, repeat: expr, repeat-expr: num_items, -bw-key: id}
  - {id: len_packed, type: u1}
  - {id: packed, size: len_packed, process: zlib, type: pair}
  - {id: masked, size: 2, process: xor(0x55)}
  - {id: chain, type: link}
  - {id: ofs_view, type: u1, -bw-write: items._offset + 21}
  - {id: len_pool, type: u1}
  - {id: pool, size: len_pool, type: blob}
  - {id: slices, type: slice, repeat: eos}
instances:
  view: {pos: ofs_view, type: pair}
  title: {value: 'f"{items[0].name}{num_items}"'}
types:
  item:
    seq:
      - {id: id, type: u1}
      - {id: name, type: strz, size: 6, -bw-was: [title]}
      - {id: ratio, type: f4, -bw-default: 1.5}
      - {id: kind, type: u1, enum: kind}
      - {id: body, size: 2, type: {switch-on: kind, cases: {kind::wild: pair}}}
  pair:
    seq:
      - {id: x, type: u1}
      - {id: y, type: u1}
  link:
    seq:
      - {id: more, type: u1}
      - {id: next, type: link, if: more != 0}
  blob:
    seq:
      - {id: bytes, size-eos: true}
  slice:
    seq:
      - {id: first, type: u1}
      - {id: num, type: u1}
    instances:
      values:
        {io: _parent.pool._io, pos: first, type: u1, repeat: expr, repeat-expr: num, -bw-movable: true}
enums:
  kind: {1: wild}
