/* bytewright check: reads files in full, and reports what breaks their schema's rules. */
#include "document.h"
#include "progress.h"
#include "rules.h"

#include "print/show.h"

#include <bytewright/compare.h>

typedef struct findings {
    const document *file;
    bw_sink sink;
    bw_print_options options;
    size_t warnings;
} findings;

static void start_line(findings *found, const char *kind) {
    progress_stop();
    bw_show_text(&found->sink, bw_str_from(found->file->name));
    bw_sink_text(&found->sink, kind);
}

static void start_warning(findings *found, const char *path) {
    found->warnings++;
    start_line(found, ": warning: ");
    bw_sink_text(&found->sink, path);
}

static void finish_warning(findings *found, const char *path, const char *message) {
    bw_sink_text(&found->sink, *path ? ": " : "");
    bw_show_text(&found->sink, bw_str_from(message));
    bw_sink_char(&found->sink, '\n');
}

static void report_breach(void *user, const char *path, const bw_rule *rule, bw_value value) {
    findings *found = user;
    start_warning(found, path);
    if (value.data && value.shape->kind != BW_KIND_STRUCT) {
        bw_sink_text(&found->sink, " is ");
        bw_show_scalar(&found->sink, value, &found->options);
    }
    finish_warning(found, path, rule->message);
}

static void report_duplicate(void *user, const char *path, const char *message) {
    start_warning(user, path);
    finish_warning(user, path, message);
}

static void report_unreadable(void *user, const bw_error *error) {
    const findings *found = user;
    if (error->offset > 0)
        fail_reading(found->file->name, error);
    else
        fail_in(found->file->name, error);
}

static void print_summary(findings *found) {
    char count[48] = "ok";
    if (found->warnings > 0)
        snprintf(count, sizeof count, "%zu warning%s", found->warnings,
                 found->warnings == 1 ? "" : "s");
    start_line(found, ": ");
    bw_sink_text(&found->sink, count);
    bw_sink_text(&found->sink, " (");
    bw_sink_text(&found->sink, found->file->format->id);
    bw_sink_text(&found->sink, ")\n");
}

static outcome check_document(document *file, const invocation *call) {
    findings found = {
        .file = file, .sink.stream = stdout, .options.decoder = bw_text_decoder(call->text)};
    rule_audit audit = {.arena = &file->arena,
                        .views = true,
                        .on_breach = report_breach,
                        .on_error = report_unreadable,
                        .user = &found};
    progress_step("checking", file->name);
    audit_rules(&audit, file->format->root, file->root);

    outcome result = audit.errors > 0 ? OUTCOME_FAILED : OUTCOME_OK;
    bw_error error;
    if (bw_find_duplicate_keys(call->text, file->format->root, (bw_tree){file->root, &file->arena},
                               report_duplicate, &found, &error) != BW_OK)
        result = fail_in(file->name, &error);
    if (result == OUTCOME_OK)
        print_summary(&found);
    if (outcome_of_printing(bw_sink_close(&found.sink, NULL)) != OUTCOME_OK ||
        (found.warnings > 0 && option_value(call, "strict")))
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
    .details = "What cannot be read is an error, and the exit status is 1. A broken -bw-warn rule\n"
               "or a repeated -bw-key is a warning.\n",
    .options = (const command_option[]){{"strict", 0, NULL, "exit with 1 on a warning too"}, {0}},
    .min_arguments = 1,
    .max_arguments = COMMAND_ANY_COUNT,
    .run = run,
};
