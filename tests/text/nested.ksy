meta: {id: nested, endian: be}
doc: Recursion, switches on data outside their owner, and charsets that do not always convert back.
seq:
  - {id: mode, type: u1}
  - {id: japanese, type: strz, encoding: CP932}
  - {id: wide, type: str, size: 4, encoding: UTF-16BE}
  - {id: tree, type: node}
types:
  node:
    seq:
      - id: leaves
        type:
          switch-on: _root.mode + _index
          cases: {0: small, 1: large, 2: large}
        repeat: expr
        repeat-expr: 2
      - {id: more, type: u1}
      - id: next
        type:
          switch-on: more
          cases: {1: node}
  small:
    seq:
      - {id: value, type: u1}
  large:
    seq:
      - {id: value, type: u2}
