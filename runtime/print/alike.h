/* What the printer and the exporter ask about values and types, to choose a layout. */
#ifndef BYTEWRIGHT_PRINT_ALIKE_H
#define BYTEWRIGHT_PRINT_ALIKE_H

#include <bytewright/descriptor.h>

enum { BW_ROW_FIELDS = 8 };

static inline bool bw_is_numeric(const bw_shape *shape) {
    return shape->kind == BW_KIND_UNSIGNED || shape->kind == BW_KIND_SIGNED ||
           shape->kind == BW_KIND_FLOAT || shape->kind == BW_KIND_BOOL;
}

static inline bool bw_is_instance(const bw_field *field) {
    return field->role == BW_ROLE_VIEW || field->role == BW_ROLE_VALUE;
}

/* A type that is just a few numbers reads best on one line. Returns how many it stores, which its
 * value instances follow, or 0 for any other type. */
size_t bw_row_columns(const bw_type *type);

/* Whether two resolved values hold the same. Instances are not read: with `instances`, a struct
 * that has any is alike only to one with the same memory, and otherwise they are ignored. */
bool bw_values_alike(bw_value left, bw_value right, bool instances);

#endif
