meta:
  id: oni_vector
  title: Oni vector
  application: Oni
  endian: le
doc: A value for each axis, in world units.
seq:
  - id: x
    type: f4
    doc: The first horizontal axis.
  - id: 'y'
    type: f4
    doc: The axis that points up.
  - id: z
    type: f4
    doc: The second horizontal axis.
