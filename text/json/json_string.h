/* The inside of a JSON string. */
#ifndef BYTEWRIGHT_TEXT_JSON_JSON_STRING_H
#define BYTEWRIGHT_TEXT_JSON_JSON_STRING_H

#include <stdbool.h>
#include <stddef.h>

typedef enum bw_json_flaw {
    BW_JSON_SOUND,
    BW_JSON_CONTROL,
    BW_JSON_BAD_ESCAPE,
    BW_JSON_HIGH_HALF, /* of a surrogate pair, alone */
    BW_JSON_LOW_HALF,
    BW_JSON_NOT_UTF8
} bw_json_flaw;

/* The closing quote, or a control character that comes before it. Eight zeros end the text.
 * `*plain` is whether all before it is ASCII without escapes. */
char *bw_json_string_end(char *first, bool *plain);

/* Checks the text before a closing quote, and replaces its escapes in place. */
bw_json_flaw bw_json_string_decode(char *text, size_t *size);

#endif
