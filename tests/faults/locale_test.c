/* Turkish has a decimal comma, letters above 127, and an `I` whose lower case is not `i`. */
#include "support_jobs.h"

#include <ctype.h>
#include <locale.h>
#include <stdlib.h>

TEST_EACH(setlocale_changes_no_text, JOB_COUNT) {
    static outcome plain, turkish;
    const size_t job = (size_t)_i;
    job_run_clean(job, &plain);

    ck_assert_int_eq(setenv("LOCPATH", LOCALE_FOLDER, 1), 0);
    ck_assert_ptr_nonnull(setlocale(LC_ALL, "turkish_test"));
    ck_assert_str_eq(localeconv()->decimal_point, ",");
    ck_assert_int_ne(tolower('I'), 'i');
    job_run_clean(job, &turkish);
    ck_assert_msg(outcomes_equal(&plain, &turkish), "%s differs", job_name(job));
}

/* glibc never frees its copy of LOCPATH. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:argz_add_sep\n";
}
