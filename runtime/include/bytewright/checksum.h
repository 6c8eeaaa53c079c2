/* CRCs, sums and XORs, over any number of ranges. They keep no state of their own, allocate nothing
 * and call no library. A program links only the routine of each algorithm that it names:
 *
 *     static const bw_checksum modbus = BW_CRC_LSB(16, 0x8005, 0xffff, 0x0000);
 *     uint64_t crc = bw_checksum_of(&modbus, frame, size);
 */
#ifndef BYTEWRIGHT_CHECKSUM_H
#define BYTEWRIGHT_CHECKSUM_H

#include <bytewright/bytewright.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bw_sum bw_sum;
typedef void bw_sum_routine(bw_sum *sum, const uint8_t *data, size_t size);

/* An algorithm. Make one with the macros below, or take it from the catalogue. */
typedef struct bw_checksum {
    bw_sum_routine *add;
    uint8_t bits;  /* of the result */
    uint8_t shift; /* of the result in the state */
    uint8_t word;  /* the bytes that are taken together */
    bool big;      /* the first of them is the highest */
    uint64_t polynomial, start, flip;
} bw_checksum;

/* A checksum under way. It may be copied, and finished any number of times. */
struct bw_sum {
    uint64_t state;
    const bw_checksum *algorithm;
    size_t size; /* of all that was added */
};

BW_INLINE bw_sum bw_sum_start(const bw_checksum *algorithm) {
    const bw_sum sum = {algorithm->start, algorithm, 0};
    return sum;
}

/* Ranges join as if they lay side by side, even within a word. */
BW_INLINE void bw_sum_add(bw_sum *sum, const void *data, size_t size) {
    sum->algorithm->add(sum, (const uint8_t *)data, size);
    sum->size += size;
}

/* For a field that is taken as zero. */
BW_INLINE void bw_sum_add_zeros(bw_sum *sum, size_t size) {
    const uint64_t zeros = 0;
    for (; size > sizeof zeros; size -= sizeof zeros)
        bw_sum_add(sum, &zeros, sizeof zeros);
    bw_sum_add(sum, &zeros, size);
}

/* A last word that is not whole counts as filled with zeros. */
BW_INLINE uint64_t bw_sum_finish(const bw_sum *sum) {
    const bw_checksum *algorithm = sum->algorithm;
    return (sum->state >> algorithm->shift ^ algorithm->flip) &
           UINT64_MAX >> (64 - algorithm->bits);
}

BW_INLINE uint64_t bw_checksum_of(const bw_checksum *algorithm, const void *data, size_t size) {
    bw_sum sum = bw_sum_start(algorithm);
    algorithm->add(&sum, (const uint8_t *)data, size);
    sum.algorithm = algorithm; /* known again, so that the compiler folds its constants */
    return bw_sum_finish(&sum);
}

/* Initialisers. A CRC has up to 64 bits, and the `poly`, `init` and `xorout` that catalogues give.
 * LSB is for one with reflected input and output, and MSB for one with neither. */
#define BW_CRC_LSB(bits, poly, init, xorout)                                                       \
    { bw_add_crc_lsb, bits, 0, 1, false, BW_REFLECT(poly, bits), BW_REFLECT(init, bits), xorout }
#define BW_CRC_MSB(bits, poly, init, xorout)                                                       \
    {                                                                                              \
        bw_add_crc_msb, bits, 64 - (bits), 1, true, (uint64_t)(poly) << (64 - (bits)),             \
            (uint64_t)(init) << (64 - (bits)), xorout                                              \
    }

/* The low `bits` of `base` plus, or minus, every word. */
#define BW_SUM(bits, word, big, base)                                                              \
    { bw_add_words, bits, 0, word, big, 0, base, 0 }
#define BW_DIFFERENCE(bits, word, big, base)                                                       \
    { bw_add_words, bits, 0, word, big, 0, ~(uint64_t)(base), UINT64_MAX }
#define BW_XOR(bits, big)                                                                          \
    { bw_add_xor, bits, 0, (bits) / 8, big, 0, 0, 0 }

/* Two running sums of bytes, each of half the bits. */
#define BW_FLETCHER(bits, modulus, start)                                                          \
    { bw_add_fletcher, bits, 0, 1, false, modulus, start, 0 }

/* The complement of the ones' complement sum of words, as in IP. `bits` is 16. */
#define BW_INTERNET(bits, big)                                                                     \
    { bw_add_internet, bits, 0, 2, big, 0, 0, 0xffff }

/* --- The catalogue, which links every routine --- */

typedef struct bw_named_checksum {
    const char *names; /* the usual one first, with a space before each other */
    bw_checksum algorithm;
} bw_named_checksum;

extern const bw_named_checksum bw_checksums[];
extern const size_t bw_checksum_count;

/* The algorithm with this name, in any case and with any punctuation; or NULL. */
const bw_checksum *bw_checksum_find(const char *name);

/* --- Private --- */

bw_sum_routine bw_add_crc_lsb, bw_add_crc_msb, bw_add_words, bw_add_xor, bw_add_fletcher,
    bw_add_internet;

#define BW_SWAP_BITS(v, n, mask) (((v) >> (n) & (mask)) | ((v) & (mask)) << (n))
#define BW_REFLECT_BYTES(v)                                                                        \
    BW_SWAP_BITS(BW_SWAP_BITS(BW_SWAP_BITS(v, 1, UINT64_MAX / 3), 2, UINT64_MAX / 5), 4,           \
                 UINT64_MAX / 17)
#define BW_REVERSE_BYTES(v)                                                                        \
    BW_SWAP_BITS(BW_SWAP_BITS(BW_SWAP_BITS(v, 8, UINT64_MAX / 257), 16, UINT64_MAX / 65537), 32,   \
                 (uint64_t)UINT32_MAX)
#define BW_REFLECT(v, bits) (BW_REVERSE_BYTES(BW_REFLECT_BYTES((uint64_t)(v))) >> (64 - (bits)))

#ifdef __cplusplus
}
#endif

#endif
