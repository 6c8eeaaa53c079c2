/* The fuzz targets. Each takes any bytes, and aborts when a property breaks. */
#ifndef TESTS_TARGETS_H
#define TESTS_TARGETS_H

#include "properties.h"

/* Takes an input that is valid during the call. */
typedef void input_sink(void *user, bw_bytes input);

typedef struct target {
    const char *name;
    bool (*run)(bw_bytes input); /* true when the input was accepted */
    void (*seed)(input_sink *add, void *user);
} target;

extern const target schema_target, from_c_target, shipped_target, gallery_target, json_target,
    yaml_target, csv_target, path_target, patch_target;

enum { TARGET_COUNT = 9 };
extern const target *const targets[TARGET_COUNT];

const target *target_named(const char *name);

/* Gives each file that matches a pattern, in a buffer of exactly its size. */
void each_file(const char *pattern, input_sink *add, void *user);

/* The shipped formats come first, and then those of this folder. */
enum { SHIPPED_COUNT = 5, FORMAT_COUNT = 8 };

subject subject_at(size_t index);

/* A small, valid file of that format, in the subject's arena. */
bw_bytes sample_of(subject *self, uint64_t seed);

/* Gives `add` the letter that stands for a format, followed by `rest`. */
void add_for_format(input_sink *add, void *user, size_t index, bw_bytes rest);

/* Takes that letter off a non-empty input. Any byte picks one of `count` formats from `first`. */
subject take_format(bw_bytes *input, size_t first, size_t count);

#endif
