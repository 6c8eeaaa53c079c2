extends: bases/base.ksy
meta: {id: overlay_paths, title: null}
edits:
  - {field: stats.hpp, set: {type: u4}}
  - {field: stat.hp, remove: true}
  - {enum: kind, set: {1: one}}
  - {after: twice, insert: {id: a, type: u1}}
  - {feild: len, remove: true}
  - {field: len}
  - {field: len, insert: {id: b, type: u1}}
  - {type: base, remove: true}
