meta: {id: types}
seq:
  - {id: kind, type: u1, enum: kind}
  - {id: raw, size: kind, if: 1}
  - {id: called, type: 'pair(1.5)'}
  - {id: short, type: pair}
  - {id: choice, type: {switch-on: called, cases: {_: u1}}}
  - {id: hidden, size: 1, process: 'xor("key")', parent: 5}
instances:
  a: {value: kind == 1}
  b: {value: 'kind < kind::one'}
  c: {value: '"a" - 1'}
  d: {value: 'true ? 1 : "one"'}
  e: {value: 'kind[0]'}
  f: {value: raw.to_s}
  g: {value: raw.to_s(d)}
  h: {value: '"a".as<u4>'}
  i: {value: 'f"{1.5}"'}
  j: {value: _ + _index}
  k: {value: raw._sizeof}
  l: {value: '[called].max'}
  m: {value: _parent.kind}
  n: {value: 1.5, enum: kind}
  o: {value: '[1, "two"]'}
types:
  pair: {params: [{id: count, type: u1}]}
enums:
  kind: {1: one}
