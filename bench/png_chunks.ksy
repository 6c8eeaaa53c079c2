meta: {id: png_chunks, endian: be}
doc: The chunks of a PNG file, with their CRCs and nothing else, for timing those.
seq:
  - {id: magic, contents: [137, PNG, 13, 10, 26, 10]}
  - {id: chunks, type: chunk, repeat: eos}
types:
  chunk:
    seq:
      - {id: len, type: u4}
      - {id: kind, size: 4}
      - {id: body, size: len}
      - {id: crc, type: u4, -bw-write: crc32(kind..body)}
