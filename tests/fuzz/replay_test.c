/* Runs each fuzz target, without libFuzzer, on its seeds and on the inputs in findings/. */
#include "harness.h"
#include "targets.h"

typedef struct tally {
    const target *chosen;
    size_t inputs, accepted;
} tally;

static void run_input(void *user, bw_bytes input) {
    tally *count = user;
    count->inputs++;
    count->accepted += count->chosen->run(input);
}

TEST_EACH(seeds_are_accepted, TARGET_COUNT) {
    tally count = {.chosen = targets[_i]};
    count.chosen->seed(run_input, &count);
    ck_assert_uint_gt(count.accepted, 0);
    /* The schema target also starts from the bad schemas of other suites. */
    if (count.chosen != &schema_target)
        ck_assert_uint_eq(count.accepted, count.inputs);
}

static tally run_findings(const target *chosen, const char *verdict) {
    tally count = {.chosen = chosen};
    char pattern[64];
    (void)snprintf(pattern, sizeof pattern, "tests/fuzz/findings/%s/*.%s", chosen->name, verdict);
    each_file(pattern, run_input, &count);
    return count;
}

TEST_EACH(findings_get_their_verdict, TARGET_COUNT) {
    const tally good = run_findings(targets[_i], "accepted");
    const tally bad = run_findings(targets[_i], "refused");
    ck_assert_uint_gt(good.inputs, 0);
    ck_assert_uint_eq(good.accepted, good.inputs);
    ck_assert_uint_gt(bad.inputs, 0);
    ck_assert_uint_eq(bad.accepted, 0);
}
