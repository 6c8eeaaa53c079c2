/* The blocks of an arena that grows, from malloc or from the program's allocator. A reset keeps
 * them for the next file. */
#if defined(__linux__) && !defined(BW_FREESTANDING)
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise */
#endif
#include <sys/mman.h>
#endif

#include "arena.h"

#ifndef BW_FREESTANDING
#include <stdlib.h>
#endif

enum { SMALL_BLOCK = 256, HUGE_PAGE = 2 << 20, LARGEST_STEP = 16 << 20 };
enum { HEADER = BW_HAS_SYSTEM ? 64 : 16, FIRST_BLOCK = BW_HAS_SYSTEM ? 16 << 10 : SMALL_BLOCK };

/* With BW_ARENA_EXACT each allocation is a malloc of its own, which sanitizers can watch. */
#ifdef BW_ARENA_EXACT
enum { EXACT = 1 };
#else
enum { EXACT = 0 };
#endif

static void *obtain(const bw_arena *arena, size_t size) {
    const bw_allocator *own = arena->allocator;
#ifndef BW_FREESTANDING
    if (!own)
        return malloc(size);
#endif
    return own->allocate(own->user, size);
}

static void release(const bw_arena *arena, void *memory, size_t size) {
    const bw_allocator *own = arena->allocator;
#ifndef BW_FREESTANDING
    if (!own)
        free(memory);
    else
#endif
        own->release(own->user, memory, size);
}

/* A one-shot read of a large file spends most of its time in page faults, and a huge page takes
 * one where ordinary pages take 512. */
static bw_block *new_block(const bw_arena *arena, size_t size) {
    bw_block *block = NULL;
#if defined(MADV_HUGEPAGE) && !defined(BW_FREESTANDING)
    if (size >= HUGE_PAGE && !arena->allocator) {
        const size_t whole = (size + HUGE_PAGE - 1) & ~(size_t)(HUGE_PAGE - 1);
        block = aligned_alloc(HUGE_PAGE, whole);
        if (block)
            (void)madvise(block, whole, MADV_HUGEPAGE);
    } else
#endif
        block = obtain(arena, size);
    if (block)
        block->size = size;
    return block;
}

