meta:
  id: forms
  endian: le
  encoding: ASCII
  ks-opaque-types: true
doc: The ways in which a value may be stored. The first byte picks the case.
seq:
  - {id: case, type: u1}
  - id: it
    size-eos: true
    type:
      switch-on: case
      cases:
        1: fixed_text
        2: padded_text
        3: open_text
        4: shared_end
        5: with_end
        6: wide_text
        7: text_list
        8: whole_bits
        9: spare_bits
        10: ordered
        11: by_text
        12: scrambled
        13: packed
        14: summed
        15: custom
        16: floats
types:
  fixed_text: # 01
    seq:
      - {id: name, type: strz, size: 6}
  padded_text: # 02
    seq:
      - {id: name, type: str, size: 4, pad-right: 0x20}
  open_text: # 03
    seq:
      - {id: name, type: strz, eos-error: false}
  shared_end: # 04
    seq:
      - {id: name, type: str, terminator: 0x7c, consume: false}
      - {id: bar, type: u1}
  with_end: # 05
    seq:
      - {id: line, terminator: 10, include: true}
  wide_text: # 06
    seq:
      - {id: name, type: strz, encoding: UTF-16LE}
    instances:
      length: {value: name.length}
  text_list: # 07
    seq:
      - {id: names, type: strz, size: 3, repeat: eos}
  whole_bits: # 08
    seq:
      - {id: a, type: b3}
      - {id: b, type: b13}
      - {id: c, type: b4le}
      - {id: d, type: b12le}
  spare_bits: # 09
    seq:
      - {id: a, type: b3}
      - {id: byte, type: u1}
      - {id: nibbles, type: b4, repeat: eos}
  ordered: # 0a
    seq:
      - {id: order, type: u1}
      - {id: body, type: ordered_body}
  by_text: # 0b
    seq:
      - {id: tag, type: str, size: 1}
      - {id: body, size: 2, type: {switch-on: tag, cases: {'"p"': point, '"n"': number}}}
  scrambled: # 0c
    seq:
      - {id: key, type: u1}
      - {id: a, size: 2, process: xor(key)}
      - {id: b, size: 2, process: 'xor([1, 2])', type: point}
      - {id: c, size: 1, process: rol(3)}
  packed: # 0d
    seq:
      - {id: len, type: u1}
      - {id: body, size: len, process: zlib, type: point}
  summed: # 0e
    seq:
      - {id: a, type: str, size: 4}
      - {id: b, type: strz}
      - {id: crc, type: u4be, -bw-write: 'crc32(a, b)'}
  custom: # 0f
    seq:
      - {id: body, size: 2, process: test.shift(3)}
      - {id: blob, type: counted(1)}
  floats: # 10
    seq:
      - {id: a, type: f4be}
      - {id: b, type: f8}
  ordered_body:
    meta:
      endian: {switch-on: _parent.order, cases: {0: le, 1: be}}
    seq:
      - {id: value, type: u2}
  point:
    seq:
      - {id: x, type: u1}
      - {id: y, type: u1}
  number:
    seq:
      - {id: value, type: u1}
