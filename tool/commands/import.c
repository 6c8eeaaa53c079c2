/* bytewright import: builds a file from JSON or YAML, or updates one from sheets. */
#include "progress.h"
#include "saving.h"
#include "text_kind.h"

#include <bytewright/csv.h>

#include <stdlib.h>
#include <string.h>

static const bw_format *find_format(void *call, const char *id) {
    const bw_format *format = NULL;
    return format_find(call, id, &format) == OUTCOME_OK ? format : NULL;
}

/* For text with no telling name. YAML's parser also reads JSON that starts in another way. */
static bw_syntax syntax_shown(FILE *stream) {
    const int first = getc(stream);
    ungetc(first, stream);
    return first == '{' ? BW_JSON : BW_YAML;
}

static outcome import_whole(document *file, const invocation *call, text_kind kind) {
    const char *path = call->arguments[0];
    bw_import_options options = {.syntax = kind == TEXT_JSON ? BW_JSON : BW_YAML,
                                 .format = file->format,
                                 .find = find_format,
                                 .user = (void *)call};
    FILE *stream;
    if (input_open(path, &stream) != OUTCOME_OK)
        return OUTCOME_FAILED;
    if (kind == TEXT_UNKNOWN)
        options.syntax = syntax_shown(stream);
    saving save;
    save_start(&save, file, call);
    options.save = &save.options;
    bw_imported imported;
    bw_text_error error;
    const bw_status status =
        bw_import(call->text, stream, &options, &imported, &file->arena, &error);
    input_close(stream);
    save.format = imported.format;
    const char *advice = status == BW_ABSENT ? "; give --format or --schema" : "";
    return save_finish(&save, call, imported.bytes,
                       status == BW_OK ? OUTCOME_OK
                                       : fail_in_text(input_name(path), &error, advice));
}

static void print_summary(const invocation *call, const bw_csv_summary *summary) {
    FILE *stream = summary_stream(call->out);
    fprintf(stream, "%s: %zu updated, %zu added, %zu removed", summary->table, summary->updated,
            summary->added, summary->removed);
    if (summary->removed_inside > 0)
        fprintf(stream, " (with %zu inside)", summary->removed_inside);
    if (summary->moved > 0)
        fprintf(stream, ", %zu moved", summary->moved);
    if (summary->skipped > 0)
        fprintf(stream, ", %zu skipped", summary->skipped);
    fprintf(stream, ", %zu unchanged%s\n", summary->unchanged,
            summary->resorted ? "; the order of rows is ignored: to reorder, change `_index`" : "");
}

static outcome apply_sheets(document *base, const invocation *call, const bw_csv_options *options,
                            bw_csv_sheet *sheets) {
    const size_t count = call->argument_count;
    progress_step("importing", input_name(call->arguments[0]));
    bw_text_error error;
    if (bw_csv_import_all(call->text, base->format, base->root, sheets, count, options,
                          &base->arena, &error) == BW_OK)
        return OUTCOME_OK;
    size_t at = count - 1;
    while (at > 0 && !sheets[at].at_fault)
        at--;
    return fail_in_text(input_name(call->arguments[at]), &error, "");
}

static outcome import_sheets(document *base, const invocation *call,
                             const bw_csv_options *options) {
    const size_t count = call->argument_count;
    input_bytes *inputs = calloc(count, sizeof *inputs);
    bw_csv_sheet *sheets = calloc(count, sizeof *sheets);
    if (!inputs || !sheets) {
        free(inputs);
        free(sheets);
        return fail("out of memory");
    }
    outcome result = OUTCOME_OK;
    for (size_t i = 0; result == OUTCOME_OK && i < count; i++) {
        result = input_read(call->arguments[i], &inputs[i]);
        sheets[i].bytes = bw_bytes_from(inputs[i].data, inputs[i].size);
        for (size_t j = 0; result == OUTCOME_OK && j < i; j++) {
            if (inputs[j].size == inputs[i].size && inputs[i].size > 0 &&
                memcmp(inputs[j].data, inputs[i].data, inputs[i].size) == 0)
                result = fail_usage(call, "%s is the same sheet as %s",
                                    input_name(call->arguments[i]), input_name(call->arguments[j]));
        }
    }
    if (result == OUTCOME_OK)
        result = apply_sheets(base, call, options, sheets);
    for (size_t i = 0; i < count; i++)
        input_release(&inputs[i]);
    if (count == 1) /* what the writer refuses came from the sheet */
        base->name = input_name(call->arguments[0]);
    if (result == OUTCOME_OK)
        result = document_save(base, call, NULL);
    for (size_t i = 0; result == OUTCOME_OK && i < count; i++)
        print_summary(call, &sheets[i].summary);
    free(inputs);
    free(sheets);
    return result;
}

