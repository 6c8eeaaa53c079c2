meta:
  id: oni_trgv
  title: Oni trigger volume (TRGV)
  application: Oni
  endian: le
  encoding: UTF-8
  imports:
    - oni_char
    - oni_vector
doc: An unseen box that calls scripts when characters enter it, stay in it and leave it.
params:
  - id: version
    type: u4
    doc: The version of the collection, which decides the fields that are there.
seq:
  - id: name
    type: strz
    size: 63
    doc: The name by which scripts refer to it.
  - id: scripts_entry
    -orig-id: entry_script
    type: strz
    size: 32
    doc: The script function to call when a character enters.
  - id: scripts_inside
    -orig-id: inside_script
    type: strz
    size: 32
    doc: The script function to call again and again while a character is inside.
  - id: scripts_exit
    -orig-id: exit_script
    type: strz
    size: 32
    doc: The script function to call when a character leaves.
  - id: teams
    -orig-id: team_mask
    type: u4
    -bw-flags: oni_char::teams
    doc: The teams that it answers to. OniSplit's XML shows them as a number.
  - id: size
    -orig-id: scale
    type: oni_vector
    doc: The lengths of its edges.
  - id: trigger_volume_id
    -orig-id: id
    type: s4
    doc: The number by which it is referred to.
  - id: parent_id
    type: s4
    if: version >= 22
    doc: The volume that it is a part of, if any.
  - id: notes
    -orig-id: note
    type: strz
    size: 128
    doc: Free text.
  - id: flags
    -orig-id: authored_flags
    type: u4
    -bw-flags: volume_flags
    doc: Which scripts it calls, and how often.
  - id: padding
    size: (4 - _io.pos) % 4
    -bw-default: 0
    doc: Zeros up to a multiple of 4 bytes.
enums:
  volume_flags:
    0x1: one_time_enter
    0x2: one_time_inside
    0x4: one_time_exit
    0x8: enter_disabled
    0x10: inside_disabled
    0x20: exit_disabled
    0x40: disabled
    0x80: player_only
