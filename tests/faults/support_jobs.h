/* Each public function of the libraries, as a job that can be run again under other conditions. */
#ifndef TESTS_FAULTS_SUPPORT_JOBS_H
#define TESTS_FAULTS_SUPPORT_JOBS_H

#include "harness.h"

#include <bytewright/text.h>

enum { JOB_COUNT = 34, LONGEST_OUTPUT = 1 << 16 };

typedef struct outcome {
    bw_status status;
    bw_error error;
    size_t size;
    char output[LONGEST_OUTPUT];
} outcome;

const char *job_name(size_t job);

/* Runs a job with memory of its own, and frees that. Unless `failing` is 0, the job's allocation of
 * that number fails, and the result says whether there was one. */
bool job_run(size_t job, size_t failing, outcome *result);

/* Runs a job, which has to succeed and to show a value that is known to be right. */
void job_run_clean(size_t job, outcome *result);

bool outcomes_equal(const outcome *left, const outcome *right);

#endif
