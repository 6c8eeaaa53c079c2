meta: {id: message, endian: be, encoding: ASCII}
seq:
  - {id: sync, contents: [0xaa]}
  - {id: len_text, type: u1}
  - {id: text, type: str, size: len_text}
  - {id: sum, type: u1, -bw-write: 'checksum("sum8", text)'}
