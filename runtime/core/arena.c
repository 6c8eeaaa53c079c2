/* A bump allocator over blocks, which a reset keeps for the next file. */
#if defined(__linux__)
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise */
#endif
#include <sys/mman.h>
#endif

#include "arena.h"

#include <stdlib.h>

enum { FIRST_BLOCK = 16 << 10, HUGE_PAGE = 2 << 20, LARGEST_STEP = 16 << 20, HEADER = 64 };

/* With BW_ARENA_EXACT each allocation is a malloc of its own, which sanitizers can watch. */
#ifdef BW_ARENA_EXACT
enum { EXACT = 1 };
#else
enum { EXACT = 0 };
#endif

typedef struct bw_block {
    struct bw_block *next;
    size_t size; /* with the header */
} bw_block;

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

/* A one-shot read of a large file spends most of its time in page faults, and a huge page takes
 * one where ordinary pages take 512. */
static bw_block *new_block(size_t size) {
    bw_block *block = NULL;
#if defined(MADV_HUGEPAGE)
    if (size >= HUGE_PAGE) {
        const size_t whole = (size + HUGE_PAGE - 1) & ~(size_t)(HUGE_PAGE - 1);
        block = aligned_alloc(HUGE_PAGE, whole);
        if (block)
            (void)madvise(block, whole, MADV_HUGEPAGE);
    } else
#endif
        block = malloc(size);
    if (block)
        block->size = size;
    return block;
}

static void free_blocks(bw_block **blocks) {
    while (*blocks) {
        bw_block *block = *blocks;
        *blocks = block->next;
        free(block);
    }
}

/* Unlinks the smallest, or else the largest, spare block whose size is within the bounds. */
static bw_block *reuse(bw_arena *arena, size_t least, size_t most, bool largest) {
    bw_block **best = NULL;
    for (bw_block **at = &arena->spare; *at; at = &(*at)->next)
        if ((*at)->size >= least && (*at)->size <= most &&
            (!best || ((*at)->size > (*best)->size) == largest))
            best = at;
    bw_block *block = best ? *best : NULL;
    if (block)
        *best = block->next;
    return block;
}

typedef enum purpose { FOR_READING, FOR_PROGRAM, FOR_OUTPUT } purpose;

/* A block with room for `size` bytes. Sets `*status` when there is none. */
static bw_block *acquire(bw_arena *arena, size_t size, purpose use, bw_status *status) {
    const size_t cap = use == FOR_READING || arena->limit ? bw_arena_cap(arena) : SIZE_MAX / 2;
    const size_t room = cap > arena->held ? (cap - arena->held) & ~(size_t)(BW_ALIGNMENT - 1) : 0;
    *status = BW_ERROR_LIMIT;
    if (size > SIZE_MAX / 2 || size + HEADER > room)
        return NULL;
    const size_t least = (size + HEADER + BW_ALIGNMENT - 1) & ~(size_t)(BW_ALIGNMENT - 1);
    bw_block *block = EXACT ? NULL : reuse(arena, least, room, use == FOR_OUTPUT);
    if (!block) {
        /* Spare blocks that do not serve would otherwise pile up as files grow. */
        free_blocks(&arena->spare);
        size_t step = use == FOR_OUTPUT ? 0 : arena->held;
        step = step < FIRST_BLOCK ? FIRST_BLOCK : step < LARGEST_STEP ? step : LARGEST_STEP;
        /* Near the limit the steps shrink, as a block for each allocation makes reuse slow. */
        step = step <= room ? step : room / 8 & ~(size_t)(BW_ALIGNMENT - 1);
        block = new_block(!EXACT && step > least ? step : least);
    }
    *status = BW_ERROR_MEMORY;
    if (!block)
        return NULL;
    block->next = arena->blocks;
    arena->blocks = block;
    arena->held += block->size;
    if (use != FOR_READING)
        bw_arena_allow(arena, block->size, 1);
    return block;
}

