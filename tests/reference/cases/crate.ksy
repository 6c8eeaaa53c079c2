meta:
  id: crate
  title: 'Crates & <b>boxes</b>'
  endian: le
  bit-endian: be
doc: |
  First paragraph, with `code | pipe`.

  # <script>alert(1)</script> [link](x) *stars* _lines_
seq:
  - {id: magic, contents: CR}
  - {id: kind, type: u1, enum: kind, doc: 'Either | or', -bw-was: [sort]}
  - {id: wide, type: b1}
  - {id: depth, type: b3}
  - {id: weight, type: u4be, -orig-id: dwWeight, valid: {max: 900}}
  - {id: serial, size: 68}
  - {id: length, type: u1}
  - {id: label, type: str, size: length, encoding: ASCII}
  - {id: padding, type: u2, if: wide}
  - id: content
    size: 8
    type:
      switch-on: kind
      cases:
        kind::nails: nails(depth)
  - {id: marks, type: s1, repeat: until, repeat-until: _ == -1}
  - {id: note, terminator: 10}
  - {id: last, type: u1}
instances:
  heavy: {value: weight > 100}
types:
  nails:
    -bw-was: [tacks]
    params:
      - {id: rows, type: u1}
    seq:
      - {id: counts, type: u2, repeat: expr, repeat-expr: rows}
      - {id: spare, size-eos: true}
    instances:
      first: {pos: 0, type: u1}
enums:
  kind:
    1: {id: nails, doc: Sharp., -bw-was: [pins]}
    200: straw
