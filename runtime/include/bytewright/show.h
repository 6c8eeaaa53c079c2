/* Single values and untrusted text, as they are shown to people. */
#ifndef BYTEWRIGHT_SHOW_H
#define BYTEWRIGHT_SHOW_H

#include <bytewright/reflect.h>
#include <bytewright/sink.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ANSI colours, by what they are used for. */
typedef enum bw_colour {
    BW_COLOUR_REMARK = 2,
    BW_COLOUR_ERROR = 31,
    BW_COLOUR_STRING = 32,
    BW_COLOUR_LABEL = 33,
    BW_COLOUR_NAME = 36,
    BW_COLOUR_NONE = 0
} bw_colour;

/* Does nothing unless the options ask for colour. */
void bw_show_colour(bw_sink *sink, bw_colour colour, const bw_print_options *options);

/* Bytes as `1f 8b 08`. */
void bw_show_bytes(bw_sink *sink, bw_bytes bytes);

/* A resolved value that is not a struct, on one line as `dump` shows it. Long byte arrays are cut.
 * Only `colour` and `decoder` are taken from the options. */
void bw_show_scalar(bw_sink *sink, bw_value value, const bw_print_options *options);

/* UTF-8 with control characters and invalid bytes escaped, so that it is safe on a terminal. */
void bw_show_text(bw_sink *sink, bw_str text);

/* The same, cut to fit in a message: `bw_error_set(..., "no key `%s`", bw_excerpt_of(key).text)`.
 */
typedef struct bw_excerpt {
    char text[72];
} bw_excerpt;

bw_excerpt bw_excerpt_of(bw_str text);

/* A path of any length. `write_key` may be NULL; with it, a step that has a key is written by that,
 * as in `items[id=7].name`. */
void bw_show_path(bw_sink *sink, const bw_path *path, void (*write_key)(void *user, bw_value key),
                  void *user);

/* Takes the next named mask out of the flags in `*bits`. NULL when only unnamed bits are left. */
const bw_label *bw_flag_take(const bw_shape *shape, uint64_t *bits);

/* A flags member's bits, without sign extension. */
uint64_t bw_flag_bits(const bw_shape *shape, const void *member);

/* Flags as `a|b|0x40`, with `separator` for the bar; `0` when none is set. */
void bw_show_flags(bw_sink *sink, const bw_shape *shape, const void *member, const char *separator);

/* The length of the well-formed UTF-8 character that starts `text`, or 0. `size` is not 0. */
size_t bw_utf8_next(const char *text, size_t size, uint32_t *character);

/* Whether a character could move the cursor, end the line or reorder what is shown. */
bool bw_is_control(uint32_t character);

/* Whether a byte stands for itself between quotes. */
BW_INLINE bool bw_is_plain_ascii(char byte) {
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
}

#ifdef __cplusplus
}
#endif

#endif
