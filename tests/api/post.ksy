meta: {id: post, endian: le, encoding: CP949}
seq:
  - {id: num_letters, type: u1}
  - {id: letters, type: letter, repeat: expr, repeat-expr: num_letters, -bw-key: number}
  - {id: num_chunks, type: u1}
  - {id: chunks, type: chunk, repeat: expr, repeat-expr: num_chunks, -bw-key: tag}
  - {id: num_packs, type: u1}
  - {id: packs, type: pack, repeat: expr, repeat-expr: num_packs}
types:
  letter:
    seq:
      - {id: number, type: u1, -bw-default: 7}
      - {id: sort, type: u1, enum: sort}
      - id: body
        type:
          switch-on: sort
          cases: {sort::ping: ping, sort::echo: ping, sort::reply: letter, sort::note: note}
  ping: {seq: [{id: delay, type: u2, -bw-default: 300}]}
  note: {seq: [{id: text, type: strz}]}
  chunk:
    seq:
      - {id: tag, type: str, size: 2}
      - {id: len, type: u1}
      - {id: data, size: len, type: {switch-on: tag, cases: {'"PI"': ping, '"NO"': note}}}
  marked:
    seq:
      - {id: code, size: 2}
      - {id: data, type: {switch-on: name, cases: {'"PI"': ping, '"NO"': note}}}
    instances:
      name: {value: code.to_s("ASCII")}
  pack:
    seq:
      - {id: flags, type: u1}
      - {id: items, type: {switch-on: flags >> 4, cases: {1: ping, 2: note}}, repeat: expr, repeat-expr: 2}
enums:
  sort: {1: ping, 2: echo, 3: reply, 4: note}
