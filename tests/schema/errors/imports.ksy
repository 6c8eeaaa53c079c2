meta:
  id: imports
  imports: [missing, /absolute, bases/base.ksy, bases/base]
seq:
  - {id: a, type: missing}
  - {id: b, type: 'base::stats'}
