/* The smallest pieces of schema text: names, integers, built-in types and encodings. */
#ifndef GENERATOR_LITERALS_H
#define GENERATOR_LITERALS_H

#include "front/model.h"

bool is_digit(char letter);
bool is_name_start(char letter);
bool is_name_part(char letter);

/* A valid id in the pool: `hitPoints` and `Hit points` give `hit_points`. */
const char *snake_case(pool *memory, const char *name);

/* Reads an integer in base 2, 8, 10 or 16 and gives its end; NULL if there is none or it takes more
 * than 64 bits. */
const char *scan_integer(const char *text, uint64_t *value);

/* A whole text as an integer with an optional sign, in two's complement. */
bool parse_whole_integer(const char *text, uint64_t *value, bool *negative);

/* Whether `name` is a number type such as `u4`, `f8be` or `b12`. If so, sets the kind, the bits and
 * the order that the name gives. The bits of a `b` type may be out of range. */
bool parse_number_type(const char *name, storage *number);

/* Kaitai's name for an encoding, given any of its aliases; NULL when it has none. */
const char *canonical_encoding(pool *memory, const char *name);

/* The bytes in one code unit of an encoding, given its canonical name. */
size_t encoding_unit_size(const char *encoding);

#endif
