/* Sums and XORs of bytes and words. */
#include <bytewright/checksum.h>
#include <bytewright/internal/endian.h>

/* Where byte `index` of this range lies in its word. */
static unsigned sum_shift(const bw_sum *sum, size_t index) {
    const unsigned last = sum->algorithm->word - 1U, place = (unsigned)(sum->size + index) & last;
    return 8 * (sum->algorithm->big ? last - place : place);
}

/* Adds up every eighth byte, in 16-bit lanes, for as many blocks as cannot overflow one. Gives the
 * bytes that it took. */
static size_t sum_columns(bw_sum *sum, const uint8_t *data, size_t size) {
    const uint64_t low_bytes = UINT64_MAX / 257;
    size_t at = 0;
    while (size - at >= 64) {
        const size_t end = at + (size - at < 2048 ? (size - at) & ~(size_t)7 : 2048);
        uint64_t even = 0, odd = 0;
        for (; at < end; at += 8) {
            const uint64_t bytes = bw_load_u8le(data + at);
            even += bytes & low_bytes;
            odd += bytes >> 8 & low_bytes;
        }
        for (unsigned column = 0; column < 8; column += 2, even >>= 16, odd >>= 16)
            sum->state += ((even & 0xffff) << sum_shift(sum, column)) +
                          ((odd & 0xffff) << sum_shift(sum, column + 1));
    }
    return at;
}

void bw_add_words(bw_sum *sum, const uint8_t *data, size_t size) {
    size_t at = SIZE_MAX > UINT32_MAX ? sum_columns(sum, data, size) : 0;
    uint64_t state = sum->state;
    for (; at < size; at++)
        state += (uint64_t)data[at] << sum_shift(sum, at);
    sum->state = state;
}

void bw_add_xor(bw_sum *sum, const uint8_t *data, size_t size) {
    uint64_t columns = 0;
    size_t at = 0;
    for (; size - at >= 8; at += 8)
        columns ^= bw_load_u8le(data + at);
    for (unsigned column = 0; at + column < size; column++)
        columns ^= (uint64_t)data[at + column] << 8 * column;
    for (unsigned column = 0; columns; column++, columns >>= 8)
        sum->state ^= (columns & 0xff) << sum_shift(sum, column);
}

void bw_add_internet(bw_sum *sum, const uint8_t *data, size_t size) {
    bw_add_words(sum, data, size);
    while (sum->state > 0xffff)
        sum->state = (sum->state & 0xffff) + (sum->state >> 16);
}

void bw_add_fletcher(bw_sum *sum, const uint8_t *data, size_t size) {
    enum { LONGEST_RUN = 5552 }; /* after which the second sum of Adler-32 still has 32 bits */
    const unsigned half = sum->algorithm->bits / 2U;
    const uint32_t modulus = (uint32_t)sum->algorithm->polynomial;
    uint32_t first = (uint32_t)sum->state & ((1U << half) - 1);
    uint32_t second = (uint32_t)sum->state >> half;
    for (size_t at = 0; at < size; first %= modulus, second %= modulus)
        for (const size_t end = size - at < LONGEST_RUN ? size : at + LONGEST_RUN; at < end; at++) {
            first += data[at];
            second += first;
        }
    sum->state = second << half | first;
}
