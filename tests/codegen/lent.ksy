meta: {id: lent, endian: le}
doc: What kinds.ksy imports.
seq:
  - {id: base, type: u1}
  - {id: inner, type: inner}
types:
  inner:
    seq:
      - {id: value, type: u1}
