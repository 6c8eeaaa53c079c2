/* Records events, each linked to the end of its value so that a value can be skipped at once. */
#include "tape.h"

#include <stdlib.h>

bool bw_tape_add(bw_tape *tape, const bw_token *token) {
    const bw_event event = token->event;
    const bw_str text = token->text;
    if (!bw_scratch_reserve(&tape->events, (tape->count + 1) * sizeof(bw_taped)) ||
        !bw_scratch_reserve(&tape->texts, tape->text_size + text.size))
        return false;
    bw_taped *events = tape->events.data;
    const size_t index = tape->count++;
    events[index] = (bw_taped){event, token->mark, tape->text_size, tape->count};
    memcpy((char *)tape->texts.data + tape->text_size, text.data, text.size);
    tape->text_size += text.size;
    if (bw_event_opens(event)) {
        events[index].end = tape->innermost;
        tape->innermost = index;
        tape->depth++;
    } else if (event == BW_EVENT_END) {
        bw_taped *opener = &events[tape->innermost];
        tape->innermost = opener->end;
        opener->end = tape->count;
        tape->depth--;
    }
    return true;
}

const bw_taped *bw_tape_at(const bw_tape *tape, size_t index) {
    return (const bw_taped *)tape->events.data + index;
}

bw_token bw_tape_token(const bw_tape *tape, size_t index) {
    const bw_taped *taped = bw_tape_at(tape, index);
    const size_t end = index + 1 < tape->count ? taped[1].text : tape->text_size;
    const bw_str text = {(const char *)tape->texts.data + taped->text, end - taped->text};
    return (bw_token){taped->event, text, taped->mark};
}

void bw_tape_cut(bw_tape *tape, size_t count) {
    if (count < tape->count) {
        tape->text_size = bw_tape_at(tape, count)->text;
        tape->count = count;
    }
}

void bw_tape_free(bw_tape *tape) {
    free(tape->events.data);
    free(tape->texts.data);
}
