meta: {id: counted, encoding: ASCII}
seq:
  - {id: width, type: u1}
  - {id: num_rows, type: u1}
  - {id: rows, type: row, repeat: expr, repeat-expr: num_rows}
types:
  row:
    seq:
      - {id: cells, type: u1, repeat: expr, repeat-expr: _root.width}
