meta:
  id: oni_char
  title: Oni character (CHAR)
  application: Oni
  endian: le
  encoding: UTF-8
doc: >-
  A character in a level, with what it carries, the scripts that follow its life, and the ids of the
  profiles by which it fights and talks.
params:
  - id: version
    type: u4
    doc: The version of the collection, which decides the fields that are there.
seq:
  - id: flags
    type: u4
    -bw-flags: character_flags
    doc: How it spawns, and what sets it apart.
  - id: class
    -orig-id: character_class
    type: strz
    size: 64
    doc: Its character class (ONCC), without the tag.
  - id: name
    -orig-id: character_name
    type: strz
    size: 32
    doc: The name by which scripts refer to it.
  - id: weapon
    -orig-id: weapon_class_name
    type: strz
    size: 64
    doc: The class (ONWC) of the weapon that it holds; empty for none.
  - id: scripts_spawn
    type: strz
    size: 32
    doc: The script function to call when it spawns.
  - id: scripts_die
    type: strz
    size: 32
    if: version >= 8
    doc: The script function to call when it dies.
  - id: scripts_combat
    type: strz
    size: 32
    if: version >= 8
    doc: The script function to call when it first enters combat.
  - id: scripts_alarm
    type: strz
    size: 32
    if: version >= 8
    doc: The script function to call when it has raised an alarm.
  - id: scripts_hurt
    type: strz
    size: 32
    if: version >= 21
    doc: The script function to call when it is first hurt.
  - id: scripts_defeated
    type: strz
    size: 32
    if: version >= 29
    doc: The script function to call when it is down to its last point of health.
  - id: scripts_out_of_ammo
    type: strz
    size: 32
    if: version >= 34
    doc: The script function to call when it runs out of ammunition.
  - id: scripts_no_path
    type: strz
    size: 32
    if: version >= 34
    doc: The script function to call when it finds no path.
  - id: additional_health
    -orig-id: hit_points
    type: s4
    doc: Added to the health of its class; it may be negative.
  - id: job_type
    -orig-id: job
    type: u4
    enum: job
    if: version >= 5
    doc: What it does while nothing disturbs it.
  - id: job_patrol_path_id
    -orig-id: job_specific_id
    type: s2
    if: version >= 5
    doc: The `patrol_id` of its path, if its job is to patrol.
  - id: behaviors_combat_id
    -orig-id: combat_id
    type: s2
    if: version >= 9
    doc: The `combat_id` of its combat profile (CMBT).
  - id: behaviors_melee_id
    -orig-id: melee_id
    type: s2
    if: version >= 12
    doc: The `melee_id` of its melee profile (MELE); -1 for none.
  - id: behaviors_neutral_id
    -orig-id: neutral_id
    type: s2
    if: version >= 23
    doc: The `neutral_id` of its neutral behavior (NEUT).
  - id: obsolete
    size: 'version < 9 ? 4 : 2'
    if: version >= 5 and version < 9 or version >= 12 and version < 23
    -bw-default: 0
    doc: Bytes that the game skips.
  - id: inventory_ammo_use
    type: s2
    doc: Clips of ballistic ammunition that it has for its own use.
  - id: inventory_ammo_drop
    type: s2
    doc: Clips of ballistic ammunition that it drops when it is beaten.
  - id: inventory_energy_cell_use
    type: s2
    doc: Energy cells that it has for its own use.
  - id: inventory_energy_cell_drop
    type: s2
    doc: Energy cells that it drops when it is beaten.
  - id: inventory_hypo_use
    type: s2
    doc: Hypos that it has for its own use.
  - id: inventory_hypo_drop
    type: s2
    doc: Hypos that it drops when it is beaten.
  - id: inventory_shield_use
    type: s2
    doc: Force shields that it has for its own use.
  - id: inventory_shield_drop
    type: s2
    doc: Force shields that it drops when it is beaten.
  - id: inventory_invisibility_use
    type: s2
    doc: Phase cloaks that it has for its own use.
  - id: inventory_invisibility_drop
    type: s2
    doc: Phase cloaks that it drops when it is beaten.
  - id: inventory_lsi_use
    type: s2
    -bw-default: 0
    doc: >-
      The slot of the level-specific item, for which the flag `has_lsi` stands. OniSplit leaves it
      out, and writes 0.
  - id: inventory_lsi_drop
    type: s2
    -bw-default: 0
    doc: The other half of that slot.
  - id: team
    -orig-id: team_number
    type: u4
    enum: team
    doc: Decides who its friends and enemies are.
  - id: ammo_percentage
    type: s4
    doc: How full its weapon is.
  - id: alert_initial
    -orig-id: initial_alert
    type: u4
    enum: alert_status
    if: version >= 8
    doc: How alert it is when it spawns.
  - id: alert_minimal
    -orig-id: minimum_alert
    type: u4
    enum: alert_status
    if: version >= 8
    doc: It never gets less alert than this.
  - id: alert_job_start
    -orig-id: jobstart_alert
    type: u4
    enum: alert_status
    if: version >= 8
    doc: How alert it has to be to start its job.
  - id: alert_investigate
    -orig-id: investigate_alert
    type: u4
    enum: alert_status
    if: version >= 8
    doc: How alert it has to be to look into a disturbance.
  - id: alarm_groups
    type: s4
    if: version >= 17
    doc: A bit for each alarm that it answers.
  - id: pursuit_strong_unseen
    -orig-id: pursue_strong_unseen
    type: u4
    enum: pursuit_mode
    if: version >= 18
    doc: What it does about strong signs of an enemy that it has not seen.
  - id: pursuit_weak_unseen
    -orig-id: pursue_weak_unseen
    type: u4
    enum: pursuit_mode
    if: version >= 18
    doc: What it does about weak signs of an enemy that it has not seen.
  - id: pursuit_strong_seen
    -orig-id: pursue_strong_seen
    type: u4
    enum: pursuit_mode
    if: version >= 18
    doc: What it does about strong signs of an enemy that it has seen.
  - id: pursuit_weak_seen
    -orig-id: pursue_weak_seen
    type: u4
    enum: pursuit_mode
    if: version >= 18
    doc: What it does about weak signs of an enemy that it has seen.
  - id: pursuit_lost
    -orig-id: pursue_lost
    type: u4
    enum: lost_behavior
    if: version >= 18
    doc: What it does when it has lost the enemy.
