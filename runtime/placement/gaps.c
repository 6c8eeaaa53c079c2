/* The bytes of an area that no run covers. */
#include "area.h"

#include "../core/arena.h"

#include <stdlib.h>

BW_FOLLOWS_RUNS static int by_position(const void *a, const void *b) {
    const bw_run *first = *(const bw_run *const *)a;
    const bw_run *second = *(const bw_run *const *)b;
    return (first->position > second->position) - (first->position < second->position);
}

static bool add_gap(bw_context *c, bw_list *gaps, const bw_io *io, uint64_t from, uint64_t to) {
    if (from >= to)
        return true;
    if (gaps->count == gaps->capacity && !bw_grow(c, gaps, sizeof(bw_gap)))
        return false;
    ((bw_gap *)gaps->items)[gaps->count++] = (bw_gap){from, {io->data + from, (size_t)(to - from)}};
    return true;
}

BW_FOLLOWS_RUNS bool bw_list_gaps(bw_context *c, const bw_cover *cover, bw_list *gaps) {
    const bw_io *io = &cover->stream;
    if (cover->in_order)
        return add_gap(c, gaps, io, cover->next, io->size);
    size_t count = 0;
    for (const bw_run *run = cover->first; run; run = run->next)
        count++;
    const size_t room = (count + 1) * sizeof(bw_run *);
    const bw_run **runs = bw_borrow(c, room);
    if (!runs)
        return false;
    count = 0;
    for (const bw_run *run = cover->first; run; run = run->next)
        if (run->size > 0 && !run->reserved)
            runs[count++] = run;
    qsort(runs, count, sizeof(bw_run *), by_position);
    uint64_t covered = io->position;
    bool listed = true;
    for (size_t i = 0; i < count && listed; i++) {
        listed = add_gap(c, gaps, io, covered, runs[i]->position);
        if (runs[i]->position + runs[i]->size > covered)
            covered = runs[i]->position + runs[i]->size;
    }
    bw_give_back(c, runs, room);
    return listed && add_gap(c, gaps, io, covered, io->size);
}
