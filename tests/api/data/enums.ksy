meta: {id: enums, endian: le}
seq:
  - {id: pet, type: u1, enum: pet}
  - {id: wide, type: u2, enum: wide}
  - {id: narrow, type: u1, enum: wide}
  - {id: tilt, type: s2, enum: tilt}
  - {id: plus, type: s1, enum: plus}
  - {id: mask, type: u4, enum: mask}
  - {id: huge, type: u8, enum: huge}
  - {id: small, type: u8, enum: small}
enums:
  pet: {1: cat, 2: dog}
  wide: {1: one, 2: two}
  tilt: {-1: left, 1: right}
  plus: {1: one}
  mask: {1: low, 0xffffffff: all}
  huge: {1: low, 0xfffffffffffffffe: top}
  small: {1: one}
  any: {-1: least, 0xfffffffffffffffe: most}
