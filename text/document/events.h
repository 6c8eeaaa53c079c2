/* JSON and YAML as one stream of events, so that what follows the parsers is written once. */
#ifndef BYTEWRIGHT_TEXT_DOCUMENT_EVENTS_H
#define BYTEWRIGHT_TEXT_DOCUMENT_EVENTS_H

#include "../shared/governed.h"
#include "keys.h"

#include <sys/types.h>

typedef enum bw_event {
    BW_EVENT_KEY,
    BW_EVENT_NUMBER, /* in JSON's grammar; BW_NUMBER_SLACK bytes after its text can be read */
    BW_EVENT_PLAIN,  /* unquoted YAML, whose type is that of the field it goes into */
    BW_EVENT_STRING,
    BW_EVENT_BOOL,
    BW_EVENT_NULL,
    BW_EVENT_OBJECT,
    BW_EVENT_LIST,
    BW_EVENT_END /* of an object or a list */
} bw_event;

enum { BW_NUMBER_SLACK = 8 };

static inline bool bw_event_opens(bw_event event) {
    return event == BW_EVENT_OBJECT || event == BW_EVENT_LIST;
}

/* A place in the text, in a form that is cheap for its parser. 0 is nowhere. */
typedef uint64_t bw_mark;

struct bw_listener;

/* The text lasts only for the call. Returns false to stop. */
typedef bool bw_take(struct bw_listener *listener, bw_event event, bw_str text);

/* The first member of whatever takes events. They nest at most BW_MAX_TEXT_DEPTH deep. */
typedef struct bw_listener {
    /* Keys and scalars are most of a text, and a branch between them is hard to predict. */
    bw_take *take_key, *take_scalar, *take_other;

    /* The parser sets these; use bw_listener_mark. */
    bw_mark (*mark)(const void *parser);
    const void *parser;
} bw_listener;

static inline bool bw_listener_take(bw_listener *listener, bw_event event, bw_str text) {
    bw_take *take = event == BW_EVENT_KEY      ? listener->take_key
                    : event <= BW_EVENT_STRING ? listener->take_scalar
                                               : listener->take_other;
    return take(listener, event, text);
}

/* Where the present event is. */
static inline bw_mark bw_listener_mark(const bw_listener *listener) {
    return listener->mark(listener->parser);
}

/* Text that can be read more than once. */
typedef struct bw_source {
    bw_syntax syntax;
    FILE *stream;
    off_t start;
    bw_progress progress;
} bw_source;

/* A failure whose line and column are not worked out yet. */
typedef struct bw_fault {
    bw_error error;
    bw_mark mark;
} bw_fault;

/* Sends the events of the whole text. Returns BW_ABSENT, and leaves the fault alone, when the
 * listener stops it. */
bw_status bw_source_parse(const bw_source *source, bw_listener *listener, bw_fault *fault);

/* Sets the line and column, or leaves them when the mark is 0. */
void bw_source_place(const bw_source *source, bw_mark mark, bw_text_error *error);

/* The mark of the value at a path, or else of the innermost value on the way that the text has. */
bw_mark bw_source_find(const bw_source *source, const char *path);

/* What the `_format` and `_text` keys say. Each is empty when the text lacks it. */
typedef struct bw_preamble {
    char format[256], encoding[64];
    bw_seal seal;
    bw_mark format_mark, encoding_mark;
} bw_preamble;

/* Reads no further than it must. Fails for a version of the text form that is not ours. */
bw_status bw_source_preamble(const bw_source *source, bw_preamble *preamble, bw_fault *fault);

/* The two syntaxes, for the functions above. They start where the stream stands. */
bw_status bw_json_parse(const bw_source *source, bw_listener *listener, bw_fault *fault);
bw_status bw_yaml_parse(const bw_source *source, bw_listener *listener, bw_fault *fault);
void bw_json_place(FILE *stream, bw_mark mark, bw_text_error *error);
void bw_yaml_place(FILE *stream, bw_mark mark, bw_text_error *error);

bw_status bw_refuse_depth(bw_error *error);

/* From errno. */
bw_status bw_refuse_stream(bw_error *error);

#endif
