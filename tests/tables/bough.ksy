extends: branch.ksy
meta: {id: bough}
edits:
  - {field: dash.run, set: {type: f4}}
  - {field: dash.code, set: {size: 3}}
