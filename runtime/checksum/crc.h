/* The ways to compute a CRC. Each treats it as one of 64 bits: the state of an LSB-first CRC lies
 * in the low bits, and that of an MSB-first one in the high bits. */
#ifndef RUNTIME_CHECKSUM_CRC_H
#define RUNTIME_CHECKSUM_CRC_H

#include <bytewright/checksum.h>

/* A microcontroller has no room for the fast ways, in flash or on its stack. */
#define BW_CRC_TABLES BW_HAS_SYSTEM

#if BW_CRC_TABLES && defined(__x86_64__) && defined(__GNUC__) && !defined(__TINYC__)
#define BW_CRC_FOLDS 1
#else
#define BW_CRC_FOLDS 0
#endif

static inline uint64_t bw_crc_byte(uint64_t state, uint64_t polynomial, bool big, uint8_t byte) {
    state ^= big ? (uint64_t)byte << 56 : byte;
    for (int bit = 0; bit < 8; bit++) {
        const bool carry = big ? state >> 63 : state & 1;
        state = big ? state << 1 : state >> 1;
        if (carry)
            state ^= polynomial;
    }
    return state;
}

/* Through tables that it builds on the stack, in up to 18 KiB. */
bw_sum_routine bw_crc_by_tables;

/* By carry-less multiplication. False, with nothing done, on a processor that lacks it. */
bool bw_crc_by_folding(bw_sum *sum, const uint8_t *data, size_t size);

#endif
