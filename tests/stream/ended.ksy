meta: {id: ended, endian: be}
seq:
  - {id: numbers, type: u2, repeat: until, repeat-until: _ == 0xffff, -bw-sentinel: true}
