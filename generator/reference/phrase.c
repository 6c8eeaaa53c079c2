/* Builds lines of text, code and links. */
#include "reference/outline.h"

#include "support/buffer.h"

#include <string.h>

const char *phrase_one_line(pool *memory, const char *text, size_t size) {
    buffer line = {.memory = memory};
    bool gap = false;
    for (size_t i = 0; i < size; i++) {
        bool blank = (unsigned char)text[i] <= ' ' || text[i] == 0x7f;
        if (!blank && gap && line.size > 0)
            buffer_add(&line, " ");
        if (!blank)
            buffer_append(&line, text + i, 1);
        gap = blank;
    }
    return buffer_text(&line);
}

void phrase_span(phrase *to, span_kind kind, const char *text, const char *target) {
    if (kind == SPAN_CODE)
        text = phrase_one_line(to->memory, text, strlen(text));
    if (!*text)
        return;
    text_span *part = POOL_NEW(to->memory, text_span);
    *part = (text_span){kind, text, target};
    PUSH(to->memory, to->spans, part);
}

static void separate(phrase *to) {
    if (to->spans.count > 0)
        phrase_span(to, SPAN_TEXT, " ", NULL);
}

void phrase_add(phrase *to, const char *marked) {
    const char *at = phrase_one_line(to->memory, marked, strlen(marked));
    if (*at)
        separate(to);
    for (const char *open, *close; (open = strchr(at, '`')) && (close = strchr(open + 1, '`'));
         at = close + 1) {
        phrase_span(to, SPAN_TEXT, pool_copy(to->memory, at, (size_t)(open - at)), NULL);
        phrase_span(to, SPAN_CODE, pool_copy(to->memory, open + 1, (size_t)(close - open - 1)),
                    NULL);
    }
    phrase_span(to, SPAN_TEXT, at, NULL);
}

void phrase_doc(phrase *to, const char *doc) {
    const char *line = doc ? phrase_one_line(to->memory, doc, strlen(doc)) : "";
    phrase_add(to, line);
    if (*line && !strchr(".!?:;", line[strlen(line) - 1]))
        phrase_span(to, SPAN_TEXT, ".", NULL);
}

void phrase_sentence(phrase *to, const char *before, const char *code, const char *after) {
    separate(to);
    phrase_span(to, SPAN_TEXT, before, NULL);
    phrase_span(to, SPAN_CODE, code, NULL);
    phrase_span(to, SPAN_TEXT, after, NULL);
}
