meta: {id: chunked}
seq:
  - {id: chunks, type: chunk, repeat: until, repeat-until: _.tag == 9 or _io.eof}
types:
  chunk:
    seq:
      - {id: tag, type: u1}
      - {id: data, process: zlib, if: tag == 1}
