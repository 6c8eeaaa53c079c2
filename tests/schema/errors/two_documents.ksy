meta: {id: one}
---
meta: {id: two}