static outcome read_sheet_options(const invocation *call, bw_csv_options *options) {
    const char *prefer = option_value(call, "prefer");
    *options = (bw_csv_options){.table = option_value(call, "table"),
                                .decimal_comma = option_value(call, "decimal-comma") != NULL,
                                .prune = option_value(call, "prune") != NULL,
                                .encoding = option_value(call, "sheet-encoding")};
    if (options->table && call->argument_count > 1)
        return fail_usage(call, "--table is for one sheet; each of several goes by its headings");
    if (prefer && strcmp(prefer, "file") != 0 && strcmp(prefer, "sheet") != 0)
        return fail_usage(call, "--prefer takes file or sheet, not `%s`", prefer);
    if (prefer)
        options->prefer = strcmp(prefer, "file") == 0 ? BW_PREFER_FILE : BW_PREFER_SHEET;
    return OUTCOME_OK;
}

static outcome run_sheets(const invocation *call) {
    const char *base_path = option_value(call, "base");
    if (!base_path)
        return fail_usage(call, "a sheet holds only one table; give the file it updates as --base");
    size_t streams = is_standard_stream(base_path);
    for (size_t i = 0; i < call->argument_count; i++)
        streams += is_standard_stream(call->arguments[i]);
    if (streams > 1)
        return fail_usage(call,
                          "a sheet and the base, or two sheets, cannot both be standard input");
    bw_csv_options options;
    if (read_sheet_options(call, &options) != OUTCOME_OK)
        return OUTCOME_USAGE;
    document base;
    outcome result = document_load(&base, call, base_path);
    if (result == OUTCOME_OK)
        result = document_describe(&base);
    if (result == OUTCOME_OK)
        result = import_sheets(&base, call, &options);
    document_close(&base);
    return result;
}

static outcome run_whole(const invocation *call, text_kind kind) {
    static const char *const sheet_options[] = {
        "base", "table", "prune", "decimal-comma", "prefer", "sheet-encoding", NULL};
    const bw_format *format = NULL;
    outcome result = refuse_sheet_options(call, sheet_options);
    if (result == OUTCOME_OK)
        result = format_chosen(call, &format);
    if (result != OUTCOME_OK)
        return result;
    document file;
    document_start(&file, call, input_name(call->arguments[0]), format);
    result = import_whole(&file, call, kind);
    document_close(&file);
    return result;
}

static outcome run(const invocation *call) {
    for (size_t i = 0; i < call->argument_count; i++) {
        const char *path = call->arguments[i];
        text_kind kind;
        if (text_kind_chosen(call, "from", path, &kind) != OUTCOME_OK ||
            refuse_same_file(call, path) != OUTCOME_OK)
            return OUTCOME_USAGE;
        if (kind == TEXT_CSV || (kind == TEXT_UNKNOWN && option_value(call, "base")))
            continue;
        if (call->argument_count > 1)
            return fail_usage(call, "only sheets can be imported together, and %s is not one",
                              path);
        return run_whole(call, kind);
    }
    return run_sheets(call);
}

static const char *base_file(const invocation *call) {
    return option_value(call, "base");
}

static const command_option options[] = {
    SAVE_OPTIONS("the base file"),
    {"from", 0, "KIND", "json, yaml or csv; the default is the extension of TEXT"},
    {"base", 0, "FILE", "CSV: the file that the sheet updates"},
    {"table", 0, "NAME", "CSV: the list to update; the default is the one the headings fit"},
    {"prune", 0, NULL, "CSV: delete the records that the sheet lacks"},
    {"prefer", 0, "SIDE", "CSV: let `file` or `sheet` win if a record changed since export"},
    {"sheet-encoding", 0, "NAME", "CSV: the sheet's charset, if it is not UTF-8"},
    {"decimal-comma", 0, NULL, "CSV: read 1,250 as a decimal"},
    {0},
};

const command import_command = {
    .name = "import",
    .usage = "TEXT -o OUT | SHEET... --base FILE (-o OUT | --in-place)",
    .summary = "Build a file from JSON or YAML, or update one from sheets",
    .details =
        "An export names its format. A row of a sheet stands for the record that it was\n"
        "exported from, or for that of its key; records and columns that it lacks are kept.\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = COMMAND_ANY_COUNT,
    .edited_file = base_file,
    .run = run,
};
