/* Seeded choices, and the awkward names and text that schemas are made of.
 *
 * C leaves the order of a call's arguments open, so no call has two that roll the dice. That keeps
 * a seed's meaning the same under every compiler. */
#ifndef TESTS_DICE_H
#define TESTS_DICE_H

#include "support/buffer.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct dice {
    pool *memory;
    uint64_t state;
    bool plain_names; /* which Kaitai's JavaScript needs; such a schema has no docs either */
} dice;

uint64_t roll(dice *luck);
unsigned below(dice *luck, size_t limit);
bool one_in(dice *luck, unsigned odds);

#define PICK(luck, array) ((array)[below(luck, sizeof(array) / sizeof *(array))])

/* A number of so many bits, often at an edge of its range. A signed one is sign-extended. */
int64_t roll_integer(dice *luck, unsigned bits, bool is_signed);

typedef VECTOR(const char) name_scope;

/* An id that is new in the scope, and likely to clash with C, C++ or generated names. */
const char *awkward_name(dice *luck, name_scope *taken);

/* Text that breaks the build or the run if it ever becomes code or a format string. */
const char *awkward_text(dice *luck, bool ascii);

/* In double quotes, with the escapes that YAML and Kaitai's expressions share. */
const char *quoted(pool *memory, const char *text);

#endif
