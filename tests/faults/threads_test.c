/* Threads with arenas of their own do not disturb each other. `make test-threads` runs this under
 * ThreadSanitizer. */
#include "support_jobs.h"

#include <pthread.h>

enum { THREADS = 4 };

static outcome alone[JOB_COUNT];

typedef struct worker {
    pthread_t thread;
    size_t agreed;
    outcome result;
} worker;

static void *run_all(void *user) {
    worker *self = user;
    for (size_t job = 0; job < JOB_COUNT; job++) {
        job_run(job, 0, &self->result);
        self->agreed += outcomes_equal(&self->result, &alone[job]);
    }
    return NULL;
}

TEST(threads_give_what_one_gives_alone) {
    static worker workers[THREADS];
    for (size_t job = 0; job < JOB_COUNT; job++)
        job_run_clean(job, &alone[job]);
    for (size_t i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&workers[i].thread, NULL, run_all, &workers[i]), 0);
    for (size_t i = 0; i < THREADS; i++) {
        ck_assert_int_eq(pthread_join(workers[i].thread, NULL), 0);
        ck_assert_uint_eq(workers[i].agreed, JOB_COUNT);
    }
}
