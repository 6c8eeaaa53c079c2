meta:
  id: sizes
  endian: le
  encoding: ASCII
doc: Sizes and counts that the writer has to work out. The first byte picks the case.
seq:
  - {id: case, type: u1}
  - id: it
    size-eos: true
    type:
      switch-on: case
      cases:
        1: linear
        2: two_lists
        3: from_header
        4: through_instance
        5: product
        6: rounded
        7: odd_pad
        0xf0: measured_pad
        8: by_argument
        9: by_index
        10: in_bytes
        11: nested
        12: fixed_room
        13: to_trailer
        14: sometimes
        15: wide
        16: gap
        17: ended
        18: hidden_end
        19: declared
        20: ruled
        21: looks_back
        22: empties
        23: stalls
        24: chain
        25: gated
        26: remembers
types:
  linear: # 01
    seq:
      - {id: len, type: u1}
      - {id: data, size: len * 2 - 2}
  two_lists: # 02
    seq:
      - {id: num, type: u1}
      - {id: a, type: u1, repeat: expr, repeat-expr: num}
      - {id: b, type: u1, repeat: expr, repeat-expr: num}
  from_header: # 03
    seq:
      - {id: head, type: head}
      - {id: tail, type: tail}
  through_instance: # 04
    seq:
      - {id: total, type: u2be}
      - {id: text, type: str, size: len_text}
    instances:
      len_text: {value: total - 2}
  product: # 05
    seq:
      - {id: width, type: u1}
      - {id: height, type: u1}
      - {id: pixels, size: width * height}
  rounded: # 06
    seq:
      - {id: len, type: u1}
      - {id: text, type: str, size: len}
      - {id: pad, size: (4 - len) % 4}
      - {id: after, type: u1}
  measured_pad: # f0
    seq:
      - {id: len, type: u1}
      - {id: text, type: str, size: len}
      - {id: pad, size: (4 - len) % 4}
      - {id: masked, size: 1, process: xor(pad.length)}
  odd_pad: # 07
    seq:
      - {id: len, type: u1}
      - {id: text, type: str, size: len}
      - {id: pad, size: 1, if: len % 2 == 1}
      - {id: after, type: u1}
  by_argument: # 08
    seq:
      - {id: len, type: u1}
      - {id: word, type: word(len + 1)}
  by_index: # 09
    seq:
      - {id: lens, type: u1, repeat: expr, repeat-expr: 2}
      - {id: words, type: str, size: 'lens[_index]', repeat: expr, repeat-expr: 2}
  in_bytes: # 0a
    seq:
      - {id: len, type: u1}
      - {id: items, type: u2, repeat: expr, repeat-expr: len / 2}
  nested: # 0b
    seq:
      - {id: len, type: u1}
      - {id: inner, type: named, size: len}
  fixed_room: # 0c
    seq:
      - {id: inner, type: named, size: 5}
      - {id: after, type: u1}
  to_trailer: # 0d
    seq:
      - {id: name, type: strz}
      - {id: body, size: _io.size - _io.pos - 1}
      - {id: trailer, type: u1}
  sometimes: # 0e
    seq:
      - {id: flag, type: u1}
      - {id: len, type: u1}
      - {id: data, size: len, if: flag != 0}
  wide: # 0f
    seq:
      - {id: width, type: u1}
      - {id: len, type: {switch-on: width, cases: {1: u1, 2: u2}}}
      - {id: data, size: len}
  gap: # 10
    seq:
      - {id: ofs, type: u1}
      - {id: name, type: strz}
      - {id: gap, size: ofs - _io.pos}
      - {id: target, type: u1}
  ended: # 11
    seq:
      - {id: items, type: s1, repeat: until, repeat-until: _ < 0}
  hidden_end: # 12
    seq:
      - {id: items, type: pair, repeat: until, repeat-until: _.key == 0, -bw-sentinel: true}
    instances:
      with_end: {value: items.size}
      last_value: {value: items.last.value}
  declared: # 13
    seq:
      - {id: total, type: u1, -bw-write: a._sizeof + b._sizeof}
      - {id: ofs_b, type: u1, -bw-write: b._offset}
      - {id: a, type: strz}
      - {id: b, type: strz}
  ruled: # 14
    seq:
      - {id: magic, contents: [0xca, 0xfe]}
      - {id: version, type: u1, valid: 3}
      - {id: level, type: u1, valid: {min: 1, max: 9}}
  looks_back: # 15
    seq:
      - {id: steps, type: step, repeat: expr, repeat-expr: 3}
  empties: # 16
    seq:
      - {id: num, type: u4}
      - {id: items, size: 0, repeat: expr, repeat-expr: num}
  stalls: # 17
    seq:
      - {id: len, type: u1}
      - {id: items, size: len, repeat: eos}
  chain: # 18
    seq:
      - {id: more, type: u1}
      - {id: next, type: chain, if: more != 0}
  gated: # 19
    seq:
      - {id: len, type: u1}
      - {id: text, type: str, size: len, if: len > 0}
  remembers: # 1a
    seq:
      - {id: name, type: strz}
      - {id: here, size: 0, if: after_name >= 0}
      - {id: more, type: u2}
      - {id: check, type: u1, valid: after_name}
    instances:
      after_name: {value: _io.pos}
  head:
    seq:
      - {id: num, type: u1}
  tail:
    seq:
      - {id: items, type: u2, repeat: expr, repeat-expr: _parent.head.num}
  word:
    params:
      - {id: len, type: u1}
    seq:
      - {id: text, type: str, size: len}
  named:
    seq:
      - {id: name, type: strz}
  pair:
    seq:
      - {id: key, type: u1}
      - {id: value, type: u1}
  step:
    seq:
      - {id: data, size: _parent.steps.size}
