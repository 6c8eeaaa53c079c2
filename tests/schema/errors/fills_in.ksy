meta: {id: fills_in}
seq:
  - {id: flag, type: u1}
  - {id: a, type: u1, if: flag == 1}
  - {id: b, type: u1, if: not _io.eof}
  - {id: c, type: u1, if: flag == 1}
  - {id: data, size: c}
instances:
  other_condition: {value: 'flag == 2 ? a : 1', -bw-fills-in: true}
  later_field: {value: 'flag == 1 ? a : b', -bw-fills-in: true}
  stream: {value: 'not _io.eof ? b : 1', -bw-fills-in: true}
  len: {value: 'flag == 1 ? c : 4', -bw-fills-in: true}
