/* The arena's side towards the rest of the core. */
#ifndef RUNTIME_CORE_ARENA_H
#define RUNTIME_CORE_ARENA_H

#include <bytewright/internal/writer.h>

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

/* Only reading is held to the usual cap; the rest, to a limit that the program has set. */
typedef enum bw_purpose { BW_FOR_READING, BW_FOR_PROGRAM, BW_FOR_OUTPUT } bw_purpose;

void *bw_alloc_for(bw_context *c, size_t size, bw_purpose use);

/* Sets the error for an allocation that has failed with this status, and gives false. */
bool bw_lack_memory(bw_context *c, bw_status status) BW_COLD;

/* Memory that a function needs only while it runs. `size` is not 0. */
void *bw_borrow(bw_context *c, size_t size);
void bw_give_back(bw_context *c, void *memory, size_t size);

typedef struct bw_block {
    struct bw_block *next;
    size_t size; /* with the header */
} bw_block;

/* How an arena grows. One on a buffer has none, and under BW_FREESTANDING then links none. */
typedef struct bw_supply {
    void *(*allocate)(bw_arena *arena, size_t size, bw_purpose use, bw_status *status);
    bw_status (*grow_output)(bw_writer *w, size_t needed);
    void (*rewind)(bw_arena *arena, const struct bw_block *kept);
    void (*free_spare)(bw_arena *arena);
} bw_supply;

extern const bw_supply bw_blocks;

static inline const bw_supply *bw_supply_of(const bw_arena *arena) {
#ifdef BW_FREESTANDING
    return arena->supply;
#else
    return arena->is_fixed ? NULL : &bw_blocks;
#endif
}

/* Whether memory that is never touched costs nothing, so that lists may take more than they need.
 */
static inline bool bw_is_roomy(const bw_arena *arena) {
    return BW_HAS_SYSTEM && !arena->limit && !arena->allocator;
}

#endif
