# Each field is one that ImHex would get wrong, if it were translated word for word.
meta: {id: traps, endian: be, encoding: ASCII}
seq:
  - {id: any, type: u1, doc: A keyword.}
  - {id: below_zero, type: u1, if: any - 2 < 0}
  - {id: tag, type: strz, size: 4}
  - {id: after_tag, type: u1, if: tag == "ab"}
  - {id: kind, type: u2, enum: kind}
  - {id: kinds, type: u2, enum: kind, repeat: expr, repeat-expr: kind.to_i - 257}
  - {id: small, type: b6, enum: kind}
  - {id: absent, type: u1, if: any == 0}
  - {id: guarded, type: u1, if: any != 0 or kinds.first == kind::none and absent == 1}
  - {id: rounded, size: (any - 4) % 4 + (any - 4) / 2 + 2}
  - {id: lender, type: lender(any)}
  - {id: odd_text, type: str, size: 3, encoding: UTF-16LE}
  - {id: many, type: cell, repeat: expr, repeat-expr: 70000}
types:
  lender:
    meta: {endian: {switch-on: count, cases: {0: le, 1: be}}}
    params: [{id: count, type: u1}]
    seq:
      - {id: number, type: u2}
      - {id: own, size: count}
      - {id: borrower, type: borrower}
  borrower:
    seq: [{id: items, type: u1, repeat: expr, repeat-expr: _parent.count}]
  cell:
    seq: [{id: value, type: u1}]
enums:
  kind: {0: none, 1: one, 258: far}
