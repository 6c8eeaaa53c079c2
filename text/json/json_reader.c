/* JSON's grammar, over a window that moves along the text. Marks are offsets, so lines are counted
 * only when there is an error to report. */
#include "json_reader.h"

#include "../common/lookup.h"
#include "json_string.h"

#include <bytewright/show.h>

#include <stdlib.h>

enum { CHUNK = 64 * 1024, SLACK = BW_LEAD_ROOM };

static bool refuse(bw_json_reader *self, const char *reason) {
    return bw_parser_refuse(&self->parser, BW_ERROR_TEXT, "not valid JSON: %s", reason);
}

static bool refuse_early_end(bw_json_reader *self) {
    return refuse(self, "the text ends too early");
}

/* Drops what has been read and adds more. A long token is scanned anew after each call, so the
 * window grows with it. */
static bool refill(bw_json_reader *self) {
    const size_t kept = self->at ? (size_t)(self->end - self->at) : 0, wanted = CHUNK + kept / 2;
    if (self->at) {
        self->intact = self->offset = bw_json_offset(self);
        memmove(self->window.data, self->at, kept);
    }
    if (!bw_scratch_reserve(&self->window, kept + wanted + SLACK))
        return bw_parser_out_of_memory(&self->parser);
    self->at = self->window.data;
    size_t size;
    if (!bw_parser_read(&self->parser, self->at + kept, wanted, &size))
        return false;
    self->end = memset(self->at + kept + size, 0, SLACK);
    self->drained = size < wanted;
    return true;
}

static bool is_space(char character) {
    return character == ' ' || character == '\n' || character == '\r' || character == '\t';
}

static inline char *after_space(char *at) {
    while (is_space(*at))
        for (at++; memcmp(at, "    ", 4) == 0;)
            at += 4;
    return at;
}

/* Moves to the next token and marks it. At the end of the text the mark is on the last one. */
static inline bool skip_space(bw_json_reader *self) {
    const uint64_t start = bw_json_offset(self);
    while ((self->at = after_space(self->at)) == self->end) {
        if (self->drained) {
            self->parser.token.mark = bw_mark_at(start - (start > 0));
            return true;
        }
        if (!refill(self))
            return false;
    }
    self->parser.token.mark = bw_mark_at(bw_json_offset(self));
    return true;
}

/* For what stands where something else had to. */
static BW_COLD bool refuse_token(bw_json_reader *self, const char *reason) {
    if (self->at == self->end)
        return refuse_early_end(self);
    if (*self->at == '/' || *self->at == '#')
        return refuse(self, "it cannot have comments; YAML can");
    return refuse(self, *self->at == '\'' ? "strings and keys need double quotes" : reason);
}

static inline bool give(bw_json_reader *self, bw_event event, bw_str text, bw_json_state state) {
    self->parser.token.event = event;
    self->parser.token.text = text;
    self->state = state;
    return true;
}

static BW_COLD bool refuse_string(bw_json_reader *self, bw_json_flaw flaw, bw_str text) {
    switch (flaw) {
    case BW_JSON_CONTROL:
        return refuse(self, "this string lacks its closing quote, or holds a line break or a tab, "
                            "which has to be written as \\n or \\t");
    case BW_JSON_BAD_ESCAPE:
        return refuse(self, "this string has an unknown escape; write a backslash as \\\\");
    case BW_JSON_HIGH_HALF:
    case BW_JSON_LOW_HALF:
        return bw_parser_refuse(&self->parser, BW_ERROR_TEXT,
                                "a \\u escape is only the %s half of a surrogate pair",
                                flaw == BW_JSON_HIGH_HALF ? "first" : "second");
    default:
        self->parser.blames_value = true;
        return bw_parser_refuse(&self->parser, BW_ERROR_TEXT,
                                "`%s` is not UTF-8; save the text as UTF-8",
                                bw_excerpt_of(text).text);
    }
}

static bool read_string(bw_json_reader *self, bw_event event, bw_json_state state) {
    bool plain;
    char *stop;
    while ((stop = bw_json_string_end(self->at + 1, &plain)) == self->end) {
        if (self->drained)
            return refuse_early_end(self);
        if (!refill(self))
            return false;
    }
    char *first = self->at + 1;
    size_t size = (size_t)(stop - first);
    const bw_json_flaw flaw = *stop != '"' ? BW_JSON_CONTROL
                              : plain      ? BW_JSON_SOUND
                                           : bw_json_string_decode(first, &size);
    if (flaw != BW_JSON_SOUND)
        return refuse_string(self, flaw, (bw_str){first, size});
    self->at = stop + 1;
    if (!plain)
        self->intact = bw_json_offset(self);
    return give(self, event, (bw_str){first, size}, state);
}

static const char *after_digits(const char *at) {
    const char *first = at;
    while (bw_is_digit(*at))
        at++;
    return at > first ? at : NULL;
}

/* Where the number at the start of a text ends, or NULL if a part of it lacks its digits. */
static const char *after_number(const char *at) {
    at += *at == '-';
    at = *at == '0' ? at + 1 : after_digits(at);
    if (at && *at == '.')
        at = after_digits(at + 1);
    if (at && (*at == 'e' || *at == 'E'))
        at = after_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    return at;
}

