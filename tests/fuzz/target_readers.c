/* Fuzzes generated readers and writers. An input is a format's letter and then a file. */
#include "targets.h"

static bool run_reader(bw_bytes input, size_t first, size_t count) {
    subject self = take_format(&input, first, count);
    const bool accepted = check_file(&self, input);
    subject_free(&self);
    return accepted;
}

static void seed_readers(input_sink *add, void *user, size_t first, size_t count, uint64_t seeds) {
    for (size_t index = first; index < first + count; index++) {
        subject self = subject_at(index);
        for (uint64_t seed = 0; seed < seeds; seed++)
            add_for_format(add, user, index, sample_of(&self, seed));
        subject_free(&self);
    }
}

static bool run_shipped(bw_bytes input) {
    return run_reader(input, 0, SHIPPED_COUNT);
}

static void seed_shipped(input_sink *add, void *user) {
    seed_readers(add, user, 0, SHIPPED_COUNT, 4);
}

static bool run_gallery(bw_bytes input) {
    return run_reader(input, SHIPPED_COUNT, FORMAT_COUNT - SHIPPED_COUNT);
}

static void seed_gallery(input_sink *add, void *user) {
    seed_readers(add, user, SHIPPED_COUNT, FORMAT_COUNT - SHIPPED_COUNT, 1);
}

const target shipped_target = {"shipped", run_shipped, seed_shipped};
const target gallery_target = {"gallery", run_gallery, seed_gallery};
