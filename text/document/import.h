/* One value from a line of JSON, for `set`. */
#ifndef BYTEWRIGHT_TEXT_DOCUMENT_IMPORT_H
#define BYTEWRIGHT_TEXT_DOCUMENT_IMPORT_H

#include <bytewright/text.h>

/* Replaces a whole DATA field of `owner`, or with an `index` other than SIZE_MAX one existing item
 * of it, by the rules of bw_import. `null` makes an optional field absent. An error's path starts
 * below the value replaced, which may then be half made. */
bw_status bw_json_assign(bw_text *text, const bw_field *field, void *owner, size_t index,
                         bw_str json, bw_arena *arena, bw_error *error);

#endif
