meta:
  id: capture
  title: A pcap capture of Ethernet frames, down to the ports of UDP over IPv4
  endian: be
seq:
  - id: magic
    type: u4
    valid: {any-of: [0xa1b2c3d4, 0xa1b23c4d, 0xd4c3b2a1, 0x4d3cb2a1]}
  - {id: header, type: header}
  - {id: packets, type: packet, repeat: eos}
types:
  header:
    meta:
      endian: &order {switch-on: _root.magic >> 24, cases: {0xa1: be, _: le}}
    seq:
      - {id: unused, size: 12}
      - {id: snap_length, type: u4}
      - {id: link_type, type: u4, valid: 1}
  packet:
    meta:
      endian: *order
    seq:
      - {id: seconds, type: u4}
      - {id: fraction, type: u4}
      - {id: len_frame, type: u4, valid: {max: 262144}}
      - {id: len_on_wire, type: u4}
      - {id: frame, type: frame, size: len_frame}
  frame:
    seq:
      - {id: addresses, size: 12}
      - {id: ether_type, type: u2}
      - {id: ip, type: ip, if: ether_type == 0x800}
  ip:
    seq:
      - {id: version, type: b4}
      - {id: header_words, type: b4}
      - {id: service, type: u1}
      - {id: length, type: u2}
      - {id: identification, type: u2}
      - {id: flags, type: b3}
      - {id: fragment_offset, type: b13}
      - {id: time_to_live, type: u1}
      - {id: protocol, type: u1}
      - {id: checksum, type: u2}
      - {id: source, type: u4}
      - {id: destination, type: u4}
      - {id: options, size: header_words * 4 - 20}
      - {id: udp, type: udp, if: protocol == 17 and fragment_offset == 0}
  udp:
    seq:
      - {id: source_port, type: u2}
      - {id: destination_port, type: u2}
