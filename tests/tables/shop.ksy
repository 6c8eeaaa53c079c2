meta: {id: shop, endian: le, encoding: CP949}
doc: A keyed table with a value of every kind.
seq:
  - {id: version, type: u1}
  - {id: owner, type: strz, size: 4}
  - {id: num_items, type: u1}
  - {id: items, type: item, repeat: expr, repeat-expr: num_items, -bw-key: id, -bw-was: [goods]}
instances:
  count_byte: {pos: 5, type: u1}
  initial: {pos: 1, type: u1}
types:
  item:
    seq:
      - {id: id, type: u1}
      - {id: len_name, type: u1}
      - {id: name, type: str, size: len_name}
      - {id: price, type: s2, -bw-was: [cost]}
      - {id: unit_weight, type: f4}
      - {id: grade, type: u1, enum: grade, -bw-default: plain}
      - {id: traits, type: u1, -bw-flags: {1: rare, 2: cursed}, -bw-default: 0}
      - {id: sizes, type: u1, repeat: expr, repeat-expr: 2, -bw-default: 0}
      - {id: tax, type: u1, if: _root.version >= 2}
    instances:
      pair_price: {value: price * 2}
enums:
  grade: {1: plain, 2: fine}
