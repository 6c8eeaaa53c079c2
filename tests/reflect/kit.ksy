meta: {id: kit, endian: le, encoding: ASCII}
doc: Keyed records with hints, a switch, a rule and runs in a pool; and strings with tails.
seq:
  - {id: num_tools, type: u1}
  - {id: tools, type: tool, repeat: expr, repeat-expr: num_tools, -bw-key: id}
  - {id: num_tags, type: u1}
  - {id: tags, type: strz, size: 3, repeat: expr, repeat-expr: num_tags}
  - {id: pool, type: pool, size-eos: true}
types:
  pool: {}
  tool:
    seq:
      - {id: id, type: u1}
      - {id: name, type: strz, size: 3}
      - id: wear
        type: s1
        -bw-default: 5
        -bw-warn: {expr: _ < 100, message: worn out}
      - {id: kind, type: u1}
      - id: head
        type: {switch-on: kind, cases: {1: blade, 2: f4}}
      - {id: num_marks, type: u1}
      - {id: first_mark, type: u1}
    instances:
      marks:
        io: _parent.pool._io
        pos: first_mark
        type: u1
        repeat: expr
        repeat-expr: num_marks
        -bw-movable: true
  blade:
    seq:
      - {id: edge, type: u1, -bw-default: 9}
