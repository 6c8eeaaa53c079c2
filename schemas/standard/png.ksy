meta:
  id: png
  title: PNG image
  file-extension: png
  endian: be
  encoding: ISO-8859-1
doc: |
  A signature and a row of chunks, each with a length and a CRC. The pixels stay compressed, since
  their one zlib stream may be cut into several chunks.
doc-ref: https://www.w3.org/TR/png/
seq:
  - {id: magic, contents: [0x89, PNG, 0x0d, 0x0a, 0x1a, 0x0a]}
  - {id: header, type: header}
  - id: chunks
    type: chunk
    repeat: until
    repeat-until: _.type == chunk_type::iend
    -bw-sentinel: true
    doc: All between IHDR and IEND.
types:
  header:
    doc: The IHDR chunk. It says how to decode the pixels, so change it only along with them.
    seq:
      - id: len
        type: u4
        valid: 13
        -bw-write: 13
        -bw-tie:
          change-of: crc32(width..interlace)
          needs-change-of: '_root.chunks.sum(_.type == chunk_type::idat ? _.crc : 0)'
          message: a changed header needs new pixels; set the body of the idat chunks in the same edit
      - {id: type, contents: IHDR}
      - {id: width, type: u4, -bw-default: 1}
      - {id: height, type: u4, -bw-default: 1}
      - {id: bit_depth, type: u1, -bw-default: 8, doc: Of one sample or palette index.}
      - id: color_type
        type: u1
        enum: color_type
        -bw-default: rgb
        -bw-warn:
          expr: _ != color_type::indexed or _root.chunks.any(_.type == chunk_type::plte)
          message: this needs a plte chunk
      - {id: compression, type: u1, valid: 0}
      - {id: filter, type: u1, valid: 0}
      - {id: interlace, type: u1, -bw-default: 0, doc: 1 for Adam7.}
      - {id: crc, type: u4, -bw-write: crc32(type..interlace)}
  chunk:
    seq:
      - {id: len, type: u4, -bw-write: body._sizeof}
      - {id: type, type: u4, enum: chunk_type, doc: Four letters.}
      - id: body
        size: len
        if: type != chunk_type::iend
        type:
          switch-on: type
          cases:
            chunk_type::plte: palette
            chunk_type::text: text
            chunk_type::ztxt: compressed_text
            chunk_type::phys: density
            chunk_type::time: time
      - {id: crc, type: u4, -bw-write: 'crc32(type, body)'}
  palette:
    seq:
      - {id: colors, type: color, repeat: eos}
  color:
    seq:
      - {id: red, type: u1}
      - {id: green, type: u1}
      - {id: blue, type: u1}
  text:
    seq:
      - {id: keyword, type: strz, doc: 'Such as Title, Author or Comment.'}
      - {id: text, type: str, size-eos: true}
  compressed_text:
    seq:
      - {id: keyword, type: strz}
      - {id: compression, type: u1, valid: 0}
      - {id: text, size-eos: true, process: zlib}
  density:
    seq:
      - {id: x, type: u4, doc: Pixels to the unit.}
      - {id: y, type: u4}
      - {id: unit, type: u1, doc: '1 for the metre, or 0 for just a ratio.'}
  time:
    doc: Of the last change, in UTC.
    seq:
      - {id: year, type: u2}
      - {id: month, type: u1}
      - {id: day, type: u1}
      - {id: hour, type: u1}
      - {id: minute, type: u1}
      - {id: second, type: u1}
enums:
  color_type: {0: gray, 2: rgb, 3: indexed, 4: gray_alpha, 6: rgb_alpha}
  chunk_type:
    0x49444154: idat
    0x49454e44: iend
    0x504c5445: plte
    0x6163544c: actl
    0x624b4744: bkgd
    0x6348524d: chrm
    0x65584966: exif
    0x6663544c: fctl
    0x66644154: fdat
    0x67414d41: gama
    0x68495354: hist
    0x69434350: iccp
    0x69545874: itxt
    0x70485973: phys
    0x73424954: sbit
    0x73504c54: splt
    0x73524742: srgb
    0x74455874: text
    0x74494d45: time
    0x74524e53: trns
    0x7a545874: ztxt
