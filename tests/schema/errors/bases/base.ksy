meta: {id: base, endian: le}
seq:
  - {id: len, type: u1}
  - {id: name, size: len}
  - {id: stats, type: stats, -bw-inline: true}
instances:
  twice: {value: len * 2}
types:
  stats: {seq: [{id: hp, type: u2}]}
