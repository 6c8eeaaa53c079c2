meta: {id: hostile, endian: le, encoding: ASCII}
doc: Ways for a small file to ask for endless work. The first byte picks the case.
seq:
  - {id: case, type: u1}
  - id: it
    size-eos: true
    type:
      switch-on: case
      cases:
        1: counted
        2: sized
        3: empties
        4: grid
        5: to_end
        6: until
        7: chain
        8: packed
        9: ring
        10: fork
        11: mutual
        12: doubling
        13: shared_runs
        14: shared_views
        15: padded
types:
  counted: # 01
    seq:
      - {id: num, type: u8}
      - {id: items, type: u8, repeat: expr, repeat-expr: num}
  sized: # 02
    seq:
      - {id: len, type: u4}
      - {id: data, size: len, process: xor(1)}
  empties: # 03
    seq:
      - {id: num, type: u4}
      - {id: items, type: nothing, repeat: expr, repeat-expr: num}
  grid: # 04
    seq:
      - {id: num, type: u4}
      - {id: rows, type: row, repeat: expr, repeat-expr: num}
  to_end: # 05
    seq:
      - {id: len, type: u1}
      - {id: items, size: len, repeat: eos}
  until: # 06
    seq:
      - {id: len, type: u1}
      - {id: items, size: len, repeat: until, repeat-until: _.size > 0}
  chain: # 07
    seq:
      - {id: more, type: u1}
      - {id: next, type: chain, if: more != 0}
  packed: # 08
    seq:
      - {id: data, size-eos: true, process: zlib}
  ring: # 09
    seq:
      - {id: ofs, type: u1}
    instances:
      next: {pos: ofs, type: ring}
      last: {value: next.last.as<u1>}
  fork: # 0a
    seq:
      - {id: ofs, type: u1}
    instances:
      left: {pos: ofs, type: fork, if: ofs != 0}
      right: {pos: ofs, type: fork, if: ofs != 0}
      leaves: {value: 'ofs == 0 ? 1 : left.leaves.as<s8> + right.leaves.as<s8>'}
  mutual: # 0b
    seq:
      - {id: a, type: partner}
      - {id: b, type: partner}
  doubling: # 0c
    seq:
      - {id: more, type: u1}
      - {id: next, type: doubling, if: more != 0}
    instances:
      number: {value: 'more == 0 ? 1 : next.number.as<s8> + next.number.as<s8>'}
      # What looks at a stream is not remembered.
      anew: {value: 'more == 0 ? _io.size : next.anew.as<s8> + next.anew.as<s8>'}
      text: {value: 'more == 0 ? "x" : next.text.as<str> + next.text.as<str>'}
  shared_runs: # 0d
    seq:
      - {id: num, type: u4}
      - {id: entries, type: run, repeat: expr, repeat-expr: num}
  shared_views: # 0e
    seq:
      - {id: num, type: u4}
      - {id: entries, type: window, repeat: expr, repeat-expr: num}
  padded: # 0f
    seq:
      - {id: width, type: u4}
      - {id: height, type: u4}
      - {id: name, type: strz, size: width * height}
  nothing: {}
  row:
    seq:
      - {id: cells, type: nothing, repeat: expr, repeat-expr: _parent.num}
  partner:
    seq:
      - {id: picks_a, type: u1}
    instances:
      other: {value: 'picks_a != 0 ? _parent.a : _parent.b'}
      value: {value: other.value.as<s8> + 1}
  run:
    seq:
      - {id: ofs, type: u4}
      - {id: len, type: u4}
    instances:
      data: {io: _parent._io, pos: ofs, size: len, -bw-movable: true}
  window:
    seq:
      - {id: ofs, type: u4}
      - {id: len, type: u4}
    instances:
      data: {io: _parent._io, pos: ofs, type: u1, repeat: expr, repeat-expr: len}
