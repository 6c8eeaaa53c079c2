meta: {id: ties}
seq:
  - {id: a, type: u1, -bw-tie: {change-of: a, needs-change-of: b, message: m}}
  - {id: b, type: u1, -bw-write: 0, -bw-tie: {change-of: a}}
  - {id: c, type: u1, -bw-write: 0, -bw-kept-with: a, -bw-tie: {change-of: a, needs-change-of: b, message: m}}
