/* Prints a sample file of a shipped format. */
#include "sample.h"

#include <stdio.h>
#include <stdlib.h>

static bool parse_number(const char *text, uint64_t *number) {
    char *end;
    *number = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && *end == '\0';
}

int main(int argc, char **argv) {
    uint64_t count, seed = 1;
    if (argc < 3 || argc > 4 || !parse_number(argv[2], &count) ||
        (argc == 4 && !parse_number(argv[3], &seed))) {
        fputs("usage: make-sample FORMAT COUNT [SEED] > FILE\n", stderr);
        return 2;
    }
    bw_arena arena = {0};
    bw_error error;
    bw_bytes file;
    bw_status status = sample_make(argv[1], (size_t)count, seed, &file, &arena, &error);
    if (status == BW_OK &&
        (fwrite(file.data, 1, file.size, stdout) != file.size || fflush(stdout) != 0))
        status = bw_error_set(&error, BW_ERROR_IO, "cannot write the file");
    if (status != BW_OK)
        fprintf(stderr, "make-sample: %s%s%s\n", error.path, *error.path ? ": " : "",
                error.message);
    bw_arena_free(&arena);
    return status != BW_OK;
}
