meta: {id: setters, endian: le}
seq:
  - {id: raw, type: b24le}
  - {id: count, type: leb}
  - {id: kind, type: u1}
  - {id: amount, type: f4}
instances:
  level: {value: (raw ^ 0x800000) - 0x800000}
  speed: {value: amount, if: kind == 1}
types:
  leb:
    seq: [{id: b, type: u1, repeat: until, repeat-until: _ < 128}]
    instances:
      value: {value: 'b[0] & 127 | (b.size > 1 ? (b[1] & 127) << 7 : 0)'}
