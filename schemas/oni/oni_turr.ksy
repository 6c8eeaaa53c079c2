meta:
  id: oni_turr
  title: Oni turret (TURR)
  application: Oni
  endian: le
  encoding: UTF-8
  imports:
    - oni_char
doc: A mounted gun. All versions are alike.
seq:
  - id: class
    -orig-id: turret_class_name
    type: strz
    size: 63
    doc: Its turret class (TURR).
  - id: turret_id
    -orig-id: id
    type: s2
    doc: The number by which scripts and events refer to it.
  - id: flags
    type: u2
    -bw-flags: turret_flags
    doc: How it starts out.
  - id: obsolete
    size: 36
    -bw-default: 0
    doc: A timeout, and eight angles and speeds, which the game takes from the class instead.
  - id: targeted_teams
    -orig-id: target_teams
    type: u4
    -bw-flags: oni_char::teams
    doc: The teams that it shoots at.
  - id: padding
    size: (4 - _io.pos) % 4
    -bw-default: 0
    doc: Zeros up to a multiple of 4 bytes.
enums:
  turret_flags:
    0x2: initial_active
