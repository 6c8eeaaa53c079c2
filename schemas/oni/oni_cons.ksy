meta:
  id: oni_cons
  title: Oni console (CONS)
  application: Oni
  endian: le
  encoding: UTF-8
  imports:
    - oni_event
doc: A terminal that a character can use. All versions are alike.
seq:
  - id: class
    -orig-id: console_class_name
    type: strz
    size: 63
    doc: Its console class (CONS), which gives it its shape.
  - id: console_id
    -orig-id: id
    type: s2
    doc: The number by which scripts and events refer to it.
  - id: flags
    type: u2
    -bw-flags: console_flags
    doc: How it starts out, and how it is used.
  - id: inactive_texture
    -orig-id: screen_inactive
    type: strz
    size: 63
    doc: What its screen shows while it is off.
  - id: active_texture
    -orig-id: screen_active
    type: strz
    size: 63
    doc: What its screen shows while it waits to be used.
  - id: triggered_texture
    -orig-id: screen_triggered
    type: strz
    size: 63
    doc: What its screen shows once it has been used.
  - id: num_events
    type: u2
    doc: Events in `events`.
  - id: events
    type: oni_event
    repeat: expr
    repeat-expr: num_events
    doc: What happens when it is used.
  - id: padding
    size: (4 - _io.pos) % 4
    -bw-default: 0
    doc: Zeros up to a multiple of 4 bytes.
enums:
  console_flags:
    0x8: initial_active
    0x20: {id: punch, doc: It is used with a punch.}
    0x40: {id: is_alarm, doc: Characters can raise an alarm at it.}
