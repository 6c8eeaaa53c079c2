extends: bases/base.ksy
meta: {id: overlay_results}
edits:
  - {before: stats.hp, insert: [{id: hp, type: u1}, {id: shield, type: s32}]}
  - {field: len, remove: true}
