meta: {id: base, imports: [bases/base]}
