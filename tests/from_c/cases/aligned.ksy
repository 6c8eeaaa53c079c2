# The layout is taken to be little-endian and aligned as a C compiler would.
# Sizes are those of Windows (long is 4 bytes), and the text encoding is a guess.
meta:
  id: save
  endian: le
  encoding: UTF-8
-orig-id: SAVE
seq:
  - id: a
    type: s1
  - id: padding1
    size: 7
    -bw-default: 0
  - id: b
    type: f8
  - id: two
    type: two
  - id: tight
    type: tight
  - id: padding2
    size: 1
    -bw-default: 0
  - id: c
    type: s2
  - id: d
    type: s1
  - id: padding3
    size: 7
    -bw-default: 0
types:
  two:
    -orig-id: Two
    seq:
      - id: a
        type: s1
      - id: padding1
        size: 1
        -bw-default: 0
      - id: b
        type: s4
      - id: c
        type: s1
      - id: padding2
        size: 1
        -bw-default: 0
  tight:
    -orig-id: Tight
    seq:
      - id: a
        type: s1
      - id: b
        type: s4
