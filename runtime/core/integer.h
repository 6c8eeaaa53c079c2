/* Integers in members and as digits. */
#ifndef RUNTIME_CORE_INTEGER_H
#define RUNTIME_CORE_INTEGER_H

#include <bytewright/internal/widths.h>

enum { BW_MOST_DIGITS = 22 }; /* in a radix of 8 or more */

/* Writes a number so that it ends at `end`, and gives its start. */
static inline char *bw_spell(char *end, uint64_t value, unsigned radix) {
    do
        *--end = "0123456789abcdef"[value % radix];
    while ((value /= radix) > 0);
    return end;
}

#endif
