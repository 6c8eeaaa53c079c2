/* Loads a benchmark's input and times a job. */
#include "stopwatch.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

bw_bytes stopwatch_load(const char *path) {
    struct stat status;
    FILE *stream = fopen(path, "rb");
    const size_t size = stream && fstat(fileno(stream), &status) == 0 ? (size_t)status.st_size : 0;
    uint8_t *data = malloc(size + 1);
    if (!stream || !data || fread(data, 1, size, stream) != size) {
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

bool stopwatch_run(bool (*job)(void *state), void *state, unsigned least) {
    const char *seconds = getenv("STOPWATCH_SECONDS");
    const double end = now() + (least == 0 ? 0 : seconds ? strtod(seconds, NULL) : 0.05);
    double best = 0;
    for (unsigned calls = 0; calls == 0 || calls < least || now() < end; calls++) {
        const double start = now();
        if (!job(state))
            return false;
        const double taken = now() - start;
        best = calls == 0 || taken < best ? taken : best;
    }
    return printf("%.9f\n", best) > 0;
}
