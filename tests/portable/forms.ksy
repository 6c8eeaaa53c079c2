# Without what needs zlib, iconv or the user's own code.
extends: ../codegen/forms.ksy
edits:
  - {field: wide_text.length, remove: true}
  - {field: packed.body, remove: true}
  - {field: summed.crc, remove: true}
  - {field: custom.body, remove: true}
  - {field: custom.blob, remove: true}
