meta: {id: paired}
seq:
  - {id: pairs, type: pair, repeat: until, repeat-until: _.key == 7, -bw-sentinel: true}
types:
  pair:
    seq:
      - {id: key, type: u1}
      - {id: value, type: u1}