static void *allocate(bw_arena *arena, size_t size, purpose use, bw_status *status) {
    const size_t left = bw_at_hand(arena);
    const size_t rounded = (size + BW_ALIGNMENT - 1) & ~(size_t)(BW_ALIGNMENT - 1);
    if (size < left)
        return bw_bump(arena, size);
    bw_block *block = acquire(arena, size, use, status);
    if (!block)
        return NULL;
    uint8_t *memory = (uint8_t *)block + HEADER;
    if (block->size - HEADER - rounded >= left) {
        arena->next = memory + rounded;
        arena->end = (uint8_t *)block + block->size;
    }
    return memory;
}

static void explain(bw_context *c, bw_status status) {
    if (status == BW_ERROR_MEMORY)
        (void)bw_fail(c, status, "out of memory");
    else
        (void)bw_fail(c, status, "needs more memory than the arena's limit of %llu bytes",
                      (unsigned long long)bw_arena_cap(c->arena));
}

static void *allocate_or_explain(bw_context *c, size_t size, purpose use) {
    bw_status status = BW_OK;
    void *memory = allocate(c->arena, size, use, &status);
    if (!memory)
        explain(c, status);
    return memory;
}

void *bw_alloc_block(bw_context *c, size_t size) {
    return allocate_or_explain(c, size, FOR_READING);
}

void *bw_alloc_uncapped(bw_context *c, size_t size) {
    return allocate_or_explain(c, size, FOR_PROGRAM);
}

void *bw_alloc_zeroed(bw_context *c, size_t size) {
    void *memory = bw_alloc_block(c, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void *bw_alloc_items(bw_context *c, uint64_t count, size_t item_size) {
    return bw_alloc_block(c, count > SIZE_MAX / item_size ? SIZE_MAX : (size_t)count * item_size);
}

uint8_t *bw_arena_take(bw_context *c, size_t *size) {
    bw_status status = BW_OK;
    bw_block *block = acquire(c->arena, *size, FOR_OUTPUT, &status);
    if (!block) {
        explain(c, status);
        return NULL;
    }
    *size = block->size - HEADER;
    return (uint8_t *)block + HEADER;
}

void bw_arena_move(bw_arena *arena, uint8_t *memory, size_t size, uint8_t *to) {
    bw_block **at = &arena->blocks;
    while ((uint8_t *)*at + HEADER != memory)
        at = &(*at)->next;
    bw_block *block = *at;
    *at = block->next;
    arena->held -= block->size;
#if defined(MADV_HUGEPAGE)
    /* Each huge page goes back once it is copied, so that a large output is never there twice. */
    for (size_t page = (HEADER + size) / HUGE_PAGE; page > 0; page--) {
        const size_t start = page * HUGE_PAGE - HEADER;
        memcpy(to + start, memory + start, size - start);
        if (size > start)
            (void)madvise(memory + start, HUGE_PAGE, MADV_DONTNEED);
        size = start;
    }
#endif
    memcpy(to, memory, size);
    free(block);
}

void *bw_arena_alloc(bw_arena *arena, size_t size) {
    bw_status status = BW_OK;
    void *memory = allocate(arena, size, FOR_PROGRAM, &status);
    return memory ? memset(memory, 0, size) : NULL;
}

void bw_rewind_arena(bw_arena *arena, const bw_arena_mark *mark) {
    while (arena->blocks != mark->blocks) {
        bw_block *block = arena->blocks;
        arena->blocks = block->next;
        arena->held -= block->size;
        block->next = arena->spare;
        arena->spare = block;
    }
    arena->next = mark->next;
    arena->end = mark->end;
}

void bw_arena_reset(bw_arena *arena) {
    bw_rewind_arena(arena, &(bw_arena_mark){0});
    *arena = (bw_arena){.limit = arena->limit, .spare = arena->spare};
}

void bw_arena_free(bw_arena *arena) {
    bw_arena_reset(arena);
    free_blocks(&arena->spare);
}
