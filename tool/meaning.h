/* Compares what two formats make of the same bytes. */
#ifndef TOOL_MEANING_H
#define TOOL_MEANING_H

#include <bytewright/descriptor.h>

/* Whether two structs hold the same data under the same names, whatever their types are. */
bool same_meaning(const bw_type *a_type, void *a, const bw_type *b_type, void *b);

#endif
