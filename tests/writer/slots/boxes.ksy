meta: {id: boxes}
seq:
  - {id: box, type: box}
instances:
  first: {io: box.slot._io, pos: 0, size: 0}
types:
  box:
    seq:
      - {id: len, type: u1}
      - {id: slot, size: len, type: slot}
      - {id: pad, size: len % 2}
  slot: {}
