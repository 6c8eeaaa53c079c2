meta:
  id: oni_flag
  title: Oni flag (FLAG)
  application: Oni
  endian: le
  encoding: UTF-8
doc: A numbered place in a level, for scripts and patrol paths to refer to. All versions are alike.
seq:
  - id: color
    -orig-id: shade
    type: color
    doc: How the editor draws it.
  - id: prefix
    -orig-id: id_prefix
    type: u2
    doc: Two letters, the first in the high byte, so that 19800 is "MX".
  - id: flag_id
    -orig-id: id_number
    type: s2
    doc: The number by which it is referred to, signed as OniSplit shows it.
  - id: notes
    -orig-id: note
    type: strz
    size: 128
    doc: Free text.
types:
  color:
    doc: A color, with each part from 0 to 255.
    seq:
      - {id: blue, type: u1, doc: The blue part.}
      - {id: green, type: u1, doc: The green part.}
      - {id: red, type: u1, doc: The red part.}
      - {id: alpha, type: u1, -bw-default: 255, doc: The opacity.}
