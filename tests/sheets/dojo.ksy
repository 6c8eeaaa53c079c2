meta: {id: dojo, endian: le, encoding: ASCII}
doc: Three levels of lists, with a key, with names and with neither. Each value has an unnamed byte.
seq:
  - {id: schools, type: school, repeat: eos, -bw-key: id}
types:
  school:
    seq:
      - {id: id, type: u1}
      - {id: rank, type: boxed, size: 2}
      - {id: num_attacks, type: u1}
      - {id: attacks, type: technique, repeat: expr, repeat-expr: num_attacks}
      - {id: num_evades, type: u1}
      - {id: evades, type: technique, repeat: expr, repeat-expr: num_evades}
  technique:
    seq:
      - {id: name, type: str, size: 2}
      - {id: weight, type: boxed, size: 2}
      - {id: num_moves, type: u1}
      - {id: moves, type: move, repeat: expr, repeat-expr: num_moves}
  move:
    seq:
      - {id: kind, type: boxed, size: 2}
  boxed:
    seq:
      - {id: value, type: u1}
