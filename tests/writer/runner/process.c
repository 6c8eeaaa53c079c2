/* A case fails by ending its process, so each gets one of its own. */
#include "case.h"

#include "support/buffer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *current_path = "";
static size_t current_line;

void case_at(const char *path, size_t line) {
    current_path = path;
    current_line = line;
}

void case_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fprintf(stderr, "    %s:%zu: ", current_path, current_line);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    _exit(EXIT_FAILURE);
}

void out_of_memory(pool *memory) {
    (void)memory;
    case_fail("out of memory");
}

const char *read_text(pool *memory, const char *path) {
    buffer text = {.memory = memory};
    FILE *stream = fopen(path, "rb");
    if (!stream)
        case_fail("cannot read %s", path);
    for (char line[256]; fgets(line, sizeof line, stream);)
        buffer_add(&text, line);
    fclose(stream);
    return buffer_text(&text);
}

bool passes_apart(void (*job)(void *), void *argument, unsigned seconds) {
    (void)fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        (void)setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
        job(argument);
        (void)fflush(NULL);
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        case_fail("cannot start a process");
    if (WIFSIGNALED(status))
        (void)fprintf(stderr, "    %s\n", strsignal(WTERMSIG(status)));
    return status == 0;
}
