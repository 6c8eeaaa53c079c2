meta:
  id: magic_and_kept
  -bw-magic: {any-of: [AB, ABC]}
seq:
  - {id: a, type: u1, -bw-kept-with: 1}
  - {id: b, type: u1, -bw-write: 0, -bw-kept-with: a, -bw-verify: true}
