meta:
  id: oni_cmbt
  title: Oni combat profile (CMBT)
  application: Oni
  endian: le
  encoding: UTF-8
doc: |
  How a character behaves in a fight at each distance, when it panics, and how it runs for an
  alarm. Distances are in world units, and 60 frames make a second.

  Three of OniSplit's panic names sit on other fields than the engine's. The ids here are
  OniSplit's, so that they agree with its XML; each `doc` says what the engine does.
params:
  - id: version
    type: u4
    doc: The version of the collection, which decides the fields that are there.
seq:
  - id: name
    type: strz
    size: 64
    doc: Name of the profile.
  - id: combat_id
    -orig-id: id
    type: u2
    doc: The number by which characters refer to this profile.
  - id: flags
    type: u2
    if: version >= 36
    -bw-flags: combat_flags
    -bw-default: 0
    doc: OniSplit shows these as the upper half of CombatId.
  - id: behaviors_long_range
    -orig-id: behavior[0]
    type: u4
    enum: behavior
    doc: What it does at long range.
  - id: behaviors_medium_range
    -orig-id: behavior[1]
    type: u4
    enum: behavior
    doc: What it does at medium range.
  - id: behaviors_short_range
    -orig-id: behavior[2]
    type: u4
    enum: behavior
    doc: What it does at short range.
  - id: behaviors_medium_retreat
    -orig-id: behavior[3]
    type: u4
    enum: behavior
    doc: What it does in retreat at medium range.
  - id: behaviors_long_retreat
    -orig-id: behavior[4]
    type: u4
    enum: behavior
    doc: What it does in retreat at long range.
  - id: combat_medium_range
    -orig-id: medium_range
    type: f4
    if: version >= 10
    -bw-default: 200
    doc: Where medium range ends.
  - id: combat_melee_override
    -orig-id: melee_when
    type: u4
    enum: melee_override
    if: version >= 11
    -bw-default: melee_override::short_range
    doc: When it fights hand to hand although it has a gun.
  - id: combat_no_gun_behavior
    -orig-id: no_gun
    type: u4
    enum: no_gun_behavior
    if: version >= 11
    -bw-default: no_gun_behavior::melee
    doc: What it does without a gun.
  - id: combat_short_range
    -orig-id: short_range
    type: f4
    if: version >= 15
    -bw-default: 40
    doc: Where short range ends.
  - id: combat_pursuit_distance
    -orig-id: pursuit_distance
    type: f4
    if: version >= 22
    -bw-default: 200
    doc: How far it pursues an enemy.
  - id: panic_hurt
    -orig-id: panic_melee
    type: u4
    if: version >= 39
    -bw-default: 600
    doc: Frames of panic; in the engine, after a melee attack.
  - id: panic_gun_fire
    -orig-id: panic_gunfire
    type: u4
    if: version >= 28
    -bw-default: 900
    doc: Frames of panic after gunfire.
  - id: panic_melee
    -orig-id: panic_sight
    type: u4
    if: version >= 28
    -bw-default: 600
    doc: Frames of panic; in the engine, at the sight of an enemy.
  - id: panic_sight
    -orig-id: panic_hurt
    type: u4
    if: version >= 28
    -bw-default: 1200
    doc: Frames of panic; in the engine, after being hurt.
  - id: alarm_search_distance
    -orig-id: alarm_find_distance
    type: f4
    if: version >= 35
    -bw-default: 300
    doc: How far it looks for an alarm.
  - id: alarm_enemy_ignore_distance
    -orig-id: alarm_ignore_enemy_dist
    type: f4
    if: version >= 35
    -bw-default: 80
    doc: The distance past which it ignores enemies on the way.
  - id: alarm_enemy_attack_distance
    -orig-id: alarm_chase_enemy_dist
    type: f4
    if: version >= 35
    -bw-default: 0
    doc: The distance within which it turns on an enemy on the way.
  - id: alarm_damage_threshold
    type: u4
    if: version >= 35
    -bw-default: 30
    doc: The damage that makes it stop and fight.
  - id: alarm_fight_timer
    type: u4
    if: version >= 35
    -bw-default: 360
    doc: Frames that it fights before it runs on.
enums:
  combat_flags:
    0x1: {id: attack_if_knocked_down, doc: A knockdown on the way to an alarm makes it fight.}
  behavior:
    0: none
    1: stare
    2: hold_and_fire
    3: firing_charge
    4: melee
    5: barabas_shoot
    6: barabas_advance
    7: barabas_melee
    8: super_ninja_fireball
    9: super_ninja_advance
    10: super_ninja_melee
    11: run_for_alarm
    12: mutant_muro_melee
    13: muro_thunderbolt
  melee_override:
    0: none
    1: if_punched
    2: {id: cancelled, doc: In the engine this means at any chance to attack.}
    3: short_range
    4: medium_range
    5: always_melee
  no_gun_behavior:
    0: melee
    1: retreat
    2: run_for_alarm
