meta: {id: syntax}
instances:
  a: {value: (1 + 2}
  b: {value: true && false}
  c: {value: 1 = 1}
  d: {value: 18446744073709551616}
  e: {value: '"\q"'}
  f: {value: '"open'}
  g: {value: 'f"{1"'}
  h: {value: [1, 2]}
  i: {value: 1 2}
