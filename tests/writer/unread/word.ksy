meta: {id: word, encoding: UTF-8}
seq:
  - {id: len, type: u1}
  - {id: text, type: str, size: len}
