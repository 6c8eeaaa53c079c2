/* The process, its terminal, and the programs and libraries that it starts, on POSIX systems. */
#include "os.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

extern char **environ;

void os_start(int *count, char ***words) { /* NOLINT(readability-non-const-parameter) */
    (void)count, (void)words;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

char *os_variable(const char *name) {
    const char *value = getenv(name);
    errno = 0;
    return value ? strdup(value) : NULL;
}

int os_stream_failure(FILE *stream) {
    (void)stream;
    return errno ? errno : EIO;
}

bool os_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool os_shows_colour(FILE *stream) {
    const char *terminal = getenv("TERM");
    return os_is_terminal(stream) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void os_keep_window_open(void) {
}

static void (*volatile ticker)(void);

static void on_alarm(int signal_number) {
    (void)signal_number;
    const int saved = errno;
    ticker();
    errno = saved;
}

bool os_start_ticks(unsigned per_second, void (*tick)(void)) {
    const struct sigaction action = {.sa_handler = on_alarm, .sa_flags = SA_RESTART};
    const struct timeval period = {.tv_usec = (suseconds_t)(1000 * 1000 / per_second)};
    ticker = tick;
    return sigaction(SIGALRM, &action, NULL) == 0 &&
           setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL) == 0;
}

/* A pager puts the terminal in raw mode. */
bool os_draw(const char *text, size_t size) {
    struct termios mode;
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return tcgetattr(STDERR_FILENO, &mode) == 0 && (mode.c_lflag & ICANON) &&
           (foreground <= 0 || foreground == getpgrp()) && write(STDERR_FILENO, text, size) > 0;
}

void *os_code_memory(size_t size) {
    void *place =
        mmap(NULL, size, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return place == MAP_FAILED ? NULL : place;
}

int os_spawn(const char *const *words, intptr_t *child) {
    posix_spawn_file_actions_t actions;
    pid_t id = 0;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause)
        return cause;
    cause = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (!cause)
        cause = posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    if (!cause)
        cause = posix_spawnp(&id, words[0], &actions, NULL, (char **)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    *child = id;
    return cause;
}

bool os_wait(intptr_t child) {
    int status = 0;
    return waitpid((pid_t)child, &status, 0) > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

size_t os_processors(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (size_t)count : 1;
}

const char *os_platform(void) {
    struct utsname system = {0};
    static char text[sizeof system];
    uname(&system);
    snprintf(text, sizeof text, "%s %s", system.sysname, system.machine);
    return text;
}

const void *os_load(const char *library, const char *symbol, const char **reason) {
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    const void *address = handle ? dlsym(handle, symbol) : NULL;
    const char *text = address ? NULL : dlerror();
    *reason = address ? NULL : text ? text : symbol;
    return address;
}
