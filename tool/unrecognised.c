/* Explains a detection that found no format: how far each one got, and what to do next. */
#include "document.h"

static void describe(const bw_attempt *subject, const document *file) {
    const char *id = subject->format->id;
    const size_t end = file->input.size - subject->unread;
    if (subject->fit == BW_FIT_BROKEN)
        report_line("  %s: %s%s", id, read_failure_of(&subject->error).text,
                    advice_on(&subject->error));
    else if (subject->fit != BW_FIT_UNTRIED)
        report_line("  %s: reads %zu of %zu bytes%s", id, end, file->input.size,
                    subject->fit == BW_FIT_REJECTED ? ", but its -bw-detect rule is false" : "");
}

static void report_refusal(const bw_detection *result, const document *file) {
    const bw_attempt *wanted = result->attempts, *best = result->best;
    if (wanted->fit == BW_FIT_BROKEN) {
        fail_reading(file->name, &wanted->error);
    } else {
        report_line("%s: error: this does not look like a %s file (--force reads it as one anyway)",
                    file->name, wanted->format->id);
        describe(wanted, file);
    }
    if (best && best->fit == BW_FIT_GOOD) {
        report_line("%s: note: it fits the format %s", file->name, best->format->id);
    } else if (best) {
        report_line("%s: note: it looks like a damaged %s file", file->name, best->format->id);
        describe(best, file);
    }
}

static void report_ambiguity(const bw_detection *result, const document *file) {
    report_line("%s: error: several formats fit, with different meanings; choose one with --format",
                file->name);
    for (const bw_attempt *each = result->attempts; each < result->attempts + result->count; each++)
        if (each->fit == BW_FIT_GOOD)
            describe(each, file);
}

static void report_unknown(const bw_detection *result, const document *file) {
    if (file->input.size == 0) {
        report_line("%s: error: the file is empty, so no format fits", file->name);
        return;
    }
    const bool cut = result->best && result->best->error.status == BW_ERROR_TRUNCATED;
    report_line("%s: error: no known format fits%s; name one with --format or --schema", file->name,
                cut ? ", and the file seems to be cut short" : "");
    for (const bw_attempt *each = result->attempts; each < result->attempts + result->count; each++)
        describe(each, file);
}

static void suggest_whole_readings(const bw_detection *result, const document *file) {
    for (const bw_attempt *each = result->attempts; each < result->attempts + result->count; each++)
        if (each->fit == BW_FIT_GOOD && each->unread == 0)
            report_line("%s: note: if it is not cut short, `--format %s` reads it, with unlikely "
                        "values",
                        file->name, each->format->id);
}

outcome fail_unrecognised(const bw_detection *result, const document *file) {
    switch (result->verdict) {
    case BW_VERDICT_DAMAGED:
        report_line("%s: error: %s (read as %s)%s", file->name,
                    read_failure_of(&result->best->error).text, result->best->format->id,
                    advice_on(&result->best->error));
        suggest_whole_readings(result, file);
        break;
    case BW_VERDICT_REFUSED: report_refusal(result, file); break;
    case BW_VERDICT_AMBIGUOUS: report_ambiguity(result, file); break;
    default: report_unknown(result, file);
    }
    return OUTCOME_FAILED;
}
