# Least significant group first, up to 64 bits; each group hands a running total to the next.
meta: {id: leb}
seq:
  - id: parts
    type: 'part(_index, _index == 0 ? 0 : parts[_index - 1].total)'
    repeat: until
    repeat-until: not _.more
instances:
  number: {value: parts.last.total}
  sign: {value: 'parts.size < 10 ? 1 << parts.size * 7 - 1 : 0'}
  signed_number: {value: (number.as<s8> ^ sign) - sign}
types:
  part:
    params: [{id: place, type: u1}, {id: below, type: u8}]
    seq:
      - {id: more, type: b1, valid: {expr: place < 9 or not _}}
      - {id: bits, type: b7, valid: {expr: place < 9 or _ < 2}}
    instances:
      total: {value: below | bits << 7 * place}
