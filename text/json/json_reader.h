/* Reads JSON as RFC 8259 defines it, a token at a time. Whoever knows what is likely to come next
 * can ask for just that, which is far quicker: see bw_json_follow and bw_json_peek_integer. */
#ifndef BYTEWRIGHT_TEXT_JSON_JSON_READER_H
#define BYTEWRIGHT_TEXT_JSON_JSON_READER_H

#include "../document/events.h"
#include "lead.h"

typedef enum bw_json_state {
    BW_JSON_AT_VALUE,
    BW_JSON_AFTER_OPENER,
    BW_JSON_AFTER_KEY,
    BW_JSON_AFTER_VALUE
} bw_json_state;

typedef struct bw_json_reader {
    bw_parser parser;

    /* The part of the text that is in memory. Zeros follow `end`, enough for a lead. */
    bw_scratch window;
    char *at, *end;
    uint64_t offset; /* of the window */
    uint64_t intact; /* from this offset on, the window has the text as it was written */
    bool drained;    /* the window holds the end of the text */

    bw_json_state state;
    size_t depth;
    char closers[BW_MAX_TEXT_DEPTH + 1]; /* for each depth; 0 outside the outermost value */
} bw_json_reader;

static inline uint64_t bw_json_offset(const bw_json_reader *self) {
    return self->offset + (uint64_t)(self->at - (const char *)self->window.data);
}

/* Makes a lead of the text from the offset `start` to the present token, which is a key or a
 * bracket. It leaves the lead as it was if that text is too long, or no longer at hand. */
void bw_json_remember(const bw_json_reader *self, uint64_t start, bw_lead *lead, void *meaning);

/* Moves past a lead that the text repeats. The reader has to stand as it did when the lead was
 * made: in the same kind of container, and after its opener or after a value. `event` is that of
 * the lead's token: a key, an end, or the start of an object, which becomes the present token. */
BW_HOT void bw_json_follow(bw_json_reader *self, const bw_lead *lead, bw_event event) {
    self->at += lead->size;
    self->state = event == BW_EVENT_KEY ? BW_JSON_AT_VALUE : BW_JSON_AFTER_VALUE;
    if (event == BW_EVENT_END)
        self->depth--;
    if (event == BW_EVENT_OBJECT) {
        self->state = BW_JSON_AFTER_OPENER;
        self->closers[++self->depth] = '}';
        self->parser.token = (bw_token){event, {"", 0}, bw_mark_at(bw_json_offset(self) - 1)};
    }
}

/* A number that is `digits` divided by ten to the power of `decimals`. */
typedef struct bw_json_number {
    bool negative;
    uint64_t digits;
    unsigned decimals;
    char *end;
} bw_json_number;

/* Counts and converts up to eight digits at once, since a loop's exit would be mispredicted as
 * often as not. The value means nothing when there are none. */
BW_HOT unsigned bw_json_digits(const char *at, uint64_t *value) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    const uint64_t bytes = bw_load_u8le((const uint8_t *)at) ^ ones * '0';
    const unsigned count = bw_first_marked((bytes | (bytes + ones * (0x80 - 10))) & ones * 0x80);
    const uint64_t singles = bytes << (64 - 8 * count) % 64;
    const uint64_t pairs = (singles * (10 << 8 | 1)) >> 8 & UINT64_C(0x00ff00ff00ff00ff);
    const uint64_t fours = (pairs * (100 << 16 | 1)) >> 16 & UINT64_C(0x0000ffff0000ffff);
    *value = (fours * (UINT64_C(10000) << 32 | 1)) >> 32;
    return count;
}

BW_HOT bool bw_json_peek_digits(char *at, bw_json_number *number) {
    number->negative = false;
    if (BW_RARELY(*at == '-')) {
        number->negative = true;
        at++;
    }
    const unsigned count = bw_json_digits(at, &number->digits);
    number->decimals = 0;
    number->end = at + count;
    return count - 1 < 7 && !((*at == '0') & (count > 1));
}

BW_HOT bool bw_json_ends_value(char next) {
    static const bool ends[256] = {[','] = true, ['}'] = true, ['\n'] = true, ['\r'] = true};
    return ends[(uint8_t)next];
}

/* These two look at the value after a lead, and give false unless it is a short number: up to seven
 * digits, and for the second up to eight decimals. bw_parser_next reads any other. */
BW_HOT bool bw_json_peek_integer(char *at, bw_json_number *number) {
    if (bw_is_digit(*at) && bw_json_ends_value(at[1])) { /* as many are, mostly zeros */
        *number = (bw_json_number){.digits = (uint64_t)(*at - '0'), .end = at + 1};
        return true;
    }
    return bw_json_peek_digits(at, number) && bw_json_ends_value(*number->end);
}

BW_HOT bool bw_json_peek_decimal(char *at, bw_json_number *number) {
    static const uint32_t scales[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};
    if (!bw_json_peek_digits(at, number))
        return false;
    if (*number->end == '.') {
        uint64_t fraction;
        number->decimals = bw_json_digits(number->end + 1, &fraction);
        number->digits = number->digits * scales[number->decimals] + fraction;
        number->end += number->decimals > 0 ? 1 + number->decimals : 0;
    }
    return bw_json_ends_value(*number->end);
}

/* Moves to the end of a number that was looked at. */
BW_HOT void bw_json_pass(bw_json_reader *self, char *end) {
    self->at = end;
    self->state = BW_JSON_AFTER_VALUE;
}

#endif
