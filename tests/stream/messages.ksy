meta: {id: messages, imports: [message]}
seq:
  - {id: all, type: message, repeat: eos}
