/* The sync bytes, length and CRC of a frame, for code that has to see to them itself. `head` is
 * the number of bytes before the body, of which the last is its length. */
#ifndef TESTS_FIRMWARE_ENVELOPE_H
#define TESTS_FIRMWARE_ENVELOPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PLAIN_HEAD = 5, PROTOBUF_HEAD = 3, CRC_SIZE = 2, FASTEST_BAUD = 115200 };

static inline unsigned modbus_crc(const uint8_t *data, size_t size) {
    unsigned crc = 0xffff;
    for (size_t i = 0; i < size; i++) {
        crc ^= data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc & 1 ? crc >> 1 ^ 0xa001 : crc >> 1;
    }
    return crc;
}

/* The CRC of bytes that end with their own is 0. */
static inline bool is_sealed(const uint8_t *in, size_t size, size_t head) {
    return size >= head && in[0] == 0xaa && in[1] == 0x55 &&
           size == head + in[head - 1] + CRC_SIZE && modbus_crc(in + 2, size - 2) == 0;
}

static inline size_t seal(uint8_t *out, size_t head, size_t body) {
    out[0] = 0xaa;
    out[1] = 0x55;
    out[head - 1] = (uint8_t)body;
    const unsigned crc = modbus_crc(out + 2, head + body - 2);
    out[head + body] = (uint8_t)crc;
    out[head + body + 1] = (uint8_t)(crc >> 8);
    return head + body + CRC_SIZE;
}

#endif
