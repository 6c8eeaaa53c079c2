/* Events kept for later: values that came before their selector, and YAML's anchors. */
#ifndef BYTEWRIGHT_TEXT_DOCUMENT_TAPE_H
#define BYTEWRIGHT_TEXT_DOCUMENT_TAPE_H

#include "../common/workspace.h"
#include "events.h"

typedef struct bw_taped {
    bw_event event;
    bw_mark mark;
    size_t text; /* where its text starts; that of the next event is its end */
    size_t end;  /* the index after its value; while that is open, the index of the one around it */
} bw_taped;

/* Start it zeroed. It holds whole values, one after another. */
typedef struct bw_tape {
    bw_scratch events, texts;
    size_t count, text_size;
    size_t depth, innermost; /* of the values that are open */
} bw_tape;

/* False when there is no memory. */
bool bw_tape_add(bw_tape *tape, const bw_token *token);

/* These two are valid until the next addition. */
const bw_taped *bw_tape_at(const bw_tape *tape, size_t index);
bw_token bw_tape_token(const bw_tape *tape, size_t index);

/* Drops the values from `count` on. */
void bw_tape_cut(bw_tape *tape, size_t count);

void bw_tape_free(bw_tape *tape);

#endif
