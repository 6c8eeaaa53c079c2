/* The latest results of value instances that go through a whole list, or through themselves in
 * other items. They last for one read, one pass of a write, or one call from outside. */
#ifndef BYTEWRIGHT_MEMO_H
#define BYTEWRIGHT_MEMO_H

#include <bytewright/bytewright.h>

struct bw_context;

typedef bool bw_computer(void *owner, void *result, struct bw_context *c);

typedef struct bw_question {
    bw_computer *compute;
    void *owner;
} bw_question;

enum { BW_MEMO_SIZE = 16 };

typedef struct bw_memo {
    struct bw_answer {
        bw_question question;
        uint64_t result;
        bool absent;
    } answers[BW_MEMO_SIZE]; /* the last used first */
    size_t count;
    bool busy;
    bw_question too_deep; /* what has to be answered first, or a NULL `compute` */
} bw_memo;

/* A walk that does not edit a tree shares one among all its calls. The arena may be NULL. Gives
 * what bw_end_memo takes. */
static inline bw_memo *bw_start_memo(bw_arena *arena, bw_memo *memo) {
    bw_memo *outer = arena ? arena->memo : NULL;
    memo->count = 0;
    memo->busy = false;
    if (arena)
        arena->memo = memo;
    return outer;
}

static inline void bw_end_memo(bw_arena *arena, bw_memo *outer) {
    if (arena)
        arena->memo = outer;
}

/* Calls `compute`, whose result has `size` bytes, at most 8, unless that is known. */
bool bw_recall(struct bw_context *c, bw_computer *compute, void *owner, void *result, size_t size);

#endif
