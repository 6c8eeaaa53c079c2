/* The job by hand, for a little-endian processor. */
#include "envelope.h"
#include "reply.h"

#include <string.h>

enum { READING = 1, SETUP, LOG };

typedef struct plain_frame {
    bool wants_reply;
    uint8_t priority, kind, sequence;
    union {
        struct {
            uint32_t time;
            int16_t temperature;
            uint8_t humidity;
        };
        struct {
            uint32_t baud;
            uint16_t period;
        };
        struct {
            uint8_t level;
            const uint8_t *text;
            size_t text_size;
        };
    };
} plain_frame;

__attribute__((noinline)) static bool decode(plain_frame *to, const uint8_t *in, size_t size) {
    if (!is_sealed(in, size, PLAIN_HEAD))
        return false;
    const uint8_t *body = in + PLAIN_HEAD, length = in[4];
    to->wants_reply = in[2] >> 7;
    to->priority = in[2] >> 4 & 7;
    to->kind = in[2] & 15;
    to->sequence = in[3];
    if (to->kind == READING && length >= 7) {
        memcpy(&to->time, body, 4);
        memcpy(&to->temperature, body + 4, 2);
        to->humidity = body[6];
        return true;
    }
    if (to->kind == SETUP && length >= 6) {
        memcpy(&to->baud, body, 4);
        memcpy(&to->period, body + 4, 2);
        return to->baud <= FASTEST_BAUD;
    }
    if (to->kind != LOG || length < 1)
        return false;
    to->level = body[0];
    to->text = body + 1;
    to->text_size = length - 1U;
    return true;
}

__attribute__((noinline)) static size_t encode(const plain_frame *from, uint8_t *out, size_t room) {
    const size_t length = from->kind == READING ? 7 : from->kind == SETUP ? 6 : 1 + from->text_size;
    if (from->priority > 7 || length > UINT8_MAX || PLAIN_HEAD + length + CRC_SIZE > room)
        return 0;
    uint8_t *body = out + PLAIN_HEAD;
    out[2] = (uint8_t)(from->wants_reply << 7 | from->priority << 4 | from->kind);
    out[3] = from->sequence;
    if (from->kind == READING) {
        memcpy(body, &from->time, 4);
        memcpy(body + 4, &from->temperature, 2);
        body[6] = from->humidity;
    } else if (from->kind == SETUP && from->baud <= FASTEST_BAUD) {
        memcpy(body, &from->baud, 4);
        memcpy(body + 4, &from->period, 2);
    } else if (from->kind == LOG) {
        body[0] = from->level;
        memcpy(body + 1, from->text, from->text_size);
    } else {
        return 0;
    }
    return seal(out, PLAIN_HEAD, length);
}

size_t reply(const uint8_t *in, size_t size, uint8_t *out, size_t capacity) {
    static plain_frame message;
    if (!decode(&message, in, size))
        return 0;
    message.sequence++;
    if (message.kind == LOG)
        message.text_size = 0;
    return encode(&message, out, capacity);
}
