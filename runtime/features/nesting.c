/* The limits on recursion, on lists that do not advance, and on data that is read twice. */
#include "../core/arena.h"

bool bw_enter(bw_context *c) {
    if (c->depth >= BW_MAX_DEPTH)
        return bw_fail(c, BW_ERROR_LIMIT, "nests deeper than the limit of %d", BW_MAX_DEPTH);
    if (c->steps == 0)
        return bw_fail(c, BW_ERROR_LIMIT, "takes more steps than the arena's limit allows");
    c->depth++;
    c->steps--;
    return true;
}

bool bw_no_progress(bw_context *c) {
    return bw_fail(c, BW_ERROR_INVALID, "takes no bytes, so the list would never reach the end");
}

bool bw_idle(bw_context *c) {
    enum { STEPS = 256 };
    if (c->steps < STEPS)
        return bw_fail(c, BW_ERROR_LIMIT, "is one of too many items that take no bytes");
    c->steps -= STEPS;
    return true;
}

bool bw_cover_bytes(bw_context *c, size_t size) {
    bw_arena *arena = c->arena;
    const size_t budget = bw_arena_budget(arena);
    if (size > budget || arena->covered > budget - size)
        return bw_fail(c, BW_ERROR_LIMIT,
                       "positioned instances cover more than the limit of %llu bytes",
                       (unsigned long long)budget);
    arena->covered += size;
    return true;
}
