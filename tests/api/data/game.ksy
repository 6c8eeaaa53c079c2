meta: {id: game, endian: le, encoding: CP949, imports: [lib]}
seq:
  - {id: hp, type: u2}
  - {id: mood, type: u1, enum: mood}
  - {id: perks, type: u1, -bw-flags: {1: swift}}
  - {id: bonus, type: u1, if: hp > 0}
  - {id: title, type: strz}
  - {id: stats, type: figures, -bw-inline: true}
  - {id: body, type: {switch-on: hp, cases: {1: sword, 2: shield(hp)}}}
  - {id: extras, type: {switch-on: hp, cases: {1: sword, _: u1}}, repeat: expr, repeat-expr: hp}
  - {id: coins, type: 'lib::coin', repeat: expr, repeat-expr: hp}
  - {id: slots, type: u1, repeat: expr, repeat-expr: 3}
  - {id: loot, type: drop, repeat: eos, -bw-key: item}
instances:
  twice: {value: slots.size * 2}
  peek: {pos: 0, type: u1}
types:
  figures: {seq: [{id: speed, type: u1}]}
  sword: {seq: [{id: edge, type: u1}]}
  shield: {params: [{id: bulk, type: u2}], seq: [{id: guard, type: u1}]}
  drop: {
    seq: [{id: item, type: u1}, {id: rate, type: u1, -bw-default: 1}, {id: gem, type: stone}],
    instances: {percent: {value: rate + 1}},
    enums: {rarity: {1: common, 0x100000000: mythic}},
    types: {stone: {seq: [{id: carat, type: u1}]}}}
enums:
  mood: {1: calm, 2: angry}
