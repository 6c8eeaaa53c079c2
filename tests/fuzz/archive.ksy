meta:
  id: archive
  title: A directory of lumps that may move, and a chain of notes that may not
  endian: le
seq:
  - {id: magic, contents: AR}
  - {id: num_entries, type: u1}
  - {id: ofs_entries, type: u2}
  - {id: len_notes, type: u1}
  - {id: notes, type: notes, size: len_notes}
instances:
  entries:
    pos: ofs_entries
    type: entry
    repeat: expr
    repeat-expr: num_entries
    -bw-movable: true
    -bw-key: name
types:
  entry:
    seq:
      - {id: ofs_lump, type: u2}
      - {id: len_lump, type: u1}
      - {id: name, type: str, size: 4, pad-right: 0, encoding: ASCII}
      - {id: mode, type: u1, -bw-flags: {1: hidden, 2: locked, 0x80: system}}
    instances:
      lump: {io: _root._io, pos: ofs_lump, size: len_lump, -bw-movable: true}
  notes:
    seq:
      - {id: ofs_first, type: u1}
    instances:
      first: {pos: ofs_first, type: note, if: ofs_first != 0}
      checksum: {pos: _io.size - 1, type: u1}
  note:
    seq:
      - {id: ofs_next, type: u1}
      - {id: text, type: strz, encoding: UTF-8}
    instances:
      next: {pos: ofs_next, type: note, if: ofs_next != 0}
