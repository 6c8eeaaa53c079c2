meta: {id: checksums, endian: le, encoding: ASCII}
seq:
  - {id: a, type: u1, -bw-write: 'checksum("CRC-16/MODBSU", b)'}
  - {id: b, type: u1, -bw-write: 'checksum(a)'}
  - {id: c, type: u1, -bw-write: 'crc32(b..a)'}
  - {id: d, type: str, size: 4, -bw-write: 'crc32(a)'}
  - {id: e, size: 'crc32(a)'}
  - {id: f, type: u1, repeat: expr, repeat-expr: 2, -bw-warn: 'f.sum(_ > 1) > 0'}
