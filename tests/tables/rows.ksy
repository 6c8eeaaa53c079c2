meta: {id: rows}
doc: A field that is plain data in one place, and a length in another.
seq:
  - {id: spare, type: head}
  - {id: top, type: row}
  - {id: rows, type: row, repeat: eos}
types:
  head:
    seq:
      - {id: length, type: u1}
  row:
    seq:
      - {id: head, type: head}
      - {id: cells, type: u1, repeat: expr, repeat-expr: head.length}
