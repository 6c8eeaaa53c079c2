meta: {id: worded, encoding: ASCII}
seq:
  - {id: any, type: u1}
  - {id: words, type: strz, size: 4, repeat: until, repeat-until: _ == "end", if: any != 0}
