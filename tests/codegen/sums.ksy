meta: {id: sums, endian: le, encoding: ASCII}
doc: Expressions whose result C's own operators would get wrong, and those that can fail.
seq:
  - {id: big, type: u4}
  - {id: minus, type: s1}
  - {id: zero, type: u1}
  - {id: huge, type: u8}
  - {id: least, type: s8}
  - {id: list, type: u1, repeat: expr, repeat-expr: 3}
  - {id: word, type: str, size: 2}
  - {id: korean, type: str, size: 2, encoding: CP949}
  - {id: maybe, type: pet, if: zero != 0}
  - {id: either, type: {switch-on: zero, cases: {0: pet, 1: u1}}}
instances:
  wide_product: {value: big * 10000}
  floor_division: {value: minus / 3}
  floor_modulo: {value: minus % 3}
  negative_modulo: {value: 5 % (minus + 2)}
  by_zero: {value: big / zero}
  guarded: {value: 'zero != 0 and big / zero > 1'}
  least_by_minus_one: {value: least / (minus + 4)}
  negated_least: {value: -least}
  mixed_signs: {value: huge > minus and big > minus}
  unsigned_shift: {value: huge >> 60}
  masked_unsigned: {value: (huge & 0xff) * minus}
  reduced_unsigned: {value: ~(huge % 10)}
  signed_shift: {value: minus >> 1}
  shifted_out: {value: 1 << big}
  binding: {value: 6 & 3 == 2}
  inverted: {value: ~big}
  real: {value: minus / 2.0}
  truncated: {value: (minus / 2.0).to_i}
  too_large: {value: (big * 1e30).to_i}
  extremes: {value: list.max * 100 + list.min}
  past_end: {value: 'list[big]'}
  reals: {value: '[1.5, minus]'}
  joined: {value: word.reverse + minus.to_s + korean}
  formatted: {value: 'f"{word}={huge}"'}
  characters: {value: '(korean + word).substring(0, 2).length'}
  parsed: {value: word.to_i(16)}
  not_a_number: {value: word.to_i}
  absent: {value: maybe}
  through_absent: {value: maybe.kind}
  cast: {value: either.as<pet>.kind}
  bad_cast: {value: either.as<other>.value}
  from_parent: {value: either.as<pet>.doubled}
  sized: {value: list._sizeof + sizeof<pet>}
types:
  pet:
    seq:
      - {id: kind, type: u1, enum: animal}
    instances:
      doubled: {value: _parent.minus * 2}
  other:
    seq:
      - {id: value, type: u1}
enums:
  animal: {7: cat}
