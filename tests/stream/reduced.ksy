meta: {id: reduced}
seq:
  - {id: total, type: u1}
  - {id: items, type: u1, repeat: expr, repeat-expr: total - 2}
