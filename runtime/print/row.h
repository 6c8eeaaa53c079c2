/* Tells the types that fit on one line. */
#ifndef BYTEWRIGHT_PRINT_ROW_H
#define BYTEWRIGHT_PRINT_ROW_H

#include <bytewright/reflect.h>

enum { BW_ROW_FIELDS = 8 };

/* A type that is just a few numbers reads best on one line. Returns how many it stores, which its
 * value instances follow, or 0 for any other type. */
size_t bw_row_columns(const bw_type *type);

#endif
