/* What this program lends to the code that it compiles in memory. */
#ifndef TOOL_SYMBOLS_H
#define TOOL_SYMBOLS_H

#include <stddef.h>

typedef struct lent_symbol {
    const char *name;
    void (*function)(void);
    const void *data; /* for what is no function */
} lent_symbol;

/* Each table ends in a zeroed entry. symbols.sh and inlines.sh in packaging/make write the first
 * two. libtcc neither inlines nor optimises, so its code is quicker with this program's copy of an
 * inline function than with its own. */
extern const lent_symbol runtime_symbols[], inline_symbols[], standard_symbols[];

/* Declares the part of C's library that is lent, so that no header has to be installed. */
extern const char standard_declarations[];

#endif
