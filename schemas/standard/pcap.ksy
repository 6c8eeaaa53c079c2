meta:
  id: pcap
  title: libpcap packet capture
  file-extension: pcap
  -bw-magic:
    any-of: [[0xd4, 0xc3, 0xb2, 0xa1], [0xa1, 0xb2, 0xc3, 0xd4], [0x4d, 0x3c, 0xb2, 0xa1], [0xa1, 0xb2, 0x3c, 0x4d]]
doc: A header and packets, in the byte order of the machine that captured them. This is not pcapng.
doc-ref: pcap-savefile(5)
seq:
  - id: variant
    type: u4be
    enum: variant
    valid: {in-enum: true}
    -bw-default: le_microseconds
    doc: The magic number, which tells the byte order and the unit of `fraction`.
  - {id: header, type: header, -bw-inline: true}
  - {id: packets, type: packet, repeat: eos}
types:
  header:
    meta: &byte_order
      endian:
        switch-on: _root.variant
        cases: {variant::be_microseconds: be, variant::be_nanoseconds: be, _: le}
    seq:
      - {id: major_version, type: u2, valid: 2}
      - {id: minor_version, type: u2, -bw-default: 4}
      - {id: time_zone, type: s4, -bw-default: 0}
      - {id: accuracy, type: u4, -bw-default: 0}
      - {id: snap_length, type: u4, -bw-default: 262144, doc: The most that is kept of a packet.}
      - {id: link_type, type: u4, enum: link_type, -bw-default: ethernet}
  packet:
    meta: *byte_order
    seq:
      - {id: seconds, type: u4, -bw-default: 0, doc: Unix time.}
      - {id: fraction, type: u4, -bw-default: 0}
      - {id: len_data, type: u4}
      - {id: len_on_wire, type: u4, -bw-write: data.size, doc: More if the packet was cut.}
      - id: data
        size: len_data
        -bw-warn: {expr: _.size <= _root.header.snap_length, message: libpcap cuts it to snap_length}
        doc: The frame as it was sent, with the lengths and checksums of its own protocols.
enums:
  variant:
    0xd4c3b2a1: le_microseconds
    0x4d3cb2a1: le_nanoseconds
    0xa1b2c3d4: be_microseconds
    0xa1b23c4d: be_nanoseconds
  link_type: {0: loopback, 1: ethernet, 9: ppp, 101: raw_ip, 105: wifi, 113: linux_cooked, 127: radiotap}
