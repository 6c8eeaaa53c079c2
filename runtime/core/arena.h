/* The arena's side towards the rest of the core. */
#ifndef RUNTIME_CORE_ARENA_H
#define RUNTIME_CORE_ARENA_H

#include <bytewright/reader.h>

enum { BW_BASE_ALLOWANCE = 128 << 20, BW_ALLOWANCE_PER_BYTE = 128 };

/* Raises the cap by `size` times `factor`. */
void bw_arena_allow(bw_arena *arena, size_t size, size_t factor);

/* The most that the arena may hold while reading. */
size_t bw_arena_cap(const bw_arena *arena);

/* The same, but no less than the default: the measure for work that takes no memory. */
size_t bw_arena_budget(const bw_arena *arena);

/* Starts a context for an input, and gives it a zeroed root. */
bool bw_read_begin(bw_context *c, void **root, size_t root_size, size_t size, bw_arena *arena,
                   bw_error *error);

/* As bw_alloc, but held only to a limit that the program has set. */
void *bw_alloc_uncapped(bw_context *c, size_t size);

/* A block of its own, of at least `*size` bytes; `*size` becomes its whole room. */
uint8_t *bw_arena_take(bw_context *c, size_t *size);

/* Copies `size` bytes out of such a block, and gives it back at once. */
void bw_arena_move(bw_arena *arena, uint8_t *memory, size_t size, uint8_t *to);

#endif
