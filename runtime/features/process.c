/* The `process` routines that keep a field's size. */
#include <bytewright/internal/process.h>

bool bw_xor(bw_context *c, bw_bytes in, bw_bytes key, bw_bytes *out) {
    if (key.size == 0)
        return bw_fail(c, BW_ERROR_EXPRESSION, "the key for xor is empty");
    uint8_t *result = bw_alloc(c, in.size);
    if (!result)
        return false;
    for (size_t i = 0, k = 0; i < in.size; i++, k = k + 1 < key.size ? k + 1 : 0)
        result[i] = in.data[i] ^ (key.data ? key.data[k] : 0);
    *out = (bw_bytes){result, in.size};
    return true;
}

bool bw_xor_byte(bw_context *c, bw_bytes in, int64_t key, bw_bytes *out) {
    const uint8_t byte = (uint8_t)key;
    return bw_xor(c, in, (bw_bytes){&byte, 1}, out);
}

bool bw_rotate_left(bw_context *c, bw_bytes in, int64_t amount, bw_bytes *out) {
    const unsigned count = (unsigned)((uint64_t)amount % 8);
    uint8_t *result = bw_alloc(c, in.size);
    if (!result)
        return false;
    for (size_t i = 0; i < in.size; i++)
        result[i] = (uint8_t)(in.data[i] << count | in.data[i] >> (8 - count));
    *out = (bw_bytes){result, in.size};
    return true;
}

bool bw_rotate_right(bw_context *c, bw_bytes in, int64_t amount, bw_bytes *out) {
    return bw_rotate_left(c, in, 8 - (int64_t)((uint64_t)amount % 8), out);
}

bool bw_replace(bw_writer *w, size_t start, bw_bytes bytes) {
    uint8_t *p = NULL;
    w->size = start;
    if (!bw_append(w, bytes.size, &p))
        return false;
    if (bytes.size)
        memmove(p, bytes.data, bytes.size);
    return true;
}
