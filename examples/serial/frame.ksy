meta:
  id: frame
  title: A frame on a serial link
  endian: le
  bit-endian: be
seq:
  - {id: sync, contents: [0xaa, 0x55]}
  - {id: wants_reply, type: b1}
  - {id: priority, type: b3}
  - {id: kind, type: b4, enum: kind}
  - {id: sequence, type: u1}
  - {id: len_body, type: u1}
  - id: body
    size: len_body
    type:
      switch-on: kind
      cases:
        kind::reading: reading
        kind::setup: setup
        kind::log: log
  - {id: crc, type: u2, -bw-write: 'checksum("CRC-16/MODBUS", wants_reply..body)'}
enums:
  kind: {1: reading, 2: setup, 3: log}
types:
  reading:
    seq:
      - {id: time, type: u4}
      - {id: temperature, type: s2}
      - {id: humidity, type: u1}
  setup:
    seq:
      - {id: baud, type: u4, valid: {max: 115200}}
      - {id: period, type: u2}
  log:
    seq:
      - {id: level, type: u1}
      - {id: text, type: str, size-eos: true, encoding: ASCII}
