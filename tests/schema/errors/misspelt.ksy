meta: {id: misspelt, endian: le}
seq:
  - {id: length, type: s32}
  - {id: body, size: lenght, doc: "héllo", sise-eos: true}
  - {id: head, type: heder}
  - {id: kind, type: u1, enum: knd, -bw-wsa: [sort], -other-tool: 1}
instances:
  checked:
    value: >
      true and
        kind::alpah == kind::beta
  quoted: {value: "\"a\\n\".lenth + 1"}
types:
  header:
    seq:
      - {id: rest, size: body.size}
enums:
  kind: {1: alpha, 2: beta}
