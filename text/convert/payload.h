/* Finds where one format lies inside another, such as a table inside the container that wraps it.
 */
#ifndef BYTEWRIGHT_TEXT_CONVERT_PAYLOAD_H
#define BYTEWRIGHT_TEXT_CONVERT_PAYLOAD_H

#include <bytewright/reflect.h>

/* The field of `outer` that leads to the struct most like `bare`. That struct has most of the data
 * fields of `bare`, and more than `outer` has itself. NULL if there is none. */
const bw_field *bw_payload_field(const bw_type *outer, const bw_type *bare);

#endif
