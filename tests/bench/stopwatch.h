/* What the programs that time one job share: loading the input, and the clock. */
#ifndef BENCH_STOPWATCH_H
#define BENCH_STOPWATCH_H

#include <bytewright/bytewright.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A whole file, in memory that lasts until the program ends. Exits when it cannot. */
bw_bytes stopwatch_load(const char *path);

/* Prints the seconds that the fastest call of `job` took. With `least` 0 there is one call; else
 * at least that many, for STOPWATCH_SECONDS (0.05) or more. False when a call fails. */
bool stopwatch_run(bool (*job)(void *state), void *state, unsigned least);

#ifdef __cplusplus
}
#endif

#endif
