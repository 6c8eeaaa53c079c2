meta:
  id: bmp
  title: Windows bitmap
  file-extension: bmp
  endian: le
  -bw-detect: len_header >= 12 and len_header <= 124 and planes == 1
doc: Two headers, a palette and the pixels. The second header has grown with each version.
doc-ref: Microsoft's BITMAPFILEHEADER, BITMAPCOREHEADER, BITMAPINFOHEADER and BITMAPV5HEADER
seq:
  - {id: magic, contents: BM}
  - {id: len_file, type: u4, -bw-write: _io.size}
  - {id: reserved, type: u4, -bw-default: 0}
  - {id: ofs_pixels, type: u4}
  - id: len_header
    type: u4
    valid: {any-of: [12, 40, 52, 56, 108, 124]}
    -bw-default: 40
    -bw-plain: true
    doc: Tells the version.
  - {id: width, type: {switch-on: len_header, cases: {12: u2, _: s4}}}
  - id: height
    type: {switch-on: len_header, cases: {12: u2, _: s4}}
    -bw-default: 0
    doc: Negative if the top row comes first.
  - {id: planes, type: u2, valid: 1}
  - {id: bits, type: u2, -bw-default: 24, doc: Of one pixel.}
  - {id: compression, type: u4, enum: compression, if: len_header > 12, -bw-default: none}
  - id: len_pixels
    type: u4
    if: len_header > 12
    -bw-write: 'has_rows ? len_row * rows.size : packed.size'
  - {id: x_density, type: s4, if: len_header > 12, -bw-default: 2835, doc: Pixels to the metre.}
  - {id: y_density, type: s4, if: len_header > 12, -bw-default: 2835}
  - {id: num_colors, type: u4, if: len_header > 12, -bw-write: palette.size, doc: 0 for all.}
  - {id: num_important, type: u4, if: len_header > 12, -bw-write: 0, -bw-kept-with: palette.size}
  - id: masks
    type: u4
    repeat: expr
    repeat-expr: 'len_header > 52 ? 4 : 3'
    if: len_header > 40 or compression == compression::masks
    doc: The bits of red, green, blue and alpha in a pixel.
  - {id: color_space, type: u4, enum: color_space, if: len_header > 56, -bw-default: srgb}
  - {id: calibration, size: 48, if: len_header > 56, -bw-default: 0, doc: End points and gammas.}
  - {id: intent, type: u4, if: len_header > 108, -bw-default: 4}
  - {id: ofs_profile, type: u4, if: len_header > 108, -bw-default: 0}
  - {id: len_profile, type: u4, if: len_header > 108, -bw-default: 0}
  - {id: reserved_too, type: u4, if: len_header > 108, -bw-default: 0}
  - id: palette
    type: color
    repeat: expr
    repeat-expr: 'num_colors == 0 and bits >= 1 and bits <= 8 ? 1 << bits : num_colors'
    -bw-default: []
instances:
  len_row: {value: (width * bits + 31) / 32 * 4}
  has_rows: {value: compression == compression::none or compression == compression::masks}
  rows:
    doc: From the bottom up. Each is padded to a multiple of four bytes.
    pos: ofs_pixels
    size: len_row
    repeat: expr
    repeat-expr: 'height < 0 ? -height : height'
    if: has_rows
    -bw-movable: true
  packed: {pos: ofs_pixels, size: len_pixels, if: not has_rows, -bw-movable: true}
  profile:
    doc: An ICC profile, or the name of one.
    pos: ofs_profile + 14
    size: len_profile
    if: len_header > 108 and (color_space == color_space::embedded or color_space == color_space::linked)
    -bw-movable: true
types:
  color:
    seq:
      - {id: blue, type: u1}
      - {id: green, type: u1}
      - {id: red, type: u1}
      - {id: reserved, type: u1, if: _root.len_header > 12, -bw-default: 0}
enums:
  compression: {0: none, 1: rle8, 2: rle4, 3: masks, 4: jpeg, 5: png}
  color_space:
    {0: calibrated, 0x4c494e4b: linked, 0x4d424544: embedded, 0x57696e20: windows, 0x73524742: srgb}
