meta:
  id: places
  endian: le
  encoding: ASCII
doc: Positioned instances, those that stay and those that move. The first byte picks the case.
seq:
  - {id: case, type: u1}
  - id: it
    size-eos: true
    type:
      switch-on: case
      cases:
        1: past_text
        2: before_text
        3: followed
        4: pointed_text
        5: deep
        6: counted_later
        7: archive
        8: pool_first
        9: loop
        10: counted_within
        11: offset_table
types:
  past_text: # 01
    seq:
      - {id: ofs, type: u1}
      - {id: name, type: strz}
    instances:
      target: {pos: ofs, type: u2}
  before_text: # 02
    seq:
      - {id: ofs, type: u1}
      - {id: value, type: u1}
      - {id: name, type: strz}
    instances:
      target: {pos: ofs, type: u1}
  followed: # 03
    seq:
      - {id: ofs, type: u1, -bw-write: last._offset}
      - {id: name, type: strz}
      - {id: last, type: u1}
    instances:
      target: {pos: ofs, type: u1}
  pointed_text: # 04
    seq:
      - {id: ofs, type: u1}
    instances:
      text: {pos: ofs, type: strz}
  deep: # 05
    seq:
      - {id: name, type: strz}
    instances:
      pointer: {pos: 0, type: pointer}
  counted_later: # 06
    seq:
      - {id: items, type: u1, repeat: expr, repeat-expr: num}
    instances:
      num: {pos: _io.size - 1, type: u1}
  archive: # 07
    seq:
      - {id: num, type: u1}
      - {id: ofs, type: u1}
    instances:
      index: {pos: ofs, type: lump, repeat: expr, repeat-expr: num}
  pool_first: # 08
    seq:
      - {id: len, type: u1}
      - {id: pool, size: len, type: blob}
      - {id: slices, type: slice, repeat: eos}
  loop: # 09
    seq:
      - {id: ofs, type: u1}
    instances:
      next: {pos: ofs, type: loop}
      depth: {value: next.depth.as<s8> + 1}
  counted_within: # 0a
    seq:
      - {id: head, size: 2}
      - {id: items, type: u1, repeat: expr, repeat-expr: num}
    instances:
      num: {pos: 1, type: u1}
  offset_table: # 0b
    seq:
      - {id: offsets, type: u1, repeat: expr, repeat-expr: 2}
    instances:
      names: {type: indexed(_index), repeat: expr, repeat-expr: 2}
  indexed:
    params:
      - {id: i, type: u1}
    instances:
      text: {pos: '_parent.offsets[i]', type: strz, -bw-movable: true}
  pointer:
    seq:
      - {id: ofs, type: u1}
    instances:
      target: {pos: ofs, type: u1}
  lump:
    seq:
      - {id: ofs, type: u1}
      - {id: len, type: u1}
    instances:
      data: {io: _parent._io, pos: ofs, size: len, -bw-movable: true}
  blob:
    seq:
      - {id: bytes, size-eos: true}
  slice:
    seq:
      - {id: first, type: u1}
      - {id: num, type: u1}
    instances:
      items:
        io: _parent.pool._io
        pos: first * 2
        type: u2be
        repeat: expr
        repeat-expr: num
        -bw-movable: true
