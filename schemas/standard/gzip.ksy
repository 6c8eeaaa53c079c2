meta:
  id: gzip
  title: gzip file
  file-extension: gz
  endian: le
  encoding: UTF-8 # the standard has Latin-1, but gzip stores a name as the system spells it
doc: One or more members, which unpack to their data joined.
doc-ref: RFC 1952
seq:
  - {id: members, type: member, repeat: until, repeat-until: _io.eof}
types:
  member:
    seq:
      - {id: magic, contents: [0x1f, 0x8b, 8], doc: The 8 stands for deflate.}
      - id: flags
        type: u1
        -bw-flags: {1: text, 2: header_crc, 4: extras, 8: name, 16: comment}
        -bw-default: 0
        doc: Which of the optional fields are there.
      - {id: time, type: u4, -bw-default: 0, doc: 'Of the last change, in Unix time; 0 if unknown.'}
      - {id: effort, type: u1, -bw-default: 0, doc: '2 for the best compression, 4 for the fastest.'}
      - {id: system, type: u1, enum: system, -bw-default: unknown}
      - {id: len_extras, type: u2, if: flags & 4 != 0}
      - {id: extras, type: extras, size: len_extras, if: flags & 4 != 0}
      - {id: name, type: strz, if: flags & 8 != 0, doc: Of the original file.}
      - {id: comment, type: strz, if: flags & 16 != 0}
      - {id: header_crc, type: u2, if: flags & 2 != 0, -bw-write: crc32(magic..comment) & 0xffff}
      - {id: data, process: deflate}
      - {id: crc, type: u4, -bw-write: crc32(data.as<bytes>)}
      - {id: len_data, type: u4, -bw-write: data.size & 0xffffffff}
  extras:
    seq:
      - {id: items, type: extra, repeat: eos}
  extra:
    seq:
      - {id: id, type: str, size: 2}
      - {id: len, type: u2}
      - id: body
        size: len
        type: {switch-on: id, cases: {'"BC"': block, '"RA"': index}}
  block:
    doc: From bgzip.
    seq:
      - id: last_byte
        type: u2
        -bw-write: _parent._parent._parent.len_data._offset + 3 - _parent._parent._parent.magic._offset
  index:
    doc: From dictzip.
    seq:
      - id: version
        type: u2
        valid: {min: 1, -bw-message: 'this index cannot follow the data; remove its extra'}
        -bw-write: 0
        -bw-kept-with: _parent._parent._parent.crc
      - {id: table, size-eos: true}
enums:
  system: {0: fat, 3: unix, 7: macintosh, 11: ntfs, 255: unknown}
