meta: {id: checksum_of_itself, endian: le}
seq:
  - {id: data, type: b3}
  - {id: crc, type: b5, -bw-write: 'checksum("CRC-5/USB", data..crc)'}
  - {id: items, type: item, repeat: eos}
types:
  item:
    seq: [{id: crc, type: u4, -bw-write: crc32(_parent.items)}]
