meta: {id: maze, endian: le}
doc: Offsets that may loop or fan out.
seq:
  - {id: start, type: room}
types:
  room:
    to-string: 'f"room {left_at}/{right_at}"'
    seq:
      - {id: left_at, type: u1}
      - {id: right_at, type: u1}
    instances:
      left: {pos: left_at, type: room, if: left_at != 255}
      right: {pos: right_at, type: room, if: right_at != 255}
      ratio: {value: left_at / right_at}
      top: {value: _root}
