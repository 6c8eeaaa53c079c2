/* Reads, prints, edits and writes inputs, and records all that happens in a file. Every target has
 * to give the same record. Plain C11, since the targets have no test library. */
#ifndef TESTS_PORTABLE_TRANSCRIPT_H
#define TESTS_PORTABLE_TRANSCRIPT_H

#include <bytewright/descriptor.h>

#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Ends the program unless the condition holds. */
#define REQUIRE(condition) ((condition) ? (void)0 : unmet(#condition, __FILE__, __LINE__))
_Noreturn void unmet(const char *condition, const char *file, int line);

typedef struct transcript {
    FILE *stream;
    uint32_t random;
    size_t accepted; /* inputs that were read, and so written back */
} transcript;

/* Opens the file that the program's one argument names. */
transcript transcript_open(int count, char **arguments);
void transcript_close(transcript *log);

uint32_t random_below(transcript *log, uint32_t bound);

/* Records the error or the printed tree, requires that it writes back, and then records the outcome
 * of a random edit. */
void record(transcript *log, const bw_format *format, bw_bytes input);

#endif
