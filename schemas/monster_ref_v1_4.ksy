extends: monster_ref_v1_5.ksy
meta:
  id: monster_ref_v1_4
  title: 9Dragons monster table, layout 1.4
doc: |
  The oldest known monster_ref.bmo, whose records take 569 bytes plus the name. It is layout 1.5
  without elemental attacks. The layout comes from a client's build switches; no retail file was to
  be had.
edits:
  - {field: monster.attribute2, remove: true}
  - {field: monster.attribute_atk, remove: true}