static bool is_in_word(char character) {
    return bw_is_name_part(character) || character == '.' || character == '-' || character == '+';
}

/* A number, `true`, `false` or `null`. */
static bool read_word(bw_json_reader *self) {
    size_t size = 0;
    for (;;) {
        while (is_in_word(self->at[size]))
            size++;
        if (self->at + size < self->end || self->drained)
            break;
        if (!refill(self))
            return false;
    }
    const bw_str word = {self->at, size};
    if (size == 0)
        return refuse_token(self, "expected a value");
    self->at += size;
    if (after_number(word.data) == self->at)
        return give(self, BW_EVENT_NUMBER, word, BW_JSON_AFTER_VALUE);
    if (bw_name_is(word, "true") || bw_name_is(word, "false"))
        return give(self, BW_EVENT_BOOL, word, BW_JSON_AFTER_VALUE);
    if (bw_name_is(word, "null"))
        return give(self, BW_EVENT_NULL, word, BW_JSON_AFTER_VALUE);
    if (self->at == self->end && self->depth > 0)
        return refuse_early_end(self);
    return bw_parser_refuse(&self->parser, BW_ERROR_TEXT,
                            "not valid JSON: `%s` is not a number as JSON spells them; text and "
                            "hex need double quotes",
                            bw_excerpt_of(word).text);
}

static bool refuse_closer(bw_json_reader *self) {
    return refuse(self, "a value is missing before this bracket, or there is a comma too many");
}

static bool read_value(bw_json_reader *self) {
    const char first = *self->at;
    if (first == '"')
        return read_string(self, BW_EVENT_STRING, BW_JSON_AFTER_VALUE);
    if (first == '}' || first == ']')
        return refuse_closer(self);
    if (first != '{' && first != '[')
        return read_word(self);
    if (self->depth == BW_MAX_TEXT_DEPTH)
        return bw_parser_too_deep(&self->parser);
    self->at++;
    self->closers[++self->depth] = first == '{' ? '}' : ']';
    return give(self, first == '{' ? BW_EVENT_OBJECT : BW_EVENT_LIST, (bw_str){"", 0},
                BW_JSON_AFTER_OPENER);
}

static bool read_key(bw_json_reader *self) {
    if (*self->at == '"')
        return read_string(self, BW_EVENT_KEY, BW_JSON_AFTER_KEY);
    return *self->at == '}' ? refuse_closer(self)
                            : refuse_token(self, "expected a key in double quotes");
}

static inline bool pass_sign(bw_json_reader *self, char sign, const char *reason) {
    if (*self->at != sign)
        return refuse_token(self, reason);
    self->at++;
    return skip_space(self);
}

static bool next(bw_parser *parser) {
    bw_json_reader *self = (bw_json_reader *)parser;
    if (!skip_space(self))
        return false;
    if (self->state == BW_JSON_AT_VALUE)
        return read_value(self);
    if (self->state == BW_JSON_AFTER_KEY)
        return pass_sign(self, ':', "expected `:` after the key") && read_value(self);
    const char closer = self->closers[self->depth];
    if (!closer)
        return self->at < self->end && refuse_token(self, "trailing garbage");
    if (*self->at == closer) {
        self->at++;
        self->depth--;
        return give(self, BW_EVENT_END, (bw_str){"", 0}, BW_JSON_AFTER_VALUE);
    }
    if (self->state == BW_JSON_AFTER_VALUE &&
        !pass_sign(self, ',',
                   closer == '}' ? "expected `,` or `}` before this"
                                 : "expected `,` or `]` before this"))
        return false;
    return closer == '}' ? read_key(self) : read_value(self);
}

static bool begin(bw_parser *parser) {
    bw_json_reader *self = (bw_json_reader *)parser;
    if (!refill(self))
        return false;
    const char *start = self->at;
    if (self->end - start >= 2 && (*start == '\xff' || *start == '\xfe' || !*start || !start[1]))
        return bw_parser_refuse(parser, BW_ERROR_TEXT,
                                "the text is UTF-16 or binary; JSON has to be saved as UTF-8");
    if (memcmp(start, "\xef\xbb\xbf", 3) == 0)
        self->at += 3;
    parser->next = next;
    return next(parser);
}

static void release(bw_parser *parser) {
    free(((bw_json_reader *)parser)->window.data);
}

bw_parser *bw_json_open(void) {
    bw_json_reader *self = malloc(sizeof *self);
    if (self)
        *self = (bw_json_reader){.parser = {.next = begin, .release = release}};
    return (bw_parser *)self;
}

void bw_json_remember(const bw_json_reader *self, uint64_t start, bw_lead *lead, void *meaning) {
    char *end = self->at;
    if (self->state == BW_JSON_AFTER_KEY) {
        end = after_space(end);
        if (*end != ':')
            return;
        end = after_space(end + 1);
    }
    const uint64_t size = bw_json_offset(self) + (uint64_t)(end - self->at) - start;
    if (start < self->intact || size > BW_LEAD_ROOM || end == self->end)
        return;
    lead->size = (size_t)size;
    lead->meaning = meaning;
    memcpy(lead->text, end - size, lead->size);
}
