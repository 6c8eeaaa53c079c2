meta: {id: parents}
seq:
  - {id: len, type: u1}
  - {id: first, type: shared}
  - {id: second, type: holder}
types:
  holder: {seq: [{id: inner, type: shared}]}
  shared: {seq: [{id: body, size: _parent.len}]}
  unused: {seq: [{id: body, size: _parent.len}]}
