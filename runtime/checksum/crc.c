/* Picks the way to compute a CRC that repays its setup. */
#include "crc.h"

enum { FEWEST_TO_FOLD = 4, FEWEST_FOR_TABLES = 32 };

static inline bool add_quickly(bw_sum *sum, const uint8_t *data, size_t size) {
#if BW_CRC_FOLDS
    if (size >= FEWEST_TO_FOLD && bw_crc_by_folding(sum, data, size))
        return true;
#endif
    if (!BW_CRC_TABLES || size < FEWEST_FOR_TABLES)
        return false;
    bw_crc_by_tables(sum, data, size);
    return true;
}

/* A macro, so that a program which is optimised for size links the loop of one order only. */
#define ADD_CRC(NAME, big)                                                                         \
    void NAME(bw_sum *sum, const uint8_t *data, size_t size) {                                     \
        if (add_quickly(sum, data, size))                                                          \
            return;                                                                                \
        uint64_t state = sum->state;                                                               \
        for (size_t i = 0; i < size; i++)                                                          \
            state = bw_crc_byte(state, sum->algorithm->polynomial, big, data[i]);                  \
        sum->state = state;                                                                        \
    }

ADD_CRC(bw_add_crc_lsb, false)
ADD_CRC(bw_add_crc_msb, true)
