/* JSON and YAML as one stream of events, so that what follows the parsers is written once. */
#ifndef BYTEWRIGHT_TEXT_DOCUMENT_EVENTS_H
#define BYTEWRIGHT_TEXT_DOCUMENT_EVENTS_H

#include "../common/governed.h"
#include "keys.h"

#include <sys/types.h>

typedef enum bw_event {
    BW_EVENT_KEY,
    BW_EVENT_NUMBER, /* in JSON's grammar */
    BW_EVENT_PLAIN,  /* unquoted YAML, whose type is that of the field it goes into */
    BW_EVENT_STRING,
    BW_EVENT_BOOL,
    BW_EVENT_NULL,
    BW_EVENT_OBJECT,
    BW_EVENT_LIST,
    BW_EVENT_END /* of an object or a list */
} bw_event;

static inline bool bw_event_opens(bw_event event) {
    return event == BW_EVENT_OBJECT || event == BW_EVENT_LIST;
}

/* A place in the text: an offset, or a line and a column, as suits the parser. 0 is nowhere. */
typedef uint64_t bw_mark;

static inline bw_mark bw_mark_at(uint64_t offset) {
    return offset << 1 | 1;
}

static inline bw_mark bw_mark_on(size_t line, size_t column) {
    return (uint64_t)line << 32 | (uint32_t)(column << 1);
}

typedef struct bw_token {
    bw_event event;
    bw_str text; /* lasts until the next token */
    bw_mark mark;
} bw_token;

/* Text that can be read more than once: a stream from `start` on, or else `text`. */
typedef struct bw_source {
    bw_syntax syntax;
    FILE *stream;
    off_t start;
    bw_progress progress;
    bw_str text;
} bw_source;

/* A failure whose line and column are not worked out yet. */
typedef struct bw_fault {
    bw_error error;
    bw_mark mark;
} bw_fault;

/* Gives the tokens of one value, which nest at most BW_MAX_TEXT_DEPTH deep. */
typedef struct bw_parser {
    bw_token token;
    bw_status status;  /* once it is not BW_OK, the fault is set */
    bool blames_value; /* the fault lies within a sound token, so a path helps to find it */

    /* The rest is for the two syntaxes, whose state starts with this struct. */
    const bw_source *source;
    bw_fault *fault;
    uint64_t read; /* bytes so far */
    bool (*next)(struct bw_parser *parser);
    void (*release)(struct bw_parser *parser);
} bw_parser;

/* Starts at the beginning of the text. NULL after a failure. */
bw_parser *bw_parser_open(const bw_source *source, bw_fault *fault);

/* Returns the parser's status. */
bw_status bw_parser_close(bw_parser *parser);

/* False after a failure, and at the end of the text, which comes only after a whole value. */
static inline bool bw_parser_next(bw_parser *parser) {
    return parser->next(parser);
}

/* Moves to the last token of the value that the present one starts. */
bool bw_parser_skip(bw_parser *parser);

/* Each fails at the present token, and returns false. */
bool bw_parser_refuse(bw_parser *parser, bw_status status, const char *format, ...) BW_PRINTF(3, 4);
bool bw_parser_out_of_memory(bw_parser *parser);
bool bw_parser_too_deep(bw_parser *parser);

/* Sets the line and column, or leaves them when the mark is 0. */
void bw_source_place(const bw_source *source, bw_mark mark, bw_text_error *error);

/* The mark of the value at a path, or else of the innermost value on the way that the text has. */
bw_mark bw_source_find(const bw_source *source, const char *path);

/* What the `_format` and `_text` keys say. Each is empty when the text lacks it. */
typedef struct bw_preamble {
    char format[256], encoding[64];
    bw_seal seal;
    char *relations; /* from malloc, or NULL; the caller frees it, after a failure too */
    bw_mark format_mark, encoding_mark;
} bw_preamble;

/* Reads no further than it must. Fails for a version of the text form that is not ours. */
bw_status bw_source_preamble(const bw_source *source, bw_preamble *preamble, bw_fault *fault);

/* The two syntaxes, for bw_parser_open. The result is from malloc, or NULL. */
bw_parser *bw_json_open(void);
bw_parser *bw_yaml_open(void);

/* For those: the next bytes of the text, which are fewer than `wanted` only at its end. */
bool bw_parser_read(bw_parser *parser, void *buffer, size_t wanted, size_t *size);

/* From errno. */
bw_status bw_refuse_stream(bw_error *error);

#endif