static void free_spare_blocks(bw_arena *arena) {
    while (arena->spare) {
        bw_block *block = arena->spare;
        arena->spare = block->next;
        release(arena, block, block->size);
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

/* A block with room for `size` bytes. Sets `*status` when there is none. */
static bw_block *acquire(bw_arena *arena, size_t size, bw_purpose use, bw_status *status) {
    const size_t cap = use == BW_FOR_READING || arena->limit ? bw_arena_cap(arena) : SIZE_MAX / 2;
    const size_t room = cap > arena->held ? (cap - arena->held) & ~(size_t)(BW_ALIGNMENT - 1) : 0;
    *status = BW_ERROR_LIMIT;
    if (size > SIZE_MAX / 2 || size + HEADER > room)
        return NULL;
    const size_t least = bw_aligned(size + HEADER);
    bw_block *block = EXACT ? NULL : reuse(arena, least, room, use == BW_FOR_OUTPUT);
    if (!block) {
        /* Spare blocks that do not serve would otherwise pile up as files grow. */
        free_spare_blocks(arena);
        const size_t first = arena->allocator ? SMALL_BLOCK : FIRST_BLOCK;
        size_t step = use == BW_FOR_OUTPUT ? 0 : arena->held;
        step = step < first ? first : step < LARGEST_STEP ? step : LARGEST_STEP;
        /* Near the limit the steps shrink, as a block for each allocation makes reuse slow. So
         * they do near the end of the heap. */
        step = EXACT ? 0 : step <= room ? step : room / 8;
        while (!(block = new_block(arena, step > least ? bw_aligned(step) : least)) && step > least)
            step /= 8;
    }
    *status = BW_ERROR_MEMORY;
    if (!block)
        return NULL;
    block->next = arena->blocks;
    arena->blocks = block;
    arena->held += block->size;
    if (use != BW_FOR_READING)
        bw_arena_allow(arena, block->size, 1);
    return block;
}

static void *allocate_block(bw_arena *arena, size_t size, bw_purpose use, bw_status *status) {
    bw_block *block = acquire(arena, size, use, status);
    if (!block)
        return NULL;
    uint8_t *memory = (uint8_t *)block + HEADER;
    if (block->size - HEADER - bw_aligned(size) >= bw_at_hand(arena)) {
        arena->next = memory + bw_aligned(size);
        arena->end = (uint8_t *)block + block->size;
    }
    return memory;
}

/* Copies bytes out of a block, and gives that back at once. */
static void move_out(bw_arena *arena, uint8_t *memory, size_t size, uint8_t *to) {
    bw_block **at = &arena->blocks;
    while ((uint8_t *)*at + HEADER != memory)
        at = &(*at)->next;
    bw_block *block = *at;
    *at = block->next;
    arena->held -= block->size;
#if defined(MADV_HUGEPAGE) && !defined(BW_FREESTANDING)
    /* Each huge page goes back once it is copied, so that a large output is never there twice. */
    for (size_t page = arena->allocator ? 0 : (HEADER + size) / HUGE_PAGE; page > 0; page--) {
        const size_t start = page * HUGE_PAGE - HEADER;
        memcpy(to + start, memory + start, size - start);
        if (size > start)
            (void)madvise(memory + start, HUGE_PAGE, MADV_DONTNEED);
        size = start;
    }
#endif
    memcpy(to, memory, size);
    release(arena, block, block->size);
}

static bw_status grow_in_block(bw_writer *w, size_t needed) {
    enum { MEMORY_PER_BYTE = 24 }; /* of the output, for the copies that streams and areas take */
    bw_arena *arena = w->context.arena;
    /* A list asks for the least that its items take, so a little more usually lasts. */
    const size_t more = needed / 8 > w->capacity ? needed / 8 : w->capacity;
    bw_status status = BW_OK;
    bw_block *block = acquire(arena, more < BW_MAX_INPUT - needed ? needed + more : BW_MAX_INPUT,
                              BW_FOR_OUTPUT, &status);
    if (!block)
        return status;
    uint8_t *data = (uint8_t *)block + HEADER;
    if (w->on_loan)
        bw_copy(data, w->data, w->size);
    else if (w->data)
        move_out(arena, w->data, w->size, data);
    w->data = data;
    w->capacity = block->size - HEADER < BW_MAX_INPUT ? block->size - HEADER : BW_MAX_INPUT;
    bw_arena_allow(arena, w->capacity, MEMORY_PER_BYTE);
    return BW_OK;
}

static void rewind_blocks(bw_arena *arena, const bw_block *kept) {
    while (arena->blocks != kept) {
        bw_block *block = arena->blocks;
        arena->blocks = block->next;
        arena->held -= block->size;
        block->next = arena->spare;
        arena->spare = block;
    }
}

const bw_supply bw_blocks = {allocate_block, grow_in_block, rewind_blocks, free_spare_blocks};

bw_arena bw_arena_from(const bw_allocator *allocator) {
    return (bw_arena){.allocator = allocator, .supply = &bw_blocks};
}

void *bw_borrow(bw_context *c, size_t size) {
    if (!bw_supply_of(c->arena))
        return bw_alloc_block(c, size);
    void *memory = obtain(c->arena, size);
    if (!memory)
        (void)bw_lack_memory(c, BW_ERROR_MEMORY);
    return memory;
}

void bw_give_back(bw_context *c, void *memory, size_t size) {
    bw_arena *arena = c->arena;
    if (bw_supply_of(arena))
        release(arena, memory, size);
    else if ((uint8_t *)memory + bw_aligned(size) == arena->next)
        arena->next = memory;
}
