meta: {id: pair}
seq: [{id: key, type: u1}, {id: value, type: u1}]
