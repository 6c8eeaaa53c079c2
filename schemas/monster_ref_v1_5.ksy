extends: monster_ref.ksy
meta:
  id: monster_ref_v1_5
  title: 9Dragons monster table, layout 1.5
doc: |
  An older monster_ref.bmo, whose records take 574 bytes plus the name. It has 30 drops, 16-bit
  delays and no `c_unk`. The layout comes from a client's build switches; no retail file was to be
  had.
edits:
  - {field: monster.spec_delay1, set: {type: s2}}
  - {field: monster.spec_delay2, set: {type: s2}}
  - {field: monster.c_unk, remove: true}
  - {field: monster.skill_delay1, set: {type: s2}}
  - {field: monster.skill_delay2, set: {type: s2}}
  - {field: monster.mon_loop, set: {repeat-expr: 30}}
