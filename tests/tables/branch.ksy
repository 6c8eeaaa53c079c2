meta: {id: branch, endian: le}
doc: Records that do not spread over columns in full, and a switch whose selector lies outside.
seq:
  - {id: width, type: u1}
  - {id: twigs, type: twig, repeat: eos}
types:
  twig:
    seq:
      - {id: fresh, type: b8}
      - id: mark
        type: {switch-on: _root.width, cases: {1: dot, 2: dash}}
      - {id: num_rings, type: u1}
      - {id: rings, type: u1, repeat: expr, repeat-expr: num_rings}
      - {id: forks, type: u1}
      - {id: fork, type: twig, if: forks == 1}
      - {id: cells, type: u1, repeat: expr, repeat-expr: 3000, if: forks == 2}
  dot:
    seq:
      - {id: size, type: u1}
  dash:
    seq:
      - {id: run, type: u1}
      - {id: code, size: 2}
