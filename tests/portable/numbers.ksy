meta: {id: numbers, endian: le, encoding: UTF-8}
doc: Every kind of number in both orders, off its alignment, alone and in what a host may copy whole.
seq:
  - {id: byte, type: s1}
  - {id: little, type: ordered(true)}
  - {id: big, type: ordered(false)}
  - {id: pairs, type: pair, repeat: expr, repeat-expr: 2}
  - {id: high_first, type: b3}
  - {id: high_wide, type: b37}
  - {id: low_first, type: b3le}
  - {id: low_wide, type: b37le}
  - {id: len_text, type: u1}
  - {id: text, type: str, size: len_text}
  - {id: words, type: u2be, repeat: expr, repeat-expr: 2}
  - {id: floats, type: f4, repeat: eos}
instances:
  product: {value: little.u32 * 10000}
  quotient: {value: little.s64 / 7}
  is_high: {value: 'text > "z"'}
  scaled: {value: 'floats[0] * byte'}
  overlap: {pos: 1, type: u4be}
types:
  ordered:
    params:
      - {id: is_little, type: bool}
    meta:
      endian: {switch-on: is_little, cases: {true: le, false: be}}
    seq:
      - {id: u16, type: u2}
      - {id: s16, type: s2}
      - {id: u32, type: u4}
      - {id: s32, type: s4}
      - {id: u64, type: u8}
      - {id: s64, type: s8}
      - {id: single, type: f4}
      - {id: wide, type: f8}
  pair:
    seq:
      - {id: count, type: u4}
      - {id: rate, type: f4}
