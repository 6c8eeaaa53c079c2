/* One value moved to another shape, and whether leaving one out loses anything. */
#ifndef BYTEWRIGHT_TEXT_CONVERT_RECAST_H
#define BYTEWRIGHT_TEXT_CONVERT_RECAST_H

#include "../common/tree.h"

#include <bytewright/text.h>

/* Stores the nearest that a resolved scalar can hold, and says whether that is the same value.
 * Fails when there is no such thing, as from a string to a number. */
bw_status bw_scalar_convert(bw_text *text, bw_value from, bw_value to, bool *exact, bw_arena *arena,
                            bw_error *error);

/* Whether an item of a field is the field's default, or zero if there is none. */
bool bw_item_is_blank(const bw_field *field, void *item);

#endif
