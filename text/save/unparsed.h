/* Bytes that text gave for a sized switch whose selector calls for a type. Only the format's reader
 * can parse them, as the type may depend on the rest of the file. So they are written as they are,
 * and the switch then takes what is read back in its place. */
#ifndef BYTEWRIGHT_TEXT_SAVE_UNPARSED_H
#define BYTEWRIGHT_TEXT_SAVE_UNPARSED_H

#include <bytewright/reflect.h>

/* Whether text is bytes as an export spells them: `0x` and pairs of digits in lower case. */
bool bw_looks_like_bytes(bw_str text);

/* Makes an item of a switch that `takes_bytes` hold this hex, or fails and leaves it alone. */
bw_status bw_unparsed_set(const bw_shape *shape, void *item, bw_str hex, bw_arena *arena,
                          bw_error *error);

/* Replaces all such bytes in a tree with their values in `reread`, and counts them. */
bw_status bw_unparsed_adopt(const bw_type *type, bw_tree tree, bw_tree reread, size_t *count,
                            bw_error *error);

#endif
