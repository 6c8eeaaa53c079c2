# Most significant group first, in plain bytes, of which the last two count.
meta: {id: vlq}
seq:
  - {id: octets, type: u1, repeat: until, repeat-until: _ < 128}
instances:
  number:
    value: 'octets.last + (octets.size > 1 ? (octets[octets.size - 2] & 127) * 128 : 0)'
