meta: {id: part}
params: [{id: n, type: u1}]
seq: [{id: size, type: u1}, {id: error, size: n}]
