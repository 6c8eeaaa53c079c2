meta: {id: borrower}
doc: It names a type that it does not import.
seq:
  - {id: word, type: plain_word}
