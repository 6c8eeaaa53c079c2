meta: {id: zoo, endian: le}
doc: Records that are a switch, with two lists of one type inside one case.
seq:
  - {id: pens, type: pen, repeat: eos, -bw-key: number}
types:
  pen:
    seq:
      - {id: number, type: u1}
      - {id: kind, type: u1}
      - id: animal
        type: {switch-on: kind, cases: {1: bird, 2: fish}}
  bird:
    seq:
      - {id: age, type: u1}
      - {id: num_breakfasts, type: u1}
      - {id: num_dinners, type: u1}
      - {id: breakfasts, type: meal, repeat: expr, repeat-expr: num_breakfasts}
      - {id: dinners, type: meal, repeat: expr, repeat-expr: num_dinners}
  fish:
    seq:
      - {id: age, type: u1}
      - {id: tag, type: u8}
  meal:
    seq:
      - {id: grams, type: u1}
