meta: {id: sealed, endian: le}
seq:
  - {id: value, type: u1}
  - {id: sum, type: u1, -bw-write: 'checksum("sum8-neg", value)'}
