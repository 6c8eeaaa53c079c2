meta: {id: names, encoding: ASCII}
seq:
  - {id: num_rows, type: u1}
  - {id: rows, type: row, repeat: expr, repeat-expr: num_rows}
types:
  row:
    seq: [{id: ofs, type: u1}]
    instances: {text: {pos: ofs, type: strz, -bw-movable: true}}
