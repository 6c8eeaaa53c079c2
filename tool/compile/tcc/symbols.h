/* What this program lends to the code that it compiles in memory. */
#ifndef TOOL_SYMBOLS_H
#define TOOL_SYMBOLS_H

#include <stddef.h>

typedef struct lent_symbol {
    const char *name;
    void (*function)(void);
    const void *data; /* for what is no function */
} lent_symbol;

/* Both tables end in a zeroed entry. packaging/make/symbols.sh writes the runtime's. */
extern const lent_symbol runtime_symbols[], standard_symbols[];

/* Declares the part of C's library that is lent, so that no header has to be installed. */
extern const char standard_declarations[];

#endif
