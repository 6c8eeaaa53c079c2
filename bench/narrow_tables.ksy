meta: {id: narrow_tables, endian: le, encoding: UTF-8}
doc: Many small items, so that what a command spends on each one shows. One list has keys.
seq:
  - {id: num_keyed, type: u4}
  - {id: keyed, type: named, repeat: expr, repeat-expr: num_keyed, -bw-key: id}
  - {id: num_plain, type: u4}
  - {id: plain, type: point, repeat: expr, repeat-expr: num_plain}
  - {id: numbers, type: u4, repeat: eos}
types:
  named:
    seq:
      - {id: id, type: u4}
      - {id: name, type: strz}
      - {id: price, type: u4}
      - {id: weight, type: u4}
  point:
    seq:
      - {id: kind, type: u4}
      - {id: x, type: u4}
      - {id: y, type: u4}
      - {id: z, type: u4}
