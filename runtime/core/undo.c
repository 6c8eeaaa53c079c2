/* Every store that a write makes into the tree, so that a refused write can take them all back. */
#include "undo.h"

#include "arena.h"

typedef struct bw_undo {
    struct bw_undo *earlier;
    void *place;
    size_t size;
    uint8_t bytes[];
} bw_undo;

bool bw_remember(bw_context *c, void *place, size_t size) {
    if (!c->writing)
        return true;
    bw_writer *w = (bw_writer *)c; /* its first member */
    bw_undo *entry = bw_alloc_for(c, sizeof *entry + size, BW_FOR_PROGRAM);
    if (!entry)
        return false;
    *entry = (bw_undo){w->undo, place, size};
    memcpy(entry->bytes, place, size);
    w->undo = entry;
    w->work += sizeof *entry + size;
    return true;
}

void bw_undo_all(bw_writer *w) {
    for (; w->undo; w->undo = w->undo->earlier)
        memcpy(w->undo->place, w->undo->bytes, w->undo->size);
}

void bw_changed(bw_writer *w, const void *what) {
    const size_t mixed = (uintptr_t)what * (size_t)UINT64_C(0x9e3779b97f4a7c15);
    w->changes += (mixed ^ mixed >> 4 * sizeof mixed) * mixed;
    w->changed = w->corrected = true;
}

bool bw_correct(bw_writer *w, void *place, const void *value, size_t size) {
    if (!bw_remember(&w->context, place, size))
        return false;
    memcpy(place, value, size);
    bw_changed(w, place);
    return true;
}

bool bw_prepare(bw_writer *w, void *place, size_t size) {
    w->prepared = true;
    return bw_remember(&w->context, place, size);
}
