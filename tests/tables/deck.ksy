meta: {id: deck, endian: le, encoding: ASCII}
doc: Lists without keys, whose items own runs in a pool.
seq:
  - {id: num_hands, type: u1}
  - {id: num_cards, type: u1}
  - {id: hands, type: hand, repeat: expr, repeat-expr: num_hands}
  - {id: pool, type: pool, size: num_cards}
types:
  pool: {}
  hand:
    seq:
      - {id: name, type: strz, size: 2}
      - {id: bet, type: u1}
      - {id: num_cards, type: u1}
      - {id: first_card, type: u1}
    instances:
      cards:
        io: _parent.pool._io
        pos: first_card
        type: u1
        repeat: expr
        repeat-expr: num_cards
        -bw-movable: true
