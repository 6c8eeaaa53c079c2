# Without what needs iconv.
extends: ../codegen/sums.ksy
edits:
  - {field: korean, set: {encoding: UTF-8}}
