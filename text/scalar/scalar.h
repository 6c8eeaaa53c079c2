/* One number, bool, string or byte array to and from text. Shapes here are resolved ones. Errors
 * have an empty path, for the caller to fill. */
#ifndef BYTEWRIGHT_TEXT_SCALAR_SCALAR_H
#define BYTEWRIGHT_TEXT_SCALAR_SCALAR_H

#include <bytewright/text.h>

/* Starts the text of a string that is given by its bytes, as in `bytes:0x576fff`. */
#define BW_RAW_PREFIX "bytes:"

typedef enum bw_scalar_form {
    BW_SCALAR_NUMBER, /* `-12`, `0.5`, `1e+30` */
    BW_SCALAR_WORD,   /* `true`, a label, `a|b|0x40`, `inf`, `nan:0xffc00001` */
    BW_SCALAR_HEX,    /* a byte array: `0x1f8b` */
    BW_SCALAR_STRING, /* any UTF-8, control characters included */
    BW_SCALAR_RAW     /* a string that would lose bytes, or that starts as this form does */
} bw_scalar_form;

typedef struct bw_scalar {
    bw_scalar_form form;
    bw_str text; /* valid until the next call with the same bw_text, and as long as the tree */
} bw_scalar;

/* Gives text that bw_scalar_parse turns back into the same bits. For a plain number in a hot loop,
 * bw_format_number gives the same. */
bw_status bw_scalar_format(bw_text *text, bw_value value, bw_scalar *scalar, bw_error *error);

/* A string in the RAW form, for a carrier that would damage its text. */
bw_status bw_scalar_format_raw(bw_text *text, bw_str stored, bw_scalar *scalar, bw_error *error);

/* Stores what `source` says, or fails with BW_ERROR_TEXT and leaves the member alone. Takes all of
 * the forms above, the numbers of parse_number.h, labels and flags in any letter case or by a
 * former name, and flags parted by `|`, `,`, `+` or spaces. It checks the type's range, and trims
 * nothing. Strings and bytes are copied to the arena. */
bw_status bw_scalar_parse(bw_text *text, bw_value target, bw_str source, bw_arena *arena,
                          bw_error *error);

/* Stores an integer if the member's type can hold it; otherwise the error gives the range. */
bw_status bw_scalar_set_integer(bw_value target, bool negative, uint64_t magnitude,
                                bw_error *error);

/* Stores UTF-8 in a string member, with no meaning given to BW_RAW_PREFIX. */
bw_status bw_scalar_set_string(bw_text *text, bw_value target, bw_str source, bw_arena *arena,
                               bw_error *error);

/* Stores hex such as `0x1f8b` or `1F 8B` in a byte array or string member. */
bw_status bw_scalar_set_hex(bw_value target, bw_str source, bw_arena *arena, bw_error *error);

#endif
