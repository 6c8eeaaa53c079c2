meta: {id: duplicates}
seq:
  - {id: unk, type: u1}
  - {id: unk, type: u1}
  - {id: count, type: u1, type: s1}
  - {id: total, type: u1, -bw-was: [count]}
  - id: body
    type: {switch-on: count, cases: {1: u1, 0x1: s1}}
enums:
  kind: {1: one, 0x01: uno, 2: one}
