meta: {id: library, endian: le}
doc: Its inner types use links that an importer cannot give them.
seq:
  - {id: base, type: u1}
  - {id: part, type: part}
  - {id: sized, type: sized}
  - {id: child, type: child}
types:
  hollow: {}
  part:
    seq:
      - {id: ofs, type: u1}
    instances:
      total: {value: _root.base + ofs}
      above: {value: _parent.base}
      twice: {value: ofs * 2}
      far: {pos: ofs, type: far}
      high: {pos: ofs, type: high}
    types:
      far:
        seq:
          - {id: data, size: _root.base}
      high:
        seq:
          - {id: data, size: _parent._parent.base}
  sized:
    seq:
      - {id: long, type: u1}
      - {id: data, size: 'long != 0 ? _root.base : 1'}
  child:
    seq:
      - {id: data, size: _parent.base}
