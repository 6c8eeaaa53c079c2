/* The main of every Check suite. It prints a line for each test, which run.sh counts. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TIMEOUT_SECONDS = 120 };

static TCase *tests;

void harness_add(const TTest *test, int count) {
    const char *only = getenv("ONLY");
    if (!tests) {
        tests = tcase_create("all");
        tcase_set_timeout(tests, TIMEOUT_SECONDS);
    }
    if (!only || strstr(test->name, only) || strstr(test->file, only))
        tcase_add_loop_test(tests, test, 0, count);
}

int main(void) {
    Suite *suite = suite_create("bytewright");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_VERBOSE);
    srunner_free(runner);
    return EXIT_SUCCESS;
}
