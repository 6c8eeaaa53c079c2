meta:
  id: read_later
  endian: {switch-on: mark, cases: {1: le, _: be}}
seq:
  - {id: body, size: len}
  - {id: more, size: doubled}
  - {id: len, type: u1, if: len > 0}
  - {id: mark, type: u1, valid: {max: mark}}
  - {id: fine, size: '_index == 0 ? 1 : fine[_index - 1].size', repeat: expr, repeat-expr: 2}
instances:
  doubled: {value: len * 2}
