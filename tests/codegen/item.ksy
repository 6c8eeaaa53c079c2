meta: {id: item, endian: le, title: 'Ends */ early ??/'}
doc: |
  Names that C and C++ keep for themselves, and text that must stay a comment: */ #error \
  /* ??/
seq:
  - {id: default, type: u1}
  - {id: int, type: u1, enum: a_b}
  - {id: class, type: u1, enum: a}
  - {id: errno, type: read}
  - {id: linux, type: u4, enum: wide}
  - {id: has_on, type: u1}
  - {id: on, type: u1, if: default == 1, -bw-was: [earlier]}
  - {id: nodes, type: node, repeat: eos}
types:
  read:
    seq:
      - {id: item, type: u1, doc: '%s%n "*/'}
  node:
    seq:
      - {id: value, type: u1}
      - {id: leaf, type: leaf}
  leaf:
    instances:
      sum: {value: _parent.value + _root.default}
enums:
  a_b: {1: c}
  a: {2: b_c, 3: off, 4: 'true', 5: no}
  wide: {0xffffffff: all}
