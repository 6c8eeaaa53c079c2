/* Reads files and standard input, whole or as streams. */
#include "files.h"
#include "progress.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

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
                cause == EFBIG ? "it is past the limit of 4 GiB" : strerror(cause));
}

outcome input_open(const char *path, FILE **stream) {
    progress_step("reading", input_name(path));
    *stream = is_standard_stream(path) ? stdin : fopen(path, "rb");
    if (!*stream)
        return fail_input(path, errno);
    struct stat file;
    if (fstat(fileno(*stream), &file) == 0 && S_ISDIR(file.st_mode)) {
        input_close(*stream);
        *stream = NULL;
        return fail_input(path, EISDIR);
    }
    progress_follow(fileno(*stream));
    if (isatty(fileno(*stream)))
        progress_stop();
    return OUTCOME_OK;
}

void input_close(FILE *stream) {
    progress_follow(-1);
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

static void report_lost_mapping(int signal_number) {
    static const char message[] = "bytewright: error: an input was cut short while it was in use\n";
    (void)signal_number;
    output_abandon();
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(OUTCOME_FAILED);
}

/* Mapping a large file saves a copy and most page faults. */
static int read_whole(FILE *stream, input_bytes *input) {
    struct stat file;
    if (fstat(fileno(stream), &file) != 0)
        return errno;
    if (!S_ISREG(file.st_mode) || file.st_size < SMALLEST_MAPPED || ftello(stream) != 0)
        return read_to_end(stream, input);
    if (file.st_size > BW_MAX_INPUT)
        return EFBIG;
    const void *data = mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, fileno(stream), 0);
    if (data == MAP_FAILED)
        return read_to_end(stream, input);
    sigaction(SIGBUS, &(struct sigaction){.sa_handler = report_lost_mapping}, NULL);
    *input = (input_bytes){data, (size_t)file.st_size, true};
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

void input_release(input_bytes *input) {
    if (input->mapped)
        munmap((void *)input->data, input->size);
    else
        free((void *)input->data);
    *input = (input_bytes){0};
}
