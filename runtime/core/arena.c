/* A bump allocator, over the caller's buffer or over the blocks that a supply gives it. */
#include "arena.h"

static size_t add_saturating(size_t a, size_t b) {
    return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}

void bw_arena_allow(bw_arena *arena, size_t size, size_t factor) {
    const size_t more = size > SIZE_MAX / factor ? SIZE_MAX : size * factor;
    arena->allowance = add_saturating(arena->allowance, more);
}

size_t bw_arena_budget(const bw_arena *arena) {
    const size_t usual = add_saturating(BW_BASE_ALLOWANCE, arena->allowance);
    return arena->limit > usual ? arena->limit : usual;
}

size_t bw_arena_cap(const bw_arena *arena) {
    return arena->limit ? arena->limit : bw_arena_budget(arena);
}

static void *allocate(bw_arena *arena, size_t size, bw_purpose use, bw_status *status) {
    if (size <= bw_at_hand(arena) && arena->next)
        return bw_bump(arena, size);
    const bw_supply *supply = bw_supply_of(arena);
    return supply ? supply->allocate(arena, size, use, status) : NULL;
}

bool bw_lack_memory(bw_context *c, bw_status status) {
    if (status == BW_ERROR_LIMIT)
        return bw_fail(c, status, "needs more memory than the arena's limit of %llu bytes",
                       (unsigned long long)bw_arena_cap(c->arena));
    if (!bw_supply_of(c->arena))
        return bw_fail(c, status, "needs more memory than the arena's buffer of %llu bytes",
                       (unsigned long long)c->arena->held);
    return bw_fail(c, status, "out of memory");
}

void *bw_alloc_for(bw_context *c, size_t size, bw_purpose use) {
    bw_status status = BW_ERROR_MEMORY;
    void *memory = allocate(c->arena, size, use, &status);
    if (!memory)
        (void)bw_lack_memory(c, status);
    return memory;
}

void *bw_alloc_block(bw_context *c, size_t size) {
    return bw_alloc_for(c, size, BW_FOR_READING);
}

void *bw_alloc_zeroed(bw_context *c, size_t size) {
    void *memory = bw_alloc_block(c, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void *bw_alloc_items(bw_context *c, uint64_t count, size_t item_size) {
    return bw_alloc_block(c, count > SIZE_MAX / item_size ? SIZE_MAX : (size_t)count * item_size);
}

void *bw_arena_alloc(bw_arena *arena, size_t size) {
    bw_status status = BW_OK;
    void *memory = allocate(arena, size, BW_FOR_PROGRAM, &status);
    return memory ? memset(memory, 0, size) : NULL;
}

bw_arena bw_arena_on(void *buffer, size_t size) {
    const size_t skipped = (0 - (uintptr_t)buffer) % BW_ALIGNMENT;
    const size_t room = size > skipped ? (size - skipped) & ~(size_t)(BW_ALIGNMENT - 1) : 0;
    uint8_t *start = room ? (uint8_t *)buffer + skipped : NULL;
    return (bw_arena){.limit = room,
                      .next = start,
                      .end = room ? start + room : NULL,
                      .held = room,
                      .buffer = start,
                      .is_fixed = true};
}

void bw_rewind_arena(bw_arena *arena, const bw_arena_mark *mark) {
    const bw_supply *supply = bw_supply_of(arena);
    if (supply)
        supply->rewind(arena, mark->blocks);
    arena->next = mark->next;
    arena->end = mark->end;
}

/* The parentheses keep off the macro that AddressSanitizer gets. */
void(bw_arena_reset)(bw_arena *arena) {
    uint8_t *buffer = arena->buffer;
    bw_rewind_arena(arena, &(bw_arena_mark){buffer, buffer ? buffer + arena->held : NULL, NULL});
    arena->wrong_values = arena->allowance = arena->covered = arena->input_size = 0;
    arena->input = NULL;
    arena->memo = NULL;
}

void bw_arena_free(bw_arena *arena) {
    const bw_supply *supply = bw_supply_of(arena);
    (bw_arena_reset)(arena);
    if (supply)
        supply->free_spare(arena);
}
