meta:
  id: ico
  title: Windows icon or cursor
  file-extension: [ico, cur]
  endian: le
  -bw-magic: {any-of: [[0, 0, 1, 0], [0, 0, 2, 0]]}
  -bw-detect: images.size > 0 and images.all(_.data.size > 40 and (_.data[0] == 40 or _.data[0] == 0x89))
doc: A table of images that show one thing at several sizes.
doc-ref: Microsoft's ICONDIR and ICONDIRENTRY
seq:
  - {id: reserved, type: u2, valid: 0}
  - {id: kind, type: u2, enum: kind, valid: {in-enum: true}, -bw-default: icon}
  - {id: num_images, type: u2}
  - {id: images, type: image, repeat: expr, repeat-expr: num_images}
types:
  image:
    doc: The numbers are for choosing an image. The width and height follow its data.
    seq:
      - {id: width, type: u1, -bw-write: 'data_width < 256 ? data_width : 0', doc: 0 for 256 or more.}
      - {id: height, type: u1, -bw-write: 'data_height < 256 ? data_height : 0'}
      - {id: num_colors, type: u1, -bw-default: 0, doc: 0 for 256 or more.}
      - {id: reserved, type: u1, -bw-default: 0}
      - {id: planes, type: u2, -bw-default: 1, doc: 'In a cursor, the x of the hot spot.'}
      - {id: bits, type: u2, -bw-default: 32, doc: 'Of one pixel. In a cursor, the y of the hot spot.'}
      - {id: len_data, type: u4}
      - {id: ofs_data, type: u4}
    instances:
      data:
        doc: A PNG file, or a bitmap that lacks the first header and ends in a mask.
        pos: ofs_data
        size: len_data
        -bw-movable: true
      is_png: {value: 'data[0] == 0x89'}
      data_width: {value: 'is_png ? data[18] << 8 | data[19] : data[5] << 8 | data[4]'}
      data_height:
        doc: A bitmap's own height counts the mask too.
        value: 'is_png ? data[22] << 8 | data[23] : (data[9] << 8 | data[8]) / 2'
enums:
  kind: {1: icon, 2: cursor}
