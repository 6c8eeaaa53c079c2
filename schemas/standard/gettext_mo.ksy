meta:
  id: gettext_mo
  title: gettext message catalogue
  file-extension: [mo, gmo]
  encoding: UTF-8 # the translation of "" names the real one; give any other as --encoding
  -bw-magic: {any-of: [[0xde, 0x12, 0x04, 0x95], [0x95, 0x04, 0x12, 0xde]]}
doc: A sorted table of texts, a table of their translations, and a hash table that is optional.
doc-ref: The GNU gettext manual, "The Format of GNU MO Files"
seq:
  - {id: byte_order, type: u4be, enum: byte_order, valid: {in-enum: true}, -bw-default: little}
  - {id: catalogue, type: catalogue, -bw-inline: true}
types:
  catalogue:
    meta:
      endian:
        switch-on: _root.byte_order
        cases: {byte_order::big: be, _: le}
    seq:
      - {id: revision, type: u4, -bw-default: 0}
      - {id: num_messages, type: u4}
      - {id: ofs_originals, type: u4, -bw-write: messages._offset, valid: 'has_macros ? 48 : 28'}
      - {id: ofs_translations, type: u4, -bw-write: ofs_originals + 8 * messages.size}
      - id: num_buckets
        type: u4
        valid:
          expr: _ > 0 or not has_macros
          -bw-message: cannot be 0 in a catalogue with macros, so its originals have to stay
        -bw-write: 0
        -bw-kept-with: messages.sum(crc32(_.original))
        doc: A change of the originals turns the hash table off, and programs then search the sorted one.
      - id: ofs_buckets
        type: u4
        valid: {expr: num_buckets == 0 or _ == ofs_translations + 8 * num_messages}
        -bw-write: ofs_translations + 8 * messages.size
      - {id: macros, type: macros, if: has_macros}
      - {id: messages, type: message(_index), repeat: expr, repeat-expr: num_messages}
    instances:
      has_macros: {value: revision & 0xffff != 0}
    types:
      message:
        params:
          - {id: i, type: u4}
        seq:
          - {id: len, type: u4}
          - {id: ofs, type: u4}
        instances:
          original:
            doc: A context goes before the text, with U+0004 between them.
            pos: ofs
            size: len + 1
            type: forms
            valid:
              expr: i == 0 or _.text > _parent.messages[i - 1].original.text
              -bw-message: has to sort after the original before it, byte by byte
            -bw-movable: true
          slot:
            pos: _parent.ofs_translations + 8 * i
            type: slot
            -bw-movable: true
            -bw-pinned: true
            -bw-default: 0
          translation: {pos: slot.ofs, size: slot.len + 1, type: forms, -bw-movable: true}
      slot:
        seq:
          - {id: len, type: u4, -bw-default: 0}
          - {id: ofs, type: u4, -bw-default: 0}
      forms:
        seq:
          - {id: text, type: strz}
          - {id: plurals, type: strz, repeat: eos, -bw-default: []}
      macros:
        doc: Messages with a macro such as <PRIu64>, which the C library fills in. They need the hash table.
        seq:
          - {id: num_names, type: u4}
          - {id: ofs_names, type: u4}
          - {id: num_messages, type: u4}
          - {id: ofs_originals, type: u4}
          - {id: ofs_translations, type: u4}
        instances:
          names: {pos: ofs_names, type: name, repeat: expr, repeat-expr: num_names, -bw-movable: true}
          originals:
            {pos: ofs_originals, type: pointer, repeat: expr, repeat-expr: num_messages, -bw-movable: true}
          translations:
            {pos: ofs_translations, type: pointer, repeat: expr, repeat-expr: num_messages, -bw-movable: true}
      name:
        seq:
          - {id: len, type: u4}
          - {id: ofs, type: u4}
        instances:
          name: {pos: ofs, size: len, type: forms, -bw-movable: true}
      pointer:
        seq:
          - {id: ofs, type: u4}
        instances:
          template: {pos: ofs, type: template, -bw-movable: true}
      template:
        seq:
          - {id: ofs, type: u4}
          - {id: pieces, type: piece, repeat: until, repeat-until: _.macro == 0xffffffff}
        instances:
          texts:
            pos: ofs
            type: str
            size: pieces[_index].len
            repeat: expr
            repeat-expr: pieces.size
            -bw-movable: true
      piece:
        seq:
          - {id: len, type: u4}
          - {id: macro, type: u4, doc: The index of the name that follows the text.}
enums:
  byte_order: {0xde120495: little, 0x950412de: big}
