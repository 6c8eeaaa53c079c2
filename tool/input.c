/* Reads files and standard input, whole or as streams. */
#include "files.h"
#include "progress.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_READ = 64 << 10, SMALLEST_MAPPED = 1 << 20 };

bool is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdin") == 0 ||
           strcmp(path, "/dev/stdout") == 0;
}

const char *input_name(const char *path) {
    return is_standard_stream(path) ? "standard input" : path;
}

static outcome fail_input(const char *path, int cause) {
    return fail("cannot read %s: %s", input_name(path),
                cause == EFBIG ? "it is past the limit of 4 GiB" : os_describe(cause));
}

outcome input_open(const char *path, FILE **stream) {
    progress_step("reading", input_name(path));
    *stream = stdin;
    const int cause = is_standard_stream(path) ? 0 : os_open(path, stream);
    if (cause)
        return fail_input(path, cause);
    progress_follow(*stream);
    if (os_is_terminal(*stream))
        progress_stop();
    return OUTCOME_OK;
}

void input_close(FILE *stream) {
    progress_follow(NULL);
    if (stream && stream != stdin)
        fclose(stream);
}

/* These return 0 or an errno value. */

static int read_to_end(FILE *stream, input_bytes *input) {
    uint8_t *data = NULL;
    for (size_t room = FIRST_READ; !feof(stream); room += room / 2) {
        data = room > input->size ? realloc(data, room) : NULL;
        if (!data)
            return ENOMEM;
        input->data = data;
        input->size += fread(data + input->size, 1, room - input->size, stream);
        if (ferror(stream))
            return errno;
        if (input->size > BW_MAX_INPUT)
            return EFBIG;
    }
    return 0;
}

/* Mapping a large file saves a copy and most page faults. */
static int read_whole(FILE *stream, input_bytes *input) {
    static const char lost[] = "bytewright: error: an input was cut short while it was in use\n";
    uint64_t position = 0, size = 0;
    if (!os_measure(stream, &position, &size) || size < SMALLEST_MAPPED || position != 0)
        return read_to_end(stream, input);
    if (size > BW_MAX_INPUT)
        return EFBIG;
    const void *data = os_map(stream, (size_t)size, lost);
    if (!data)
        return read_to_end(stream, input);
    *input = (input_bytes){data, (size_t)size, true};
    return 0;
}

outcome input_read(const char *path, input_bytes *input) {
    *input = (input_bytes){0};
    FILE *stream = NULL;
    if (input_open(path, &stream) != OUTCOME_OK)
        return OUTCOME_FAILED;
    const int cause = read_whole(stream, input);
    input_close(stream);
    if (cause == 0)
        return OUTCOME_OK;
    input_release(input);
    return fail_input(path, cause);
}

void input_peek(const char *path, input_bytes *input) {
    *input = (input_bytes){0};
    FILE *stream = NULL;
    if (os_examine(path).kind != OS_FILE || os_open(path, &stream) != 0)
        return;
    if (read_whole(stream, input) != 0)
        input_release(input);
    fclose(stream);
}

void input_release(input_bytes *input) {
    if (input->mapped)
        os_unmap(input->data, input->size);
    else
        free((void *)input->data);
    *input = (input_bytes){0};
}
