meta: {id: extensions, -bw-detect: 1}
seq:
  - {id: a, type: u1, -bw-sentinel: true, -bw-movable: true, -bw-key: id}
  - {id: b, type: item, repeat: expr, repeat-expr: 2, -bw-key: idd, -bw-inline: true}
  - {id: c, type: u1, -bw-inline: true, -bw-flags: true}
  - {id: d, size: 1, -bw-write: 1, -bw-flags: {1: low}}
  - {id: e, size: 1, -bw-write: 1}
  - {id: f, type: u1, -bw-write: crc32(1), -bw-warn: {min: 1, mesage: low}}
  - {id: g, size: 'b.count(_.id > 0) + a._offset + _rest.size'}
instances:
  h: {type: u1, -bw-movable: true}
types:
  item:
    meta: {-bw-detect: true}
    -bw-warn: {min: 1}
    seq: [{id: id, type: u1}]
