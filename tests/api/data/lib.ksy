meta: {id: lib}
types:
  coin: {seq: [{id: worth, type: u1}]}
