# The layout is taken to be little-endian and packed.
# Sizes are those of Windows (long is 4 bytes), and the text encoding is a guess.
meta:
  id: save
  endian: le
  encoding: UTF-8
-orig-id: SAVE
seq:
  - id: sz_name
    -orig-id: szName
    type: strz
    size: 16
    doc: Written by the game
  - id: saved_at
    -orig-id: savedAt
    type: systemtime
    doc: 'local time: not UTC (it''s off by one in summer)'
  - id: hero_class
    -orig-id: heroClass
    type: s4
    enum: hero_class
  - id: mood
    type: u1
    enum: mood
  - id: pos
    type: pos
  - id: bag
    type: tag_item
    repeat: expr
    repeat-expr: 4
  - id: xp_total
    -orig-id: XPTotal
    type: u8
  - id: key
    size: 4
  - id: title
    type: strz
    size: 16
    encoding: UTF-16LE
  - id: grid
    type: s2
    repeat: expr
    repeat-expr: 6 # 2 by 3
  - id: note_length
    -orig-id: noteLength
    type: u1
  - id: note
    type: str
    size: note_length
  - id: marks
    type: u4
    repeat: expr
    repeat-expr: (note_length * 2) + 1
types:
  systemtime:
    -orig-id: SYSTEMTIME
    seq:
      - id: year
        type: u2
      - id: month
        type: u2
      - id: day_of_week
        -orig-id: dayOfWeek
        type: u2
      - id: day
        type: u2
      - id: hour
        type: u2
      - id: minute
        type: u2
      - id: second
        type: u2
      - id: milliseconds
        type: u2
  pos:
    seq:
      - id: x
        type: f4
      - id: 'y'
        type: f4
  tag_item:
    -orig-id: tagItem
    doc: One thing in the bag.
    seq:
      - id: item_id
        -orig-id: itemID
        type: u2
        doc: both start at 1
      - id: count
        type: u2
        doc: both start at 1
      - id: charges
        type: s1
enums:
  hero_class:
    0:
      id: warrior
      -orig-id: WARRIOR
    5:
      id: mage_king
      -orig-id: MageKing
      doc: needs the expansion
    6:
      id: thief
      -orig-id: Thief
    # ROGUE is another name for thief.
    -1:
      id: none
      -orig-id: NONE
  mood:
    0: 'off'
    4: 'on'
