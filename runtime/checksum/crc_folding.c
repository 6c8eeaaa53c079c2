/* Any CRC by carry-less multiplication, on x86-64.
 *
 * Read an LSB-first state and its data as polynomials in y, with bit i as y^i, and let Q be twice
 * the reflected polynomial, plus 1. Taking a bit of data then divides by y, modulo Q, so a CRC is
 * Montgomery's reduction. An MSB-first CRC is the same with the bits of each byte reflected. The
 * constants take a few dozen cycles to derive, so no algorithm has to store any. */
#include "crc.h"

#if BW_CRC_FOLDS
#include <string.h>
#include <tmmintrin.h>
#include <wmmintrin.h>

#define FOLDING __attribute__((target("pclmul,ssse3")))
#define FOLDING_INLINE static inline __attribute__((always_inline)) FOLDING

/* Each in the low half. */
typedef struct crc_modulus {
    __m128i polynomial, inverse; /* of Q, modulo y^64 */
} crc_modulus;

FOLDING_INLINE __m128i crc_widen(uint64_t value) {
    return _mm_cvtsi64_si128((long long)value);
}

FOLDING_INLINE __m128i crc_times(__m128i a, __m128i b) {
    return _mm_clmulepi64_si128(a, b, 0);
}

/* Each step of Newton's method doubles the bits that are right. */
FOLDING_INLINE crc_modulus crc_modulus_of(uint64_t polynomial) {
    const __m128i low = crc_widen(polynomial << 1 | 1);
    __m128i inverse = low;
    for (unsigned right = 2; right < 64; right *= 2)
        inverse = crc_times(crc_times(inverse, inverse), low);
    return (crc_modulus){crc_widen(polynomial), inverse};
}

/* Divides by y^64. */
FOLDING_INLINE __m128i crc_reduce(__m128i value, crc_modulus q) {
    const __m128i product = crc_times(crc_times(value, q.inverse), q.polynomial);
    const __m128i high = _mm_srli_si128(_mm_xor_si128(value, _mm_slli_epi64(product, 1)), 8);
    return _mm_xor_si128(high, _mm_move_epi64(_mm_srli_epi64(product, 63)));
}

FOLDING_INLINE __m128i crc_ordered(__m128i bytes, bool big) {
    if (!big)
        return bytes;
    const __m128i reflected = _mm_setr_epi8(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
    const __m128i nibble = _mm_set1_epi8(15);
    const __m128i low = _mm_and_si128(bytes, nibble);
    const __m128i high = _mm_and_si128(_mm_srli_epi16(bytes, 4), nibble);
    return _mm_or_si128(_mm_shuffle_epi8(_mm_slli_epi16(reflected, 4), low),
                        _mm_shuffle_epi8(reflected, high));
}

FOLDING_INLINE uint64_t crc_ordered_word(uint64_t bytes, bool big) {
    return (uint64_t)_mm_cvtsi128_si64(crc_ordered(crc_widen(bytes), big));
}

FOLDING_INLINE uint64_t crc_reflected(uint64_t value, bool big) {
    return big ? crc_ordered_word(__builtin_bswap64(value), true) : value;
}

FOLDING_INLINE __m128i crc_load(const uint8_t *data, bool big) {
    return crc_ordered(_mm_loadu_si128((const __m128i *)(const void *)data), big);
}

/* Moves `value` on by the distance that `by` stands for, where it meets `next`. */
FOLDING_INLINE __m128i crc_fold(__m128i value, __m128i by, __m128i next) {
    return _mm_xor_si128(_mm_xor_si128(crc_times(value, by), next),
                         _mm_clmulepi64_si128(value, by, 0x11));
}

FOLDING_INLINE __m128i crc_blocks(__m128i state, crc_modulus q, const uint8_t *data, size_t size,
                                  bool big) {
    const __m128i by_8 = crc_reduce(crc_widen(1), q), by_16 = crc_reduce(by_8, q);
    const __m128i near = _mm_unpacklo_epi64(by_16, by_8);
    __m128i a = _mm_xor_si128(state, crc_load(data, big));
    size_t at = 16;
    if (size >= 256) {
        const __m128i by_24 = crc_reduce(by_16, q), by_56 = crc_reduce(crc_times(by_24, by_24), q);
        const __m128i far = _mm_unpacklo_epi64(crc_reduce(by_56, q), by_56);
        __m128i b = crc_load(data + 16, big), c = crc_load(data + 32, big);
        __m128i d = crc_load(data + 48, big);
        for (at = 64; size - at >= 64; at += 64) {
            a = crc_fold(a, far, crc_load(data + at, big));
            b = crc_fold(b, far, crc_load(data + at + 16, big));
            c = crc_fold(c, far, crc_load(data + at + 32, big));
            d = crc_fold(d, far, crc_load(data + at + 48, big));
        }
        a = crc_fold(crc_fold(crc_fold(a, near, b), near, c), near, d);
    }
    for (; at < size; at += 16)
        a = crc_fold(a, near, crc_load(data + at, big));
    return crc_reduce(crc_reduce(a, q), q);
}

/* Takes 1 to 8 bytes. */
FOLDING_INLINE __m128i crc_word(__m128i state, crc_modulus q, const uint8_t *data, size_t size,
                                bool big) {
    uint64_t word = 0;
    if (size == sizeof word)
        memcpy(&word, data, sizeof word);
    else
        for (size_t i = 0; i < size; i++)
            word |= (uint64_t)data[i] << 8 * i;
    word = crc_ordered_word(word, big) ^ (uint64_t)_mm_cvtsi128_si64(state);
    return crc_reduce(_mm_unpacklo_epi64(crc_widen(word << (64 - 8 * size)),
                                         crc_widen(word >> 4 * size >> 4 * size)),
                      q);
}

FOLDING_INLINE void crc_in_order(bw_sum *sum, const uint8_t *data, size_t size, bool big) {
    const crc_modulus q = crc_modulus_of(crc_reflected(sum->algorithm->polynomial, big));
    __m128i state = crc_widen(crc_reflected(sum->state, big));
    size_t at = size < 32 ? 0 : size - size % 16;
    if (at > 0)
        state = crc_blocks(state, q, data, at, big);
    for (; at < size; at += 8)
        state = crc_word(state, q, data + at, size - at < 8 ? size - at : 8, big);
    sum->state = crc_reflected((uint64_t)_mm_cvtsi128_si64(state), big);
}

static FOLDING void crc_folded(bw_sum *sum, const uint8_t *data, size_t size) {
    if (sum->algorithm->big)
        crc_in_order(sum, data, size, true);
    else
        crc_in_order(sum, data, size, false);
}
#endif

bool bw_crc_by_folding(bw_sum *sum, const uint8_t *data, size_t size) {
#if BW_CRC_FOLDS
    if (__builtin_cpu_supports("pclmul") && __builtin_cpu_supports("ssse3")) {
        crc_folded(sum, data, size);
        return true;
    }
#endif
    (void)sum, (void)data, (void)size;
    return false;
}
