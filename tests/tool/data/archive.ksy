meta: {id: archive, endian: le, encoding: ASCII}
seq:
  - {id: magic, contents: AR}
  - {id: num_entries, type: u1}
  - {id: entries, type: entry, repeat: expr, repeat-expr: num_entries, -bw-key: id}
types:
  entry:
    seq:
      - {id: id, type: u1, -bw-warn: {max: 9, message: ids have one digit}}
      - {id: start, type: u1}
    instances:
      body: {io: _root._io, pos: start, type: body}
  body:
    seq:
      - {id: scale, type: f4, -bw-warn: {min: 0, message: scales are not negative}}
