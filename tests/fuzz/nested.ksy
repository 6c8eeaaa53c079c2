meta:
  id: nested
  title: Tagged values that contain each other
  endian: be
  bit-endian: be
seq:
  - {id: magic, contents: TR}
  - {id: num_values, type: u1}
  - {id: values, type: value, repeat: expr, repeat-expr: num_values}
types:
  value:
    seq:
      - {id: kind, type: b4, enum: kind}
      - {id: is_named, type: b1}
      - {id: small, type: b3}
      - {id: name, type: strz, encoding: Shift_JIS, if: is_named}
      - id: body
        type:
          switch-on: kind
          cases:
            kind::integer: s8
            kind::single: f4
            kind::real: f8
            kind::text: text
            kind::list: list
            kind::box: box
            kind::varint: varint
            kind::row: row(small)
    instances:
      scaled: {value: 100 / small}
  text:
    seq:
      - {id: len_wide, type: u1}
      - {id: wide, type: str, size: len_wide * 2, encoding: UTF-16LE}
      - {id: label, type: str, size: 6, terminator: 0, encoding: UTF-8}
      - {id: code, type: str, size: 3, pad-right: 0x20, encoding: ASCII}
    instances:
      number: {value: code.to_i}
      middle: {value: 'label.substring(1, len_wide).reverse'}
  list:
    seq:
      - {id: items, type: value, repeat: until, repeat-until: _.kind == kind::end}
  box:
    seq:
      - {id: len_inner, type: u2}
      - {id: inner, type: value, size: len_inner - 2}
  varint:
    seq:
      - {id: groups, type: u1, repeat: until, repeat-until: _ < 0x80}
    instances:
      low: {value: '(groups[0] & 0x7f) << groups.last'}
  row:
    params:
      - {id: width, type: u1}
    seq:
      - {id: cells, type: b5, repeat: expr, repeat-expr: width}
enums:
  kind: {0: end, 1: integer, 2: single, 3: real, 4: text, 5: list, 6: box, 7: varint, 8: row}
