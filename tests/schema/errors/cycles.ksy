meta: {id: cycles}
seq:
  - {id: nothing, type: empty, repeat: eos}
instances:
  a: {value: b + 1}
  b: {value: a + 1}
  c: {value: d.as<u4>}
  d: {pos: c, type: u1}
types:
  empty: {}
  hen: {seq: [{id: inner, type: egg}]}
  egg: {seq: [{id: inner, type: hen, repeat: expr, repeat-expr: 2}]}
  chain: {seq: [{id: more, type: u1}, {id: next, type: chain, if: more != 0}]}
