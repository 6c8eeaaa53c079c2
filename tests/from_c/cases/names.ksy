# The layout is taken to be little-endian and packed.
# Sizes are those of Windows (long is 4 bytes), and the text encoding is a guess.
meta:
  id: save
  endian: le
  encoding: UTF-8
-orig-id: SAVE
seq:
  - id: item_ids
    -orig-id: itemIDs
    type: s4
  - id: http_port
    -orig-id: HTTPPort
    type: s4
  - id: n2nd
    -orig-id: _2nd
    type: s4
  - id: hit_points
    -orig-id: hitPoints
    type: s4
  - id: hit_points_2
    -orig-id: hit_points
    type: s4
  - id: not_value
    -orig-id: NOT
    type: s4
  - id: hashes
    size: 4
    repeat: expr
    repeat-expr: 2
  - id: odd
    type: u4_type
  - id: header
    type: header
  - id: items
    type: f4
    repeat: expr
    repeat-expr: header.num_items
  - id: part
    type: part
types:
  u4_type:
    -orig-id: u4
    seq:
      - id: 'no'
        type: s4
  header:
    -orig-id: Header
    seq:
      - id: num_items
        -orig-id: numItems
        type: u2
  part:
    seq:
      - id: 'on'
        type: u1
