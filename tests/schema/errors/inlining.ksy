meta: {id: inlining}
seq:
  - {id: hp, type: u1}
  - {id: mp, type: u1}
  - {id: stats, type: stats, -bw-inline: true}
  - {id: again, type: inlining, if: hp == 0, -bw-inline: true}
types:
  stats:
    seq:
      - {id: hp, type: u1}
      - {id: mana, type: u1, -bw-was: [mp]}
      - {id: more, type: stats, if: hp == 0, -bw-inline: true}
