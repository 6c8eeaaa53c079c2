meta: {id: value_keys, endian: le, encoding: UTF-8}
seq:
  - {id: count, type: u1}
instances:
  number: {value: count + 1, -bw-file-name: true}
  text: {value: '"a"', -bw-default-for: count}
  other: {value: 1, -bw-default-for: missing}
