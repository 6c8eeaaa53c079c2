meta: {id: pool}
seq:
  - {id: entries, type: entry, repeat: until, repeat-until: _.last == 1}
types:
  entry:
    seq:
      - {id: last, type: u1}
      - {id: at, type: u1}
      - {id: len, type: u1}
    instances:
      name: {io: _root._io, pos: at, size: len, -bw-movable: true}
