/* Explains a detection that found no format: how far each one got, and what to do next. */
#include "detect.h"

static void describe(const attempt *subject, const document *file) {
    const char *id = subject->format->id;
    const size_t end = file->input.size - subject->unread;
    if (subject->fit == FIT_BROKEN)
        report_line("  %s: %s", id, read_failure_of(&subject->error).text);
    else if (subject->fit != FIT_UNTRIED)
        report_line("  %s: reads %zu of %zu bytes%s", id, end, file->input.size,
                    subject->fit == FIT_REJECTED ? ", but its -bw-detect rule is false" : "");
}

static void report_refusal(const detection *result, const document *file) {
    const attempt *wanted = result->wanted, *best = result->best;
    if (wanted->fit == FIT_BROKEN) {
        fail_reading(file->name, &wanted->error);
    } else {
        report_line("%s: error: this does not look like a %s file (--force reads it as one anyway)",
                    file->name, wanted->format->id);
        describe(wanted, file);
    }
    if (best && best->fit == FIT_GOOD) {
        report_line("%s: note: it fits the format %s", file->name, best->format->id);
    } else if (best) {
        report_line("%s: note: it looks like a damaged %s file", file->name, best->format->id);
        describe(best, file);
    }
}

static void report_ambiguity(const detection *result, const document *file) {
    report_line("%s: error: several formats fit, with different meanings; choose one with --format",
                file->name);
    for (const attempt *each = result->attempts; each->format; each++)
        if (each->fit == FIT_GOOD)
            describe(each, file);
}

static void report_unknown(const detection *result, const document *file) {
    if (file->input.size == 0) {
        report_line("%s: error: the file is empty, so no format fits", file->name);
        return;
    }
    report_line("%s: error: no known format fits; name one with --format or --schema", file->name);
    for (const attempt *each = result->attempts; each->format; each++)
        describe(each, file);
}

outcome detection_report(const detection *result, const document *file) {
    switch (result->verdict) {
    case VERDICT_DAMAGED:
        report_line("%s: error: %s (read as %s)", file->name,
                    read_failure_of(&result->best->error).text, result->best->format->id);
        break;
    case VERDICT_REFUSED: report_refusal(result, file); break;
    case VERDICT_AMBIGUOUS: report_ambiguity(result, file); break;
    default: report_unknown(result, file);
    }
    return OUTCOME_FAILED;
}
