/* Loads and stores at any alignment. None checks bounds: the caller has done that for the run. */
#ifndef BYTEWRIGHT_ENDIAN_H
#define BYTEWRIGHT_ENDIAN_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* For a function that constant arguments leave little of, even where size matters most. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define BW_FOLDED static inline __attribute__((always_inline))
#else
#define BW_FOLDED static inline
#endif

/* Whether the host's integers are known to be in that order. If neither, bytes are shifted. */
#if defined(__BYTE_ORDER__)
#define BW_HOST_LE (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
#define BW_HOST_BE (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
#else
#define BW_HOST_LE 0
#define BW_HOST_BE 0
#endif

static inline uint8_t bw_load_u1(const uint8_t *p) {
    return *p;
}

static inline void bw_store_u1(uint8_t *p, uint8_t value) {
    *p = value;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parts of names. */

/* A number of twice the width of HALF, whose low half lies at LOW and high half at HIGH. */
#define BW_UNSIGNED(NAME, T, NATIVE, HALF, HALF_T, LOW, HIGH)                                      \
    static inline T bw_load_##NAME(const uint8_t *p) {                                             \
        T value;                                                                                   \
        if (NATIVE)                                                                                \
            memcpy(&value, p, sizeof value);                                                       \
        else                                                                                       \
            value = (T)(bw_load_##HALF(p + LOW) | (T)bw_load_##HALF(p + HIGH) << 4 * sizeof(T));   \
        return value;                                                                              \
    }                                                                                              \
    static inline void bw_store_##NAME(uint8_t *p, T value) {                                      \
        if (NATIVE) {                                                                              \
            memcpy(p, &value, sizeof value);                                                       \
        } else {                                                                                   \
            bw_store_##HALF(p + LOW, (HALF_T)value);                                               \
            bw_store_##HALF(p + HIGH, (HALF_T)(value >> 4 * sizeof(T)));                           \
        }                                                                                          \
    }

#define BW_SIGNED(NAME, T, BITS, BITS_T)                                                           \
    static inline T bw_load_##NAME(const uint8_t *p) {                                             \
        const BITS_T bits = bw_load_##BITS(p);                                                     \
        T value;                                                                                   \
        memcpy(&value, &bits, sizeof value);                                                       \
        return value;                                                                              \
    }                                                                                              \
    static inline void bw_store_##NAME(uint8_t *p, T value) {                                      \
        bw_store_##BITS(p, (BITS_T)value);                                                         \
    }

/* Floats go by address: passing one by value may quiet a signalling NaN. */
#define BW_FLOAT(NAME, T, BITS, BITS_T)                                                            \
    static inline void bw_load_##NAME(T *value, const uint8_t *p) {                                \
        const BITS_T bits = bw_load_##BITS(p);                                                     \
        memcpy(value, &bits, sizeof bits);                                                         \
    }                                                                                              \
    static inline void bw_store_##NAME(uint8_t *p, const T *value) {                               \
        BITS_T bits;                                                                               \
        memcpy(&bits, value, sizeof bits);                                                         \
        bw_store_##BITS(p, bits);                                                                  \
    }

/* NOLINTEND(bugprone-macro-parentheses) */

BW_UNSIGNED(u2le, uint16_t, BW_HOST_LE, u1, uint8_t, 0, 1)
BW_UNSIGNED(u2be, uint16_t, BW_HOST_BE, u1, uint8_t, 1, 0)
BW_UNSIGNED(u4le, uint32_t, BW_HOST_LE, u2le, uint16_t, 0, 2)
BW_UNSIGNED(u4be, uint32_t, BW_HOST_BE, u2be, uint16_t, 2, 0)
BW_UNSIGNED(u8le, uint64_t, BW_HOST_LE, u4le, uint32_t, 0, 4)
BW_UNSIGNED(u8be, uint64_t, BW_HOST_BE, u4be, uint32_t, 4, 0)
BW_SIGNED(s1, int8_t, u1, uint8_t)
BW_SIGNED(s2le, int16_t, u2le, uint16_t)
BW_SIGNED(s2be, int16_t, u2be, uint16_t)
BW_SIGNED(s4le, int32_t, u4le, uint32_t)
BW_SIGNED(s4be, int32_t, u4be, uint32_t)
BW_SIGNED(s8le, int64_t, u8le, uint64_t)
BW_SIGNED(s8be, int64_t, u8be, uint64_t)
BW_FLOAT(f4le, float, u4le, uint32_t)
BW_FLOAT(f4be, float, u4be, uint32_t)
BW_FLOAT(f8le, double, u8le, uint64_t)
BW_FLOAT(f8be, double, u8be, uint64_t)

/* The part of a bit field that lies in one byte. */
typedef struct bw_bit_part {
    unsigned width, in_byte, in_value; /* the last two are shifts */
} bw_bit_part;

static inline bw_bit_part bw_bit_part_at(unsigned first, unsigned done, unsigned width,
                                         bool little) {
    const unsigned used = (first + done) % 8;
    const unsigned part = width - done < 8 - used ? width - done : 8 - used;
    const bw_bit_part result = {part, little ? used : 8 - used - part,
                                little ? done : width - done - part};
    return result;
}

/* A field of `width` bits that starts `first` bits after `p`. */
static inline uint64_t bw_load_bits(const uint8_t *p, unsigned first, unsigned width, bool little) {
    uint64_t value = 0;
#if defined(__GNUC__) && defined(__OPTIMIZE__)
    /* Compilers do not unroll the loop below, even for two bytes at a place that they know. */
    const unsigned end = first % 8 + width;
    if (__builtin_constant_p(end) && end > 8 && end <= 16) {
        value = little ? (unsigned)bw_load_u2le(p + first / 8) >> first % 8
                       : (unsigned)bw_load_u2be(p + first / 8) >> (16 - end);
        return value & ((1U << width) - 1);
    }
#endif
    for (unsigned done = 0; done < width;) {
        const bw_bit_part part = bw_bit_part_at(first, done, width, little);
        const unsigned byte = p[(first + done) / 8];
        value |= (uint64_t)(byte >> part.in_byte & ((1U << part.width) - 1)) << part.in_value;
        done += part.width;
    }
    return value;
}

/* Leaves the other bits of the bytes that it touches as they are. */
static inline void bw_store_bits(uint8_t *p, unsigned first, unsigned width, bool little,
                                 uint64_t value) {
    for (unsigned done = 0; done < width;) {
        const bw_bit_part part = bw_bit_part_at(first, done, width, little);
        const unsigned mask = ((1U << part.width) - 1) << part.in_byte;
        const unsigned bits = (unsigned)(value >> part.in_value & 0xff) << part.in_byte;
        uint8_t *byte = &p[(first + done) / 8];
        *byte = (uint8_t)((*byte & ~mask) | (bits & mask));
        done += part.width;
    }
}

/* The same two, for a field that lies within the byte at `p`, `shift` bits up. */
BW_FOLDED uint8_t bw_load_bits_of(const uint8_t *p, unsigned shift, unsigned width) {
    return (uint8_t)((unsigned)*p >> shift & ((1U << width) - 1));
}

/* Its bits have to be zeros. */
BW_FOLDED void bw_store_bits_of(uint8_t *p, unsigned shift, unsigned width, uint64_t value) {
    *p |= (uint8_t)((value & ((1U << width) - 1)) << shift);
}

#endif
