/* Formats every one of the 2^32 floats, and checks that libc's strtof and our own parser both read
 * the same bits back. `make check-floats` runs it. */
#include "print/number.h"
#include "text/scalar/parse_number.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool reads_back(uint32_t bits, char *text) {
    char *end = bw_format_float(text, &bits, sizeof bits);
    *end = '\0';
    uint32_t read = ~bits;
    if (bw_parse_float((bw_str){text, (size_t)(end - text)}, &read, sizeof read) != BW_PARSED ||
        read != bits)
        return false;
    if ((bits & INT32_MAX) > 0x7f800000)
        return true; /* strtof has no portable form for a NaN's bits */
    const float value = strtof(text, NULL);
    memcpy(&read, &value, sizeof read);
    return read == bits;
}

int main(void) {
    char text[BW_NUMBER_SIZE + 1];
    uint64_t wrong = 0;
    for (uint64_t bits = 0; bits <= UINT32_MAX; bits++)
        if (!reads_back((uint32_t)bits, text) && wrong++ < 20)
            printf("0x%08" PRIx64 " is written as %s, which reads back differently\n", bits, text);
    printf("%" PRIu64 " of 4294967296 patterns read back differently\n", wrong);
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
