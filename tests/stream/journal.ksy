meta: {id: journal, endian: le, encoding: ASCII}
seq:
  - {id: magic, contents: "J"}
  - {id: title, type: strz}
  - {id: entries, type: entry, repeat: eos}
types:
  entry:
    seq:
      - {id: level, type: u1, valid: {max: 3}}
      - {id: len_body, type: u1, valid: {max: 100}}
      - {id: body, type: body, size: len_body}
      - {id: sum, type: u1, -bw-write: 'checksum("sum8", level..body)'}
  body:
    seq:
      - {id: code, type: u2}
      - {id: notes, type: u1, repeat: eos}
