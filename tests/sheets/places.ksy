meta: {id: places, endian: le, encoding: CP949}
doc: Values that spreadsheets damage.
seq:
  - {id: places, type: place, repeat: eos, -bw-key: id}
types:
  place:
    seq:
      - {id: id, type: u1}
      - {id: label, type: strz}
      - {id: north, type: f8}
      - {id: serial, type: u8}
