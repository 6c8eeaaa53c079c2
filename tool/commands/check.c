/* bytewright check: reads files in full, and reports what breaks their schema's rules. */
#include "document.h"
#include "progress.h"
#include "warnings.h"

#include <bytewright/show.h>

enum { KINDS_OF_VIEW = 64 };

typedef struct findings {
    warnings lines; /* first, as warn_of_breach takes it */
    struct {
        const bw_field *view;
        size_t count;
    } unreadable[KINDS_OF_VIEW];
} findings;

static void report_error(void *user, const bw_error *error) {
    const warnings *found = user;
    if (error->offset > 0)
        fail_reading(found->name, error);
    else
        fail_in(found->name, error);
}

static void print_warning(warnings *found, const char *lead, const char *text) {
    warnings_start_line(found);
    bw_sink_text(&found->sink, lead);
    bw_show_text(&found->sink, bw_str_from(text));
    bw_sink_char(&found->sink, '\n');
}

/* An instance that does not apply fails in thousands of records, so only its first is shown. */
static void warn_of_unreadable(void *user, const bw_field *view, const bw_error *error) {
    findings *found = user;
    size_t kind = 0;
    while (kind < KINDS_OF_VIEW && found->unreadable[kind].view &&
           found->unreadable[kind].view != view)
        kind++;
    found->lines.count++;
    if (kind < KINDS_OF_VIEW) {
        found->unreadable[kind].view = view;
        if (found->unreadable[kind].count++ > 0)
            return;
    }
    print_warning(&found->lines, "warning: an instance is damaged or does not apply: ",
                  read_failure_of(error).text);
}

static void count_unreadable(findings *found) {
    for (size_t kind = 0; kind < KINDS_OF_VIEW; kind++) {
        char text[160];
        if (found->unreadable[kind].count < 2)
            continue;
        snprintf(text, sizeof text, "`%.80s` cannot be read in %zu places",
                 found->unreadable[kind].view->id, found->unreadable[kind].count);
        print_warning(&found->lines, "note: ", text);
    }
}

static void print_summary(warnings *found, const bw_format *format) {
    char count[48] = "ok";
    if (found->count > 0)
        snprintf(count, sizeof count, "%zu warning%s", found->count, found->count == 1 ? "" : "s");
    warnings_start_line(found);
    bw_sink_text(&found->sink, count);
    bw_sink_text(&found->sink, " (");
    bw_sink_text(&found->sink, format->id);
    bw_sink_text(&found->sink, ")\n");
}

static outcome check_document(document *file, const invocation *call) {
    findings all = {.lines = {.name = file->name,
                              .sink.stream = stdout,
                              .strict = true,
                              .options.decoder = bw_text_decoder(call->text)}};
    warnings *found = &all.lines;
    bw_audit audit = {.views = true,
                      .on_breach = warn_of_breach,
                      .on_error = report_error,
                      .on_unreadable = warn_of_unreadable,
                      .user = &all};
    progress_step("checking", file->name);
    bw_audit_rules(&audit, file->format->root, document_tree(file));
    bw_audit_keys(&audit, file->format->root, document_tree(file));
    count_unreadable(&all);

    advise_repair(found);
    outcome result = audit.errors + found->wrong > 0 ? OUTCOME_FAILED : OUTCOME_OK;
    if (result == OUTCOME_OK)
        print_summary(found, file->format);
    if (outcome_of_printing(bw_sink_close(&found->sink, NULL)) != OUTCOME_OK ||
        (found->count > 0 && option_value(call, "strict")))
        result = OUTCOME_FAILED;
    return flush_standard_output(result);
}

static outcome run(const invocation *call) {
    const bw_format *format = NULL;
    outcome result = format_chosen(call, &format);
    if (result != OUTCOME_OK)
        return result;
    for (size_t i = 0; i < call->argument_count; i++) {
        document file;
        if (document_load_as(&file, call, call->arguments[i], format) != OUTCOME_OK ||
            check_document(&file, call) != OUTCOME_OK)
            result = OUTCOME_FAILED;
        document_close(&file);
    }
    return result;
}

const command check_command = {
    .name = "check",
    .usage = "FILE...",
    .summary = "Read files in full and report what breaks the schema's rules",
    .details =
        "A field that cannot be read, a file that is cut or a wrong checksum is an error, and\n"
        "the exit status is 1. Any other instance that cannot be read, a broken -bw-warn rule\n"
        "or a repeated -bw-key or -bw-unique value is a warning.\n",
    .options = (const command_option[]){{"strict", 0, NULL, "exit with 1 on a warning too"}, {0}},
    .min_arguments = 1,
    .max_arguments = COMMAND_ANY_COUNT,
    .minds_checksums = true,
    .run = run,
};
