/* One value as a line of JSON, for `get`, `diff` and messages. */
#ifndef BYTEWRIGHT_TEXT_DOCUMENT_EXPORT_H
#define BYTEWRIGHT_TEXT_DOCUMENT_EXPORT_H

#include <bytewright/sink.h>
#include <bytewright/text.h>

/* Writes one member, or with `repeated` an array of them, without a newline. The shape need not be
 * resolved. A single value with NULL data is `null`. Structs show their DATA fields only. */
bw_status bw_json_line(bw_text *text, bw_sink *sink, const bw_shape *shape, bw_items items,
                       bool repeated, bw_error *error);

#endif
