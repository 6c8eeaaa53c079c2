meta:
  id: oni_sndg
  title: Oni sound (SNDG)
  application: Oni
  endian: le
  encoding: UTF-8
  imports:
    - oni_vector
doc: >-
  An ambient sound, and the space in which it is heard. OniSplit's names for the last two fields are
  the engine's swapped. The ids here are OniSplit's, so that they agree with its XML.
params:
  - id: version
    type: u4
    doc: The version of the collection, which decides the fields that are there.
seq:
  - id: class
    -orig-id: ambient_name
    type: strz
    size: 32
    doc: The name of the ambient sound.
  - id: shape
    -orig-id: type
    type: u4
    enum: shape
    if: version >= 30
    doc: The shape of the space. Older versions have only spheres.
  - id: box
    type: box
    if: version >= 30 and shape == shape::box
    doc: The space, if it is a box.
  - id: sphere
    type: sphere
    if: version < 30 or shape == shape::sphere
    doc: The space, if it is a sphere.
  - id: volume
    -orig-id: pitch
    type: f4
    if: version >= 33
    -bw-default: 1.0
    doc: A factor; in the engine, for the pitch.
  - id: pitch
    -orig-id: volume
    type: f4
    if: version >= 33
    -bw-default: 1.0
    doc: A factor; in the engine, for the volume.
types:
  box:
    doc: A box around the position of the object.
    seq:
      - id: min
        type: oni_vector
        doc: The corner with the least values.
      - id: max
        type: oni_vector
        doc: The opposite corner.
  sphere:
    doc: Two spheres around the position of the object.
    seq:
      - id: min_radius
        -orig-id: max_volume_distance
        type: f4
        doc: Within this distance the sound is at its loudest.
      - id: max_radius
        -orig-id: min_volume_distance
        type: f4
        doc: Past this distance it is not heard.
enums:
  shape:
    0x53504852: sphere
    0x564c4d45: box
