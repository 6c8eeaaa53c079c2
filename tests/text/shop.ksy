meta: {id: shop, endian: le}
doc: One of each kind of value that text has a form for.
seq:
  - {id: version, type: u1, -bw-default: 2}
  - {id: num_items, type: u1}
  - {id: items, type: item, repeat: expr, repeat-expr: num_items}
types:
  item:
    seq:
      - {id: kind, type: u1, enum: kind}
      - {id: price, type: s2, -bw-was: [cost]}
      - {id: weight, type: f4}
      - {id: marks, type: u1, -bw-flags: mark}
      - {id: name, type: strz, size: 8, encoding: CP949, -bw-was: [title]}
      - {id: serial, type: u8, if: _root.version >= 2}
      - {id: sizes, type: u1, repeat: expr, repeat-expr: 2, -bw-default: 7}
      - id: detail
        type:
          switch-on: kind
          cases: {kind::sword: blade, kind::scroll: note}
  blade:
    seq:
      - {id: reach, type: f8}
      - {id: 'on', type: b1}
      - {id: edge, type: b7}
  note:
    seq:
      - {id: len_body, type: u1}
      - {id: body, size: len_body}
enums:
  kind:
    0: 'no'
    1: {id: sword, -bw-was: [sabre]}
    2: scroll
  mark: {1: rare, 2: cursed}
