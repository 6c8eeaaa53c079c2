meta: {id: defaults, endian: le, encoding: ASCII}
seq:
  - {id: a, type: u1, -bw-default: 256}
  - {id: b, type: s2, -bw-default: -32769}
  - {id: c, type: u8, -bw-default: -1}
  - {id: d, type: f4, -bw-default: 1e39}
  - {id: e, type: u1, -bw-default: a + 1}
  - {id: f, type: u1, enum: kind, -bw-default: onee}
  - {id: g, type: strz, size: 3, -bw-default: four}
  - {id: h, size: 3, -bw-default: [1, 2]}
  - {id: i, type: u1, repeat: expr, repeat-expr: 2, -bw-default: []}
  - {id: j, type: s1, -bw-default: -128}
enums:
  kind: {1: one}
