/* Notes and errors on standard error, made safe for a terminal. */
#include "command.h"
#include "os.h"
#include "progress.h"

#include <bytewright/show.h>

#include <stdarg.h>

enum { LONGEST_MESSAGE = 8192 };

static void print_line(const char *prefix, const char *format, va_list arguments) {
    char message[LONGEST_MESSAGE];
    vsnprintf(message, sizeof message, format, arguments);
    progress_stop();
    if (os_is_terminal(stdout)) /* Windows has no buffering by lines */
        fflush(stdout);
    bw_sink sink = {.stream = stderr};
    bw_sink_text(&sink, prefix);
    bw_show_text(&sink, bw_str_from(message));
    bw_sink_char(&sink, '\n');
    if (bw_sink_close(&sink, NULL) == BW_ERROR_MEMORY)
        fputs("bytewright: error: out of memory\n", stderr);
}

#define PRINT_LINE(prefix, format)                                                                 \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        print_line(prefix, format, arguments);                                                     \
        va_end(arguments);                                                                         \
    } while (0)

void report_line(const char *format, ...) {
    PRINT_LINE("", format);
}

void note(const char *format, ...) {
    PRINT_LINE("bytewright: ", format);
}

outcome fail(const char *format, ...) {
    PRINT_LINE("bytewright: error: ", format);
    return OUTCOME_FAILED;
}

outcome fail_usage(const invocation *call, const char *format, ...) {
    PRINT_LINE("bytewright: error: ", format);
    if (call->command)
        report_line("usage: bytewright %s %s (--help has more)", call->command->name,
                    call->command->usage);
    else
        report_line("usage: bytewright COMMAND ... (--help lists the commands)");
    return OUTCOME_USAGE;
}

const char *advice_on(const bw_error *error) {
    return error->status == BW_ERROR_LIMIT && strstr(error->message, "more memory")
               ? "; --max-memory raises it"
               : "";
}

static bool failed_in_data;

bool has_failed_in_data(void) {
    return failed_in_data;
}

outcome fail_in(const char *name, const bw_error *error) {
    failed_in_data = true;
    report_line("%s: error: %s%s%s%s", name, error->path, *error->path ? ": " : "", error->message,
                advice_on(error));
    return OUTCOME_FAILED;
}

outcome fail_in_text(const char *name, const bw_text_error *error, const char *advice) {
    failed_in_data = true;
    char place[48] = "";
    if (error->line > 0)
        snprintf(place, sizeof place, error->column > 0 ? ":%zu:%zu" : ":%zu", error->line,
                 error->column);
    const bw_error *cause = &error->cause;
    report_line("%s%s: error: %s%s%s%s", name, place, cause->path, *cause->path ? ": " : "",
                cause->message, *advice ? advice : advice_on(cause));
    return OUTCOME_FAILED;
}

read_failure read_failure_of(const bw_error *error) {
    read_failure failure;
    snprintf(failure.text, sizeof failure.text, "%s%sat offset %zu (0x%zX): %s", error->path,
             *error->path ? " " : "", (size_t)error->offset, (size_t)error->offset, error->message);
    return failure;
}

outcome fail_reading(const char *name, const bw_error *error) {
    report_line("%s: error: %s%s", name, read_failure_of(error).text, advice_on(error));
    return OUTCOME_FAILED;
}
