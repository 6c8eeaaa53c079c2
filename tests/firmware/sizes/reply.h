/* The job that each firmware does, on frames with the fields of examples/serial/frame.ksy. */
#ifndef TESTS_FIRMWARE_REPLY_H
#define TESTS_FIRMWARE_REPLY_H

#include <stddef.h>
#include <stdint.h>

/* Decodes and checks a frame. Encodes it again, with the next sequence number and without the text
 * of a log, and gives that size; or 0 for a bad frame. */
size_t reply(const uint8_t *in, size_t size, uint8_t *out, size_t capacity);

#endif
