/* Any CRC through tables. An MSB-first state is held with its bytes reversed, so that in both
 * orders the next byte of data meets the lowest byte of the state. */
#include "crc.h"

#include <bytewright/internal/endian.h>

enum { LANES = 4, BLOCK = 8 * LANES, FEWEST_FOR_LANES = 1024 };

typedef uint64_t crc_table[256];

static uint64_t crc_oriented(uint64_t state, bool big) {
    return big ? BW_REVERSE_BYTES(state) : state;
}

/* A CRC is linear, so the entries at the powers of two give all others. */
static void crc_fill(crc_table table) {
    table[0] = 0;
    for (unsigned bit = 2; bit < 256; bit *= 2)
        for (unsigned low = 1; low < bit; low++)
            table[bit + low] = table[bit] ^ table[low];
}

static uint64_t crc_step(const crc_table table, uint64_t state, uint8_t byte) {
    return table[(state ^ byte) & 0xff] ^ state >> 8;
}

/* Each lane takes every fourth word, so that the lookups do not wait for each other. */
static uint64_t crc_in_lanes(const crc_table table, uint64_t state, const uint8_t *data,
                             size_t blocks) {
    crc_table far[8]; /* what each byte of a word leaves, one block on */
    for (unsigned bit = 1; bit < 256; bit *= 2) {
        uint64_t left = bit;
        for (unsigned steps = 1; steps <= BLOCK; steps++) {
            left = crc_step(table, left, 0);
            if (BLOCK - steps < 8)
                far[BLOCK - steps][bit] = left;
        }
    }
    for (unsigned byte = 0; byte < 8; byte++)
        crc_fill(far[byte]);

    uint64_t lanes[LANES] = {state};
    for (; blocks > 1; blocks--)
        for (unsigned lane = 0; lane < LANES; lane++, data += 8) {
            const uint64_t word = lanes[lane] ^ bw_load_u8le(data);
            const uint32_t low = (uint32_t)word, high = (uint32_t)(word >> 32);
            lanes[lane] = far[0][low & 0xff] ^ far[1][low >> 8 & 0xff] ^ far[2][low >> 16 & 0xff] ^
                          far[3][low >> 24] ^ far[4][high & 0xff] ^ far[5][high >> 8 & 0xff] ^
                          far[6][high >> 16 & 0xff] ^ far[7][high >> 24];
        }
    state = 0;
    for (unsigned i = 0; i < BLOCK; i++)
        state = crc_step(table, i % 8 ? state : state ^ lanes[i / 8], data[i]);
    return state;
}

void bw_crc_by_tables(bw_sum *sum, const uint8_t *data, size_t size) {
    const bool big = sum->algorithm->big;
    crc_table table;
    for (unsigned bit = 1; bit < 256; bit *= 2)
        table[bit] =
            crc_oriented(bw_crc_byte(0, sum->algorithm->polynomial, big, (uint8_t)bit), big);
    crc_fill(table);

    uint64_t state = crc_oriented(sum->state, big);
    const size_t blocks = size < FEWEST_FOR_LANES ? 0 : size / BLOCK;
    if (blocks > 0)
        state = crc_in_lanes(table, state, data, blocks);
    for (size_t i = blocks * BLOCK; i < size; i++)
        state = crc_step(table, state, data[i]);
    sum->state = crc_oriented(state, big);
}
