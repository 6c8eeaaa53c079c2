meta: {id: implied_needs_a_rule}
seq:
  - {id: a, type: u1, -bw-implied: 1}
