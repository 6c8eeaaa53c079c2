meta:
  id: oni_neut
  title: Oni neutral behavior (NEUT)
  application: Oni
  endian: le
  encoding: UTF-8
doc: |
  A conversation that a bystander has with the player, and the reward that it hands over.
  Distances are in world units.
params:
  - id: version
    type: u4
    doc: The version of the collection, which decides the fields that are there.
seq:
  - id: name
    type: strz
    size: 32
    doc: Name of the behavior.
  - id: neutral_id
    -orig-id: id
    type: u2
    doc: The number by which characters refer to this behavior.
  - id: num_dialog_lines
    -orig-id: num_lines
    type: u2
    doc: Lines in `dialog_lines`.
  - id: flags
    type: u4
    -bw-flags: neutral_flags
    doc: What happens when the conversation is disturbed.
  - id: ranges_trigger
    -orig-id: trigger_range
    type: f4
    doc: How near the player comes before it calls out.
  - id: ranges_talk
    -orig-id: conversation_range
    type: f4
    doc: How near the player must be for the conversation.
  - id: ranges_follow
    -orig-id: follow_range
    type: f4
    doc: How far it follows the player.
  - id: ranges_enemy
    -orig-id: abort_enemy_range
    type: f4
    doc: How near an enemy comes before it breaks off.
  - id: speech_trigger
    -orig-id: trigger_sound
    type: strz
    size: 32
    doc: The sound with which it calls out.
  - id: speech_abort
    -orig-id: abort_sound
    type: strz
    size: 32
    doc: The sound when the conversation is broken off.
  - id: speech_enemy
    -orig-id: enemy_sound
    type: strz
    size: 32
    if: version >= 25
    doc: The sound when an enemy comes near.
  - id: script_after_talk
    -orig-id: end_script
    type: strz
    size: 32
    doc: The script function that runs afterwards.
  - id: rewards_weapon_class
    -orig-id: give_weaponclass
    type: strz
    size: 32
    doc: The weapon that it gives.
  - id: rewards_ammo
    -orig-id: give_ballistic_ammo
    type: u1
    doc: Ballistic ammunition that it gives.
  - id: rewards_energy_cell
    -orig-id: give_energy_ammo
    type: u1
    doc: Energy cells that it gives.
  - id: rewards_hypo
    -orig-id: give_hypos
    type: u1
    doc: Hypos that it gives.
  - id: rewards_other
    -orig-id: give_flags
    type: u1
    -bw-flags: reward_flags
    doc: Other items that it gives.
  - id: dialog_lines
    -orig-id: lines
    type: dialog_line
    repeat: expr
    repeat-expr: num_dialog_lines
    -bw-warn:
      expr: num_dialog_lines <= 10
      message: the game has room for 10 lines, and does not check
    doc: The conversation.
types:
  dialog_line:
    doc: One turn of the conversation.
    seq:
      - id: flags
        type: u2
        -bw-flags: line_flags
        doc: Who speaks, and what goes with the line.
      - id: padding
        type: u2
        if: _parent.version >= 24
        -bw-default: 0
        doc: Unused.
      - id: anim
        -orig-id: anim_type
        type: u2
        doc: Animation type of the speaker.
      - id: other_anim
        -orig-id: other_anim_type
        type: u2
        if: _parent.version >= 24
        doc: Animation type of the listener.
      - id: speech_name
        -orig-id: sound
        type: strz
        size: 32
        doc: The sound of the line.
enums:
  neutral_flags:
    0x1: no_resume
    0x2: no_resume_after_give
    0x4: uninterruptible
  reward_flags:
    0x1: shield
    0x2: invisibility
    0x4: lsi
  line_flags:
    0x1: is_player
    0x2: give_items
    0x4: anim_once
    0x8: other_anim_once