enums:
  character_flags:
    0x1: is_player
    0x2: random_costume
    0x4: {id: not_initially_present, doc: A script spawns it.}
    0x8: non_combatant
    0x10: can_spawn_multiple
    0x20: {id: spawned, doc: Only set while the game runs.}
    0x40: unkillable
    0x80: infinite_ammo
    0x100: omniscient
    0x200: {id: has_lsi, doc: It carries the level-specific item.}
    0x400: boss
    0x800: {id: upgrade_difficulty, doc: A stronger class takes its place on harder settings.}
    0x1000: no_auto_drop
  job:
    0: none
    1: idle
    2: guard
    3: patrol
    4: {id: team_battle, doc: OniSplit spells it TeamBatle.}
    5: combat
    6: melee
    7: alarm
    8: neutral
    9: panic
  team:
    0: konoko
    1: tctf
    2: syndicate
    3: neutral
    4: security_guard
    5: rogue_konoko
    6: switzerland
    7: syndicate_accessory
  teams:
    0x1: konoko
    0x2: tctf
    0x4: syndicate
    0x8: neutral
    0x10: security_guard
    0x20: rogue_konoko
    0x40: switzerland
    0x80: syndicate_accessory
  alert_status:
    0: lull
    1: low
    2: medium
    3: high
    4: combat
  pursuit_mode:
    0: none
    1: forget
    2: go_to
    3: wait
    4: look
    5: move
    6: hunt
    7: {id: glance, doc: OniSplit spells it Glanc.}
  lost_behavior:
    0: return_to_job
    1: keep_looking
    2: find_alarm
