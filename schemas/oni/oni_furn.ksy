meta:
  id: oni_furn
  title: Oni furniture (FURN)
  application: Oni
  endian: le
  encoding: UTF-8
doc: >-
  A piece of furniture. Its geometry is baked into the level, so moving the object does not move
  what is seen.
params:
  - id: version
    type: u4
    doc: The version of the collection, which decides the fields that are there.
seq:
  - id: class
    type: strz
    size: 32
    doc: The name of its geometry (OFGA).
  - id: particle
    -orig-id: furn_tag
    type: strz
    size: 48
    if: version >= 14
    doc: >-
      Goes before the tags of its particles, so that scripts can tell them from those of other
      pieces.
