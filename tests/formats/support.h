/* Builds files byte by byte, with no generated code, so that tests have something to compare with.
 */
#ifndef TESTS_FORMATS_SUPPORT_H
#define TESTS_FORMATS_SUPPORT_H

#include "harness.h"

#include <bytewright/bytewright.h>

typedef struct blob {
    uint8_t data[16384];
    size_t size;
} blob;

/* Numbers are little-endian. */
void put(blob *to, uint64_t value, size_t size);
void put_float(blob *to, float value);
void put_bytes(blob *to, const void *data, size_t size);
void put_zeros(blob *to, size_t size);
void put_hex(blob *to, const char *pairs);

/* Text, and zeros up to `room` bytes. */
void put_text(blob *to, const char *text, size_t room);

void patch(blob *in, size_t offset, uint64_t value, size_t size);
uint64_t peek(const blob *in, size_t offset, size_t size);

/* A copy of exactly `size` bytes, to free, so that a sanitizer sees any read past them. */
uint8_t *cut_copy(const blob *whole, size_t size);

void expect_ok(bw_status status, const bw_error *error);
void expect_bytes(bw_bytes actual, const blob *wanted);
void expect_text(bw_str actual, const char *wanted);

#endif
