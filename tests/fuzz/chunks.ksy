meta:
  id: chunks
  title: Checksummed chunks, some of them packed
  endian: be
seq:
  - {id: key, type: u1}
  - {id: chunks, type: chunk, repeat: eos}
types:
  chunk:
    seq:
      - {id: len_body, type: u2}
      - {id: tag, type: str, size: 2, encoding: ASCII}
      - id: body
        size: len_body
        type:
          switch-on: tag
          cases: {'"zp"': zipped, '"xo"': masked, '"pt"': points}
      - {id: padding, size: len_body % 2}
      - {id: crc, type: u4, -bw-write: 'crc32(tag, body)'}
  zipped:
    seq:
      - {id: inner, type: points, size-eos: true, process: zlib}
  masked:
    seq:
      - {id: turned, size: 2, process: rol(3)}
      - {id: text, type: line, size-eos: true, process: xor(_root.key)}
  line:
    seq:
      - {id: word, type: str, terminator: 0x2c, consume: false, encoding: ISO-8859-1}
      - {id: tail, terminator: 0x0a, include: true, eos-error: false}
  points:
    seq:
      - {id: order, type: u1, valid: {max: 1}}
      - {id: points, type: point, repeat: until, repeat-until: _.x == -1, -bw-sentinel: true}
    types:
      point:
        meta:
          endian: {switch-on: _parent.order, cases: {0: le, 1: be}}
        seq:
          - {id: x, type: s2}
          - {id: y, type: f4, if: x != -1}
