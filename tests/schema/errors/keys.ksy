meta: {id: keys, ks-version: 0.12, bit-endian: middle}
seq:
  - {id: hitPoints, type: u2}
  - {id: name, type: str}
  - {id: count, type: u1, size: 1, encoding: ASCII}
  - {id: wide, type: b65}
  - {id: both, size: 1, size-eos: true}
  - {id: magic, contents: [1, 256]}
  - {id: version, contents: 7, valid: 7}
  - {id: ended, terminator: 256, consume: maybe}
  - {id: a, type: u1, repeat: expr}
  - {id: b, type: u1, repeat-until: 'true'}
  - {id: c, type: u1, repeat: forever}
  - {id: d, type: {cases: {1: u1}}}
  - {id: e, size: -1, process: zlib(9)}
  - {id: f, type: u1, valid: {in-enum: true}}
  - {id: g, type: u1, valid: {}}
  - {id: h, type: strz, encoding: klingon}
  - just text
instances:
  i: {value: 1, size: 2}
enums:
  kind: {one: 1, 2: {doc: nameless}}
