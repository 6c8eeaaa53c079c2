meta: {id: plain_word, endian: be}
seq:
  - {id: value, type: u2}
