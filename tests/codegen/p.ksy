meta: {id: p, endian: le}
doc: A root with the name of a variable, and fields whose presence or hints are easy to get wrong.
seq:
  - {id: flag, type: u1}
  - {id: format, type: u1}
  - {id: p, size: format, if: flag == 1, -bw-was: [items]}
  - {id: choice, if: flag != 9, type: {switch-on: flag, cases: {3: u1, 4: u2}}}
  - {id: group, type: group, if: flag == 2, -bw-inline: true}
  - {id: never, type: u1, if: ~flag == (format | flag)}
  - {id: speed, type: f4, if: flag == 5}
  - {id: bits, type: b7, repeat: expr, repeat-expr: 2, if: flag == 6}
instances:
  pace: {value: speed}
types:
  group:
    seq:
      - {id: first, type: u1}
      - {id: second, type: u1, if: first == 1}
