/* What the programs that time one job share. Each is called as `PROGRAM JOB FORMAT FILE`. */
#ifndef BENCH_STOPWATCH_H
#define BENCH_STOPWATCH_H

#include <bytewright/bytewright.h>

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct stopwatch_job {
    const char *name;
    bool (*prepare)(void *state); /* not timed; may be NULL */
    bool (*run)(void *state);

    /* At 0 it runs once. Else it runs at least this often, and for STOPWATCH_SECONDS (0.03). */
    unsigned least;
} stopwatch_job;

/* These three exit when they fail, and what they return lasts until the program ends. `jobs` ends
 * in one with no name. */
const stopwatch_job *stopwatch_choose(const stopwatch_job *jobs, int count, char **arguments);
FILE *stopwatch_open(const char *path, const char *mode);
bw_bytes stopwatch_load(const char *path);

/* Prints the seconds that the fastest run took, or else `error`, and returns an exit status. */
int stopwatch_run(const stopwatch_job *job, void *state, const bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
