meta:
  id: zip
  title: ZIP archive
  file-extension: [zip, jar]
  endian: le
  encoding: UTF-8
  -bw-magic: {any-of: [[PK, 3, 4], [PK, 5, 6]]}
doc: |
  The files, a directory that points at them, and an end record that points at the directory. Each
  entry of the directory holds its file, and what the two have in common is given only once.
doc-ref: PKWARE's APPNOTE.TXT
seq:
  - {id: files, type: area, size: found.ofs_entries}
  - id: entries
    type: entry
    repeat: expr
    repeat-expr: found.num_entries
    -bw-key: name
    -bw-default: []
  - {id: end64, type: end64, if: found.is_zip64}
  - {id: magic, contents: [PK, 5, 6]}
  - {id: disks, type: u4, -bw-default: 0, doc: 0 unless the archive is split.}
  - {id: num_entries_here, type: u2, -bw-write: 'entries.size > 0xffff ? 0xffff : entries.size'}
  - {id: num_entries, type: u2, -bw-write: num_entries_here}
  - {id: len_entries, type: u4, -bw-write: entries._sizeof}
  - {id: ofs_entries, type: u4, -bw-write: entries._offset}
  - {id: len_comment, type: u2}
  - {id: comment, type: str, size: len_comment, -bw-default: ''}
instances:
  found: {pos: _io.size - 22, type: search}
