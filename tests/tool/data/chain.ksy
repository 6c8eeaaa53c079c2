meta: {id: chain}
seq:
  - {id: first, type: link}
types:
  link:
    seq:
      - {id: target, type: u1}
    instances:
      left: {pos: target, type: link}
      right: {pos: target, type: link}
