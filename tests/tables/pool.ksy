meta: {id: pool, encoding: ASCII}
doc: Cases that have one field name for values of different types.
seq:
  - {id: pool, type: entry, repeat: eos}
types:
  entry:
    seq:
      - {id: tag, type: u1}
      - id: info
        type: {switch-on: tag, cases: {1: word, 2: number}}
  word:
    seq:
      - {id: value, type: strz}
  number:
    seq:
      - {id: value, type: u1}
