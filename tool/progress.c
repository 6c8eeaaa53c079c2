/* Draws the status line from a timer's signal, so the drawing uses only signal-safe calls. */
#include "progress.h"

#include "print/number.h"
#include "print/show.h"

#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <termios.h>
#include <unistd.h>

enum { TICKS_PER_SECOND = 4, LONGEST_NAME = 40, MEGABYTE = 1000 * 1000 };

static const char erase[] = "\r\033[K";

/* The handler reads `label` only while `active` is set. */
static char label[128];
static volatile sig_atomic_t active, drawn, ticks, followed = -1;

static void put(const char *text, size_t size) {
    if (write(STDERR_FILENO, text, size) < 0)
        active = false;
}

/* A pager that reads our output puts the terminal in raw mode, and a background job does not own
 * it. */
static bool terminal_is_ours(void) {
    struct termios mode;
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return tcgetattr(STDERR_FILENO, &mode) == 0 && (mode.c_lflag & ICANON) &&
           (foreground <= 0 || foreground == getpgrp());
}

static char *put_amount(char *end, uint64_t amount, const char *unit) {
    return stpcpy(bw_format_unsigned(stpcpy(end, ", "), amount), unit);
}

static void draw(void) {
    char line[sizeof label + 4 * (size_t)BW_NUMBER_SIZE];
    char *end = stpcpy(stpcpy(line, erase), label);
    const off_t position = lseek(followed, 0, SEEK_CUR);
    struct stat file;
    if (position > 0 && fstat(followed, &file) == 0)
        end = position < file.st_size
                  ? put_amount(end, (uint64_t)(position * 100 / file.st_size), "%")
                  : put_amount(end, (uint64_t)position / MEGABYTE, " MB");
    end = put_amount(end, (uint64_t)ticks / TICKS_PER_SECOND, " s");
    put(line, (size_t)(end - line));
    drawn = true;
}

static void tick(int signal_number) {
    (void)signal_number;
    const int saved = errno;
    if (++ticks >= TICKS_PER_SECOND && active && terminal_is_ours())
        draw();
    errno = saved;
}

static bool start_timer(void) {
    static bool tried, running;
    if (!tried) {
        const struct sigaction action = {.sa_handler = tick, .sa_flags = SA_RESTART};
        const struct timeval period = {.tv_usec = 1000 * 1000 / TICKS_PER_SECOND};
        tried = true;
        running = isatty(STDERR_FILENO) && sigaction(SIGALRM, &action, NULL) == 0 &&
                  setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL) == 0;
    }
    return running;
}

void progress_step(const char *verb, const char *name) {
    if (!start_timer())
        return;
    active = false;
    followed = -1;
    /* A line that wraps could not be erased. */
    const char *file = strrchr(name, '/');
    const bw_excerpt shown = bw_excerpt_of(bw_str_from(file ? file + 1 : name));
    snprintf(label, sizeof label, "%s %s", verb,
             strlen(shown.text) <= LONGEST_NAME ? shown.text : "the file");
    active = true;
}

void progress_follow(int descriptor) {
    followed = descriptor;
}

void progress_stop(void) {
    active = false;
    if (drawn)
        put(erase, sizeof erase - 1);
    drawn = false;
}
