/* Makes plausible, varied files of the shipped formats. One seed always gives the same bytes. */
#ifndef TESTS_SAMPLE_H
#define TESTS_SAMPLE_H

#include <bytewright/descriptor.h>

/* A file of `count` monsters or melee profiles, in the arena. Monster ids run from 4001 to 19999
 * and then start again. Gives BW_ERROR_INVALID for a format that it does not know. */
bw_status sample_make(const char *format, size_t count, uint64_t seed, bw_bytes *out,
                      bw_arena *arena, bw_error *error);

#endif
