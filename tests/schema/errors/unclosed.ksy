meta: {id: unclosed
seq: []
