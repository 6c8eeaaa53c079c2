/* Ranks candidates by edit distance, with a swap of two letters as one edit and case as none. */
#include "support/suggest.h"

#include <string.h>

enum { LONGEST = 64, MOST_EDITS = 3 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static int folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
    size_t rows[3][LONGEST + 1] = {{0}};
    for (size_t j = 0; j <= b_size; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_size; j++) {
            const size_t replaced = above[j - 1] + (folded(a[i - 1]) != folded(b[j - 1]));
            row[j] = least(replaced, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a_size % 3][b_size];
}

void suggest_offer(suggestion *nearest, const char *candidate) {
    const size_t given_size = strlen(nearest->given);
    const size_t size = strlen(candidate);
    const size_t allowed = least((given_size + 1) / 3, MOST_EDITS);
    if (given_size > LONGEST || size > LONGEST || size > given_size + allowed ||
        given_size > size + allowed || strcmp(candidate, nearest->given) == 0)
        return;
    const size_t distance = edit_distance(nearest->given, given_size, candidate, size);
    if (distance <= allowed && (!nearest->best || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

void suggest_offer_all(suggestion *nearest, const char *const *candidates) {
    for (; *candidates; candidates++)
        suggest_offer(nearest, *candidates);
}

const char *suggest_text(pool *memory, const suggestion *nearest) {
    return nearest->best ? pool_format(memory, "; did you mean `%s`?", nearest->best) : "";
}
