meta: {id: alias_cycle}
types: &all
  inner: {types: *all}
