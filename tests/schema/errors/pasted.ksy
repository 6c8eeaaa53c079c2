meta: {id: pasted}
seq:
  - {id: a, size: 1 + 1}
