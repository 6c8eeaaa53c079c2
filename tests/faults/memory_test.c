/* Fails each allocation of each job in turn. Under ASan, a leak on the way out fails the test. */
#include "support_jobs.h"

#include <string.h>

TEST_EACH(a_failed_allocation_is_an_error_or_changes_nothing, JOB_COUNT) {
    static outcome clean, faulty;
    const size_t job = (size_t)_i;
    size_t refusals = 0;
    job_run_clean(job, &clean);
    for (size_t number = 1; job_run(job, number, &faulty); number++) {
        if (faulty.status == BW_ERROR_MEMORY && faulty.error.status == BW_ERROR_MEMORY &&
            strstr(faulty.error.message, "out of memory"))
            refusals++;
        else if (!outcomes_equal(&faulty, &clean))
            ck_abort_msg("%s: allocation %zu gives status %d, %s", job_name(job), number,
                         faulty.status, faulty.status ? faulty.error.message : "and other output");
    }
    ck_assert_uint_gt(refusals, 1);
}
