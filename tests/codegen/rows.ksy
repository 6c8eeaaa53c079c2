meta: {id: rows, endian: le, encoding: ASCII}
doc: Rows in which a write has a store of each kind to make.
seq:
  - {id: num, type: u2}
  - {id: items, type: row(_index), repeat: expr, repeat-expr: num}
types:
  row:
    params:
      - {id: i, type: u2}
    seq:
      - {id: magic, contents: [7]}
      - {id: end, type: u4, -bw-write: name._offset + name._sizeof}
      - {id: len, type: u1}
      - {id: name, type: str, size: len}
      - {id: pad, size: len % 2}
      - {id: odd, type: u1, if: i % 2 == 1}
      - {id: body, type: {switch-on: i % 2, cases: {0: u1, 1: f4}}}
    instances:
      total: {value: _parent.num}
