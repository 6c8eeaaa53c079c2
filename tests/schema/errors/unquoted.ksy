meta: {id: unquoted}
instances:
  a:
    value: true ? 1 : 2
