/* Chooses a job, loads its input and times it. */
#include "stopwatch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

const stopwatch_job *stopwatch_choose(const stopwatch_job *jobs, int count, char **arguments) {
    for (const stopwatch_job *job = jobs; count == 4 && job->name; job++)
        if (strcmp(job->name, arguments[1]) == 0)
            return job;
    fprintf(stderr, "usage: %s JOB FORMAT FILE\njobs:", arguments[0]);
    for (const stopwatch_job *job = jobs; job->name; job++)
        fprintf(stderr, " %s", job->name);
    fputc('\n', stderr);
    exit(2);
}

FILE *stopwatch_open(const char *path, const char *mode) {
    FILE *stream = fopen(path, mode);
    if (!stream) {
        perror(path);
        exit(1);
    }
    return stream;
}

bw_bytes stopwatch_load(const char *path) {
    struct stat status;
    FILE *stream = stopwatch_open(path, "rb");
    const size_t size = fstat(fileno(stream), &status) == 0 ? (size_t)status.st_size : 0;
    uint8_t *data = malloc(size + 1);
    if (!data || fread(data, 1, size, stream) != size) {
        perror(path);
        exit(1);
    }
    fclose(stream);
    return (bw_bytes){data, size};
}

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double now(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

/* Processor time leaves out the turns of other programs. It is not exact enough for a short run, of
 * which most are not interrupted anyway. */
static bool time_once(const stopwatch_job *job, void *state, double *taken) {
    const double used_before = seconds_on(CLOCK_PROCESS_CPUTIME_ID), start = now();
    const bool good = job->run(state);
    const double elapsed = now() - start;
    const double used = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - used_before;
    *taken = used > 0.002 && used < elapsed ? used : elapsed;
    return good;
}

int stopwatch_run(const stopwatch_job *job, void *state, const bw_error *error) {
    bool good = !job->prepare || job->prepare(state);
    const char *seconds = getenv("STOPWATCH_SECONDS");
    const double end = now() + (job->least == 0 ? 0 : seconds ? strtod(seconds, NULL) : 0.03);
    double best = 0;
    for (unsigned runs = 0; good && (runs == 0 || runs < job->least || now() < end); runs++) {
        double taken = 0;
        good = time_once(job, state, &taken);
        best = runs == 0 || taken < best ? taken : best;
    }
    if (good)
        printf("%.9f\n", best);
    else
        fprintf(stderr, "%s failed: %s %s\n", job->name, error->path, error->message);
    return good ? 0 : 1;
}
