meta:
  id: tar
  title: tar archive
  file-extension: tar
  encoding: UTF-8
  -bw-magic: {pos: 257, any-of: [ustar]}
doc: Files in blocks of 512 bytes, in the ustar, pax or GNU form. Numbers are octal text.
doc-ref: POSIX's pax, and the GNU tar manual
seq:
  - id: entries
    type: entry
    repeat: until
    repeat-until: _.next_byte == 0
    -bw-key: name
  - {id: end, size: 1024, -bw-default: 0, doc: Two blocks of zeros.}
  - {id: filler, size-eos: true, -bw-default: [], doc: 'More zeros, up to a whole record.'}
types:
  entry:
    seq:
      - id: extensions
        type: extension
        repeat: until
        repeat-until: not (_.next_type == 0x78 or _.next_type == 0x4b or _.next_type == 0x4c)
        if: first_type == 0x78 or first_type == 0x4b or first_type == 0x4c
        doc: What does not fit in the header. A name or time in here overrides the header's.
      - id: file
        type: file
        -bw-inline: true
    instances:
      first_type: {pos: _io.pos + 156, type: u1}
      next_byte: {pos: _io.pos, type: u1}
  extension:
    seq:
      - {id: file, type: file, parent: _parent, -bw-inline: true}
    instances:
      next_type: {pos: _io.pos + 156, type: u1}
  file:
    seq:
      - {id: name, type: strz, size: 100, valid: {expr: _ != ""}}
      - {id: mode, type: strz, size: 8, -bw-default: '0000644'}
      - {id: uid, type: strz, size: 8, -bw-default: '0000000'}
      - {id: gid, type: strz, size: 8, -bw-default: '0000000'}
      - {id: len_data, type: strz, size: 12, -bw-default: '00000000000'}
      - {id: time, type: strz, size: 12, -bw-default: '00000000000', doc: Unix time.}
      - id: checksum
        type: strz
        size: 8
        -bw-default: '000000'
        -bw-radix: 8
        -bw-write: checksum("tar", name..unused)
      - id: type
        type: u1
        enum: type
        valid: {expr: _.to_i != 0x53, -bw-message: 'is a sparse file, whose map is not described'}
        -bw-default: file
      - {id: link, type: strz, size: 100, -bw-default: '', doc: What a link points at.}
      - {id: magic, contents: ustar}
      - {id: version, size: 3, -bw-default: '0x003030', doc: 0x202000 in the GNU form.}
      - {id: user, type: strz, size: 32, -bw-default: ''}
      - {id: group, type: strz, size: 32, -bw-default: ''}
      - {id: device_major, type: strz, size: 8, -bw-default: ''}
      - {id: device_minor, type: strz, size: 8, -bw-default: ''}
      - {id: prefix, type: strz, size: 155, -bw-default: '', doc: The folders before `name`.}
      - {id: unused, type: strz, size: 12, -bw-default: ''}
      - {id: pax, type: pax, size: len_data.to_i(8), if: type == type::pax}
      - {id: long, type: long(type == type::long_name), size: len_data.to_i(8), if: is_long}
      - {id: data, size: len_data.to_i(8), if: type != type::pax and not is_long, -bw-default: []}
      - {id: pad, size: -len_data.to_i(8) % 512}
    instances:
      is_long: {value: type == type::long_name or type == type::long_link}
  long:
    params:
      - {id: is_name, type: bool, doc: Or else it is what a link points at.}
    seq:
      - {id: name, type: strz, consume: false}
      - id: end
        type: u1
        valid:
          eq: 0
          -bw-message: >-
            this overrides the header's name, so set it here; that one has to stay,
            be the same, or end in "..."
        -bw-write: 'short == name or short.reverse.substring(0, 3) == "..." ? 0 : 1'
        -bw-kept-with: 'is_name ? crc32(header.name, header.prefix) : crc32(header.link)'
        doc: Turns wrong if the name that this overrides is changed, which would have no effect.
    instances:
      header: {value: _parent._parent.as<entry>.file}
      short: {value: 'is_name ? header.name : header.link'}
  pax:
    seq:
      - {id: records, type: record, repeat: eos}
  record:
    doc: Such as "19 path=a/long.txt" and a line feed. The length counts its own digits.
    seq:
      - id: len
        type: str
        terminator: 0x20
        -bw-default: '0'
        -bw-radix: 10
        -bw-write: len._sizeof + key._sizeof + value._sizeof + 1
      - {id: key, type: str, terminator: 0x3d, encoding: ISO-8859-1}
      - {id: value, type: str, size: len.to_i - len.length - key.length - 3}
      - id: end
        type: u1
        valid:
          eq: 0x0a
          -bw-message: >-
            a line feed ends the record. If it is a name, set it here; the one in the header has to
            stay, be the same, or end in "..."
        -bw-write: 'not is_name or short == value or short.reverse.substring(0, 3) == "..." ? 0x0a : 0'
        -bw-kept-with: 'key == "path" ? crc32(header.name, header.prefix) : crc32(header.link)'
        doc: Turns wrong if the name that this overrides is changed, which would have no effect.
    instances:
      is_name: {value: key == "path" or key == "linkpath"}
      header: {value: _parent._parent._parent.as<entry>.file}
      short: {value: 'key == "path" ? header.name : header.link'}
enums:
  type:
    {0: old_file, 0x30: file, 0x31: hard_link, 0x32: symlink, 0x33: character_device, 0x34: block_device,
     0x35: folder, 0x36: fifo, 0x4b: long_link, 0x4c: long_name, 0x67: pax_global, 0x78: pax}