types:
  area: {}
  search:
    doc: Steps back from the end of the archive, over the comment, to the end record.
    seq:
      - {id: last_bytes, size: 22}
      - {id: steps, type: step(_index), repeat: until, repeat-until: _.magic == 0x06054b50}
    instances:
      at: {value: _io.size - steps.size - 21}
      locator: {pos: at - 20, type: u4, if: at >= 76}
      is_zip64: {value: locator == 0x07064b50}
      num_entries:
        pos: 'is_zip64 ? at - 44 : at + 10'
        type: {switch-on: is_zip64, cases: {true: u8, _: u2}}
      ofs_entries: {pos: 'is_zip64 ? at - 28 : at + 16', type: u4}
  step:
    params:
      - {id: len_comment, type: u4}
    instances:
      magic: {pos: _io.size - len_comment - 22, type: u4}
  end64:
    doc: The end record of ZIP64, and its locator.
    seq:
      - {id: magic, contents: [PK, 6, 6]}
      - {id: len, type: u8, valid: 44}
      - {id: made_by, type: u2, -bw-default: 45}
      - {id: version, type: u2, -bw-default: 45}
      - {id: disks, type: u8, valid: 0}
      - {id: num_entries_here, type: u8, -bw-write: _root.entries.size}
      - {id: num_entries, type: u8, -bw-write: _root.entries.size}
      - {id: len_entries, type: u8, -bw-write: _root.entries._sizeof}
      - {id: ofs_entries, type: u8, -bw-write: _root.entries._offset}
      - {id: locator, contents: [PK, 6, 7, 0, 0, 0, 0]}
      - {id: ofs_end64, type: u8, -bw-write: magic._offset}
      - {id: num_disks, type: u4, -bw-default: 1}
  entry:
    seq:
      - {id: magic, contents: [PK, 1, 2]}
      - {id: made_by, type: u2, -bw-default: 0x314, doc: 'The system (3 is Unix), and a version.'}
      - {id: version, type: u2, -bw-write: file.version}
      - {id: flags, type: u1, -bw-write: file.flags}
      - {id: more_flags, type: u1, -bw-write: file.more_flags}
      - {id: method, type: u2, -bw-write: file.method.to_i}
      - {id: time, type: u2, -bw-write: file.time}
      - {id: date, type: u2, -bw-write: file.date}
      - {id: crc, type: u4, -bw-write: crc32(file.data)}
      - {id: len_body, type: u4, -bw-write: file.body._sizeof}
      - id: len_data
        type: u4
        -bw-write: 'extras.has_zip64 ? 0xffffffff : file.data.size'
        -bw-kept-with: 'file.is_opaque ? crc32(file.body) : file.data.size'
      - {id: len_name, type: u2}
      - {id: len_extras, type: u2}
      - {id: len_comment, type: u2}
      - {id: disk, type: u2, -bw-default: 0}
      - {id: internal, type: u2, -bw-default: 0, doc: 1 for a text file.}
      - id: attributes
        type: u4
        -bw-default: 0x81a40000
        doc: From Unix, the upper half is the mode. The default is a plain file's 644.
      - {id: ofs_file, type: u4}
      - {id: name, type: str, size: len_name, doc: A folder's ends in a slash.}
      - {id: extras, type: extras(false), size: len_extras, -bw-default: 0}
      - {id: comment, type: str, size: len_comment, -bw-default: ''}
    instances:
      file: {io: _root.files._io, pos: ofs_file, type: file, -bw-movable: true}
  file:
    seq:
      - {id: magic, contents: [PK, 3, 4]}
      - {id: version, type: u2, -bw-default: 20, doc: Of the format that unpacking needs.}
      - {id: flags, type: u1, -bw-flags: {1: encrypted, 8: streamed}, -bw-default: 0}
      - id: more_flags
        type: u1
        -bw-write: 'name.length < name._sizeof ? 8 : 0'
        doc: 8 marks the name as UTF-8.
      - {id: method, type: u2, enum: method, -bw-default: deflated}
      - {id: time, type: u2, -bw-default: 0, doc: hour << 11 | minute << 5 | second / 2}
      - {id: date, type: u2, -bw-default: 0x21, doc: (year - 1980) << 9 | month << 5 | day}
      - {id: crc, type: u4, -bw-write: 'is_streamed ? 0 : _parent.crc', -bw-kept-with: _parent.crc}
      - id: len_body
        type: u4
        -bw-write: 'extras.has_zip64 ? 0xffffffff : is_streamed ? 0 : body._sizeof'
        -bw-kept-with: body._sizeof
      - id: len_data
        type: u4
        -bw-write: 'extras.has_zip64 ? 0xffffffff : is_streamed ? 0 : size'
        -bw-kept-with: size
      - {id: len_name, type: u2}
      - {id: len_extras, type: u2}
      - {id: name, type: str, size: len_name, -bw-write: _parent.name}
      - {id: extras, type: extras(true), size: len_extras, parent: _parent, -bw-default: 0}
      - id: body
        size: _parent.len_body
        type:
          switch-on: 'flags & 1 == 0 ? method.to_i : -1'
          cases: {0: stored, 8: deflated}
        doc: What is encrypted, or packed in another way, stays as bytes that cannot be changed.
      - {id: descriptor, type: descriptor, if: is_streamed, -bw-default: 0}
    instances:
      is_streamed: {value: flags & 8 != 0}
      is_opaque: {value: flags & 1 != 0 or (method != method::stored and method != method::deflated)}
      data:
        value: 'method == method::stored ? body.as<stored>.data : body.as<deflated>.data'
      size: {value: 'is_opaque ? _parent.len_data : data.size'}
  stored:
    seq:
      - {id: data, size-eos: true}
  deflated:
    seq:
      - {id: data, size-eos: true, process: deflate}
  descriptor:
    doc: What a program that writes to a pipe knows only after the data.
    seq:
      - {id: magic, contents: [PK, 7, 8]}
      - {id: crc, type: u4, -bw-write: _parent._parent.crc}
      - id: len_body
        type: {switch-on: _parent.extras.has_zip64, cases: {true: u8, _: u4}}
        -bw-write: _parent.body._sizeof
      - id: len_data
        type: {switch-on: _parent.extras.has_zip64, cases: {true: u8, _: u4}}
        -bw-write: _parent.size
  extras:
    params:
      - {id: is_local, type: bool}
    seq:
      - id: items
        type: extra
        repeat: until
        repeat-until: _io.size - _io.pos < 4
        if: _io.size >= 4
      - {id: padding, size-eos: true, -bw-default: [], doc: 'Up to three loose bytes, as from zipalign.'}
    instances:
      has_zip64: {value: _io.size >= 4 and (items.first.id == 1 or items.last.id == 1)}
  extra:
    seq:
      - {id: id, type: u2}
      - {id: len, type: u2}
      - {id: body, size: len, type: {switch-on: id, cases: {1: zip64}}}
  zip64:
    doc: The sizes that the header has as 0xffffffff.
    seq:
      - {id: len_data, type: u8, -bw-write: _parent._parent._parent.file.size}
      - id: len_body
        type: u8
        if: _parent._parent.is_local
        -bw-write: _parent._parent._parent.len_body
enums:
  method: {0: stored, 8: deflated, 9: deflate64, 12: bzip2, 14: lzma, 93: zstd, 95: xz, 99: aes}
