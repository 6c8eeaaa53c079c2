meta:
  id: oni_trig
  title: Oni trigger (TRIG)
  application: Oni
  endian: le
  encoding: UTF-8
  imports:
    - ../oni_flag
    - oni_event
doc: A rail with laser beams that move along it. All versions are alike.
seq:
  - id: class
    -orig-id: trigger_class_name
    type: strz
    size: 63
    doc: Its trigger class (TRIG).
  - id: trigger_id
    -orig-id: id
    type: s2
    doc: The number by which scripts and events refer to it.
  - id: flags
    type: u2
    -bw-flags: trigger_flags
    doc: How it starts out, and how its beams move.
  - id: laser_color
    -orig-id: color
    type: oni_flag::color
    doc: The color of its beams.
  - id: start_position
    -orig-id: start_offset
    type: f4
    doc: Where on the rail the beams start, from 0 to 1.
  - id: speed
    type: f4
    doc: Scales how fast they move.
  - id: emitter_count
    type: s2
    doc: How many beams it has.
  - id: time_on
    type: s2
    doc: Frames for which blinking beams are on.
  - id: time_off
    type: s2
    doc: Frames for which they are off.
  - id: num_events
    type: u2
    doc: Events in `events`.
  - id: events
    type: oni_event
    repeat: expr
    repeat-expr: num_events
    doc: What happens when a beam is broken.
  - id: padding
    size: (4 - _io.pos) % 4
    -bw-default: 0
    doc: Zeros up to a multiple of 4 bytes.
enums:
  trigger_flags:
    0x8: initial_active
    0x10: {id: reverse_anim, doc: The beams move the other way.}
    0x20: {id: ping_pong, doc: The beams move back and forth.}
