meta: {id: boxes}
doc: Lists inside lists of the same type.
seq:
  - {id: num_boxes, type: u1}
  - {id: boxes, type: box, repeat: expr, repeat-expr: num_boxes}
types:
  box:
    seq:
      - {id: label, type: u1}
      - {id: num_boxes, type: u1}
      - {id: boxes, type: box, repeat: expr, repeat-expr: num_boxes}
