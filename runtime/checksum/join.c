/* Joins the sums of bytes that lie in different objects. Every algorithm is linear: the state after
 * some bytes is that after as many zeros, plus the state that those bytes give from zero. */
#include <bytewright/internal/summing.h>

bool bw_sum_join(bw_context *c, bw_sum *sum, bw_partial next) {
    static const uint8_t zeros[512] = {0};
    const bw_checksum *algorithm = sum->algorithm;
    if (sum->size % algorithm->word != 0 && next.size > 0)
        return bw_fail(c, BW_ERROR_EXPRESSION,
                       "the checksum is of words, and one of its operands starts within a word");
    for (uint64_t left = next.size, size; left > 0; left -= size) {
        size = left < sizeof zeros ? left : sizeof zeros;
        bw_sum_add(sum, zeros, (size_t)size);
    }
    if (algorithm->add == bw_add_fletcher) {
        const unsigned half = algorithm->bits / 2U;
        const uint64_t low = (UINT64_C(1) << half) - 1, modulus = algorithm->polynomial;
        sum->state = ((sum->state >> half) + (next.state >> half)) % modulus << half |
                     ((sum->state & low) + (next.state & low)) % modulus;
    } else if (algorithm->add == bw_add_words || algorithm->add == bw_add_internet) {
        sum->state += next.state;
        bw_sum_add(sum, zeros, 0); /* which folds a carry */
    } else {
        sum->state ^= next.state;
    }
    return true;
}
