/* A tree as a list of named values, to compare with another. */
#ifndef TESTS_WRITER_VALUES_H
#define TESTS_WRITER_VALUES_H

#include "case.h"

typedef struct named_value {
    const char *path;
    const char *text; /* NULL for bytes that are left to the writer */
} named_value;

typedef VECTOR(named_value) value_list;

/* Every member's value, without reading any view. */
value_list list_values(pool *memory, const bw_type *type, void *root, bool with_hints);

/* A resolved scalar as text. */
const char *scalar_text(pool *memory, bw_value value);

/* Hex digits, `"text"` and `ff*20`, with any spaces and a `# comment`. */
bw_bytes parse_bytes(pool *memory, const char *text);
const char *hex_text(pool *memory, bw_bytes bytes);

#endif
