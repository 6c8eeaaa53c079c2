/* Draws the status line from a timer, which may be a signal, so it uses only signal-safe calls. */
#include "progress.h"

#include "os.h"
#include <bytewright/show.h>

#include <stdatomic.h>

enum { TICKS_PER_SECOND = 4, LONGEST_NAME = 40, MEGABYTE = 1000 * 1000 };

static const char erase[] = "\r\033[K";

/* The timer reads `label` only while `active` is set. */
static char label[128];
static atomic_bool active, drawn;
static FILE *_Atomic followed;

static char *put_text(char *end, const char *text) {
    while (*text)
        *end++ = *text++;
    return end;
}

static char *put_amount(char *end, uint64_t amount, const char *unit) {
    return put_text(bw_format_unsigned(put_text(end, ", "), amount), unit);
}

static void tick(void) {
    static uint64_t ticks;
    if (++ticks < TICKS_PER_SECOND || !active)
        return;
    char line[2 * sizeof label];
    char *end = put_text(put_text(line, erase), label);
    FILE *stream = followed;
    uint64_t position = 0, size = 0;
    if (stream && os_measure(stream, &position, &size) && position > 0)
        end = position < size ? put_amount(end, position * 100 / size, "%")
                              : put_amount(end, position / MEGABYTE, " MB");
    end = put_amount(end, ticks / TICKS_PER_SECOND, " s");
    if (os_draw(line, (size_t)(end - line)))
        drawn = true;
}

static bool start_timer(void) {
    static bool tried, running;
    if (!tried)
        running = os_is_terminal(stderr) && os_start_ticks(TICKS_PER_SECOND, tick);
    tried = true;
    return running;
}

void progress_step(const char *verb, const char *name) {
    if (!start_timer())
        return;
    active = false;
    followed = NULL;
    /* A line that wraps could not be erased. */
    const bw_excerpt shown = bw_excerpt_of(bw_str_from(os_file_name(name)));
    snprintf(label, sizeof label, "%s %s", verb,
             strlen(shown.text) <= LONGEST_NAME ? shown.text : "the file");
    active = true;
}

void progress_follow(FILE *stream) {
    followed = stream;
}

void progress_stop(void) {
    active = false;
    if (drawn) {
        fputs(erase, stderr);
        fflush(stderr);
    }
    drawn = false;
}
