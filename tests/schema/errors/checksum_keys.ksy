meta: {id: checksum_keys, endian: le, encoding: ASCII}
seq:
  - {id: a, type: u1, -bw-verify: false}
  - {id: b, type: u1, -bw-radix: 8, -bw-write: a}
  - {id: c, type: str, size: 2, -bw-radix: 17, -bw-write: a}
  - {id: d, type: strz, process: deflate}
