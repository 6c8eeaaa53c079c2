/* Builds files byte by byte, and compares them. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

void put_zeros(blob *to, size_t size) {
    if (size > sizeof to->data - to->size)
        ck_abort_msg("the blob is full");
    memset(to->data + to->size, 0, size);
    to->size += size;
}

void put_bytes(blob *to, const void *data, size_t size) {
    put_zeros(to, size);
    memcpy(to->data + to->size - size, data, size);
}

void put(blob *to, uint64_t value, size_t size) {
    put_zeros(to, size);
    patch(to, to->size - size, value, size);
}

void put_float(blob *to, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put(to, bits, sizeof bits);
}

void put_hex(blob *to, const char *pairs) {
    for (char *end; *pairs; pairs = end)
        put(to, strtoul(pairs, &end, 16), 1);
}

void put_text(blob *to, const char *text, size_t room) {
    put_bytes(to, text, strlen(text));
    put_zeros(to, room - strlen(text));
}

void patch(blob *in, size_t offset, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++)
        in->data[offset + i] = (uint8_t)(value >> 8 * i);
}

uint64_t peek(const blob *in, size_t offset, size_t size) {
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | in->data[offset + size];
    return value;
}

uint8_t *cut_copy(const blob *whole, size_t size) {
    uint8_t *copy = malloc(size > 0 ? size : 1);
    if (!copy)
        abort();
    return memcpy(copy, whole->data, size);
}

void expect_ok(bw_status status, const bw_error *error) {
    if (status != BW_OK)
        ck_abort_msg("%s at %zu: %s", error->path, (size_t)error->offset, error->message);
}

void expect_bytes(bw_bytes actual, const blob *wanted) {
    for (size_t i = 0; i < actual.size && i < wanted->size; i++)
        if (actual.data[i] != wanted->data[i])
            ck_abort_msg("byte 0x%zX is %02X, not %02X", i, actual.data[i], wanted->data[i]);
    ck_assert_uint_eq(actual.size, wanted->size);
}

void expect_text(bw_str actual, const char *wanted) {
    ck_assert_msg(actual.size == strlen(wanted) &&
                      (actual.size == 0 || memcmp(actual.data, wanted, actual.size) == 0),
                  "'%.*s' is not '%s'", (int)actual.size, actual.data, wanted);
}
