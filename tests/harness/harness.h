/* Check tests that register themselves, so that none can be left out of a list. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <check.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void harness_add(const TTest *test, int count);

/* Starts a test that runs `count` times, with `_i` from 0: `TEST_EACH(name, 3) { ... }`. */
#define TEST_EACH(name, count)                                                                     \
    static void name##_body(int _i);                                                               \
    START_TEST(name) {                                                                             \
        name##_body(_i);                                                                           \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_register(void) {                               \
        harness_add(name, (int)(count));                                                           \
    }                                                                                              \
    static void name##_body(int _i __attribute__((unused)))

/* Starts a test: `TEST(name) { ... }`. */
#define TEST(name) TEST_EACH(name, 1)

#endif
