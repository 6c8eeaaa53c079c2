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

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int stopwatch_run(const stopwatch_job *job, void *state, const bw_error *error) {
    bool good = !job->prepare || job->prepare(state);
    const char *seconds = getenv("STOPWATCH_SECONDS");
    const double end = now() + (job->least == 0 ? 0 : seconds ? strtod(seconds, NULL) : 0.03);
    double best = 0;
    for (unsigned runs = 0; good && (runs == 0 || runs < job->least || now() < end); runs++) {
        const double start = now();
        good = job->run(state);
        const double taken = now() - start;
        best = runs == 0 || taken < best ? taken : best;
    }
    if (good)
        printf("%.9f\n", best);
    else
        fprintf(stderr, "%s failed: %s %s\n", job->name, error->path, error->message);
    return good ? 0 : 1;
}
