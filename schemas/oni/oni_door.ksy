meta:
  id: oni_door
  title: Oni door (DOOR)
  application: Oni
  endian: le
  encoding: UTF-8
  imports:
    - oni_event
    - oni_vector
doc: A door, or a pair of them.
params:
  - id: version
    type: u4
    doc: The version of the collection, which decides the fields that are there.
seq:
  - id: class
    -orig-id: door_class_name
    type: strz
    size: 63
    doc: Its door class (DOOR), which gives it its shape and motion.
  - id: door_id
    -orig-id: id
    type: s2
    doc: The number by which scripts and events refer to it.
  - id: key_id
    type: s2
    doc: The key that opens it; 0 for none.
  - id: flags
    type: u2
    -bw-flags: door_flags
    doc: How it starts out, and how it opens.
  - id: center
    -orig-id: door_frame_position
    type: oni_vector
    doc: The middle of its frame.
  - id: squared_activation_radius
    -orig-id: activation_radius_squared
    type: f4
    doc: The square of the distance from which it opens.
  - id: texture1
    type: strz
    size: 63
    if: version >= 16
    doc: A texture in place of its class's own; empty for none.
  - id: texture2
    type: strz
    size: 63
    if: version >= 16
    doc: The same for the second door of a pair.
  - id: num_events
    type: u2
    doc: Events in `events`.
  - id: events
    type: oni_event
    repeat: expr
    repeat-expr: num_events
    doc: What happens when it opens.
  - id: padding
    size: (4 - _io.pos) % 4
    -bw-default: 0
    doc: Zeros up to a multiple of 4 bytes.
enums:
  door_flags:
    0x1: initial_locked
    0x4: in_door_frame
    0x10: {id: manual, doc: It opens to the action key alone.}
    0x80: double_door
    0x100: mirror
    0x200: one_way
    0x400: {id: reverse, doc: The one way is the other.}
    0x800: jammed
    0x1000: {id: initial_open, doc: The engine does not act on it.}
