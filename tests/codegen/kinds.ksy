meta: {id: kinds, endian: le, encoding: ASCII, imports: [lent]}
doc: Lists, structs and mixed kinds as values in expressions. The first byte picks the case.
seq:
  - {id: case, type: u1}
  - id: it
    size-eos: true
    type:
      switch-on: case
      cases: {1: lists, 2: mixtures, 3: borrower, 4: judged, 5: until_end, 6: shifted, 7: tail_area}
types:
  lists: # 01
    seq:
      - {id: bytes, type: u1, repeat: expr, repeat-expr: 2}
      - {id: shorts, type: s2, repeat: expr, repeat-expr: 2}
      - {id: floats, type: f4, repeat: expr, repeat-expr: 1}
      - {id: words, type: str, size: 1, repeat: expr, repeat-expr: 2}
      - {id: points, type: point, repeat: expr, repeat-expr: 2}
      - {id: user, type: 'user(shorts, points, words)'}
    instances:
      same_bytes: {value: bytes}
      same_shorts: {value: shorts}
      same_floats: {value: floats}
      same_points: {value: points}
      chosen: {value: 'bytes[0] > 1 ? bytes : shorts'}
      built: {value: '[bytes[0], 7].as<bytes>'}
      widened: {value: 'same_shorts.as<f8[]>'}
      remainder: {value: 'floats[0] % 2'}
      by_zero: {value: 'floats[0] / (bytes[0] - 1)'}
      either: {value: 'bytes[0] > 1 ? bytes[1] : shorts[0]'}
  user:
    params:
      - {id: numbers, type: 's2[]'}
      - {id: points, type: 'point[]'}
      - {id: words, type: 'str[]'}
    instances:
      total: {value: 'numbers[0] + numbers.last + points[1].x'}
      joined: {value: 'words[1] + words.first'}
      past_end: {value: 'points[2].x'}
  mixtures: # 02
    seq:
      - {id: tag, type: u1}
      - {id: body, type: {switch-on: tag, cases: {0: point, 1: u8, 2: f8, 3: strz, 4: label}}}
    instances:
      same: {value: body}
      as_real: {value: body.as<f8>}
      parents_tag: {value: body.as<struct>._parent.as<mixtures>.tag}
      stream_size: {value: body.as<struct>._io.size}
  borrower: # 03
    seq:
      - {id: mine, type: u1}
      - {id: theirs, type: lent}
    instances:
      up: {value: theirs.inner._parent.base}
      top: {value: theirs.inner._root.base}
  judged: # 04
    seq:
      - {id: items, type: u1, repeat: until, repeat-until: _ == 0, -bw-sentinel: true}
      - {id: all_small, type: u1, -bw-write: '(items.all(_ < 10)).to_i'}
      - {id: any_five, type: u1, -bw-write: '(items.any(_ == 5)).to_i'}
  until_end: # 05
    seq:
      - {id: items, type: u1, repeat: until, repeat-until: _io.eof}
  shifted: # 06
    seq:
      - {id: len, type: u1}
      - {id: data, size: (len << 1).as<u4>}
  tail_area: # 07
    seq:
      - {id: ofs, type: u1}
      - {id: len, type: u1}
      - {id: rest, size-eos: true}
    instances:
      data: {pos: ofs, size: len, -bw-movable: true}
  point:
    seq:
      - {id: x, type: u1}
  label:
    seq:
      - {id: letter, type: str, size: 1}
