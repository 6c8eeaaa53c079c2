meta: {id: stall, endian: le, encoding: UTF-8}
doc: A relative of shop, with fields that are renamed, resized, dropped and new.
seq:
  - {id: version, type: u1}
  - {id: keeper, type: strz, size: 4, -bw-was: [owner]}
  - {id: num_items, type: u1}
  - {id: items, type: item, repeat: expr, repeat-expr: num_items}
types:
  item:
    seq:
      - {id: id, type: u2}
      - {id: len_name, type: u1}
      - {id: name, type: str, size: len_name}
      - {id: price, type: u1}
      - {id: unit_weight, type: f8}
      - {id: grade, type: u1, enum: grade}
      - {id: sizes, type: u1, repeat: expr, repeat-expr: 1}
      - {id: stock, type: u1, -bw-default: 9}
enums:
  grade: {10: plain, 20: fine}
