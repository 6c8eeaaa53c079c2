/* bytewright import: builds a file from JSON or YAML, or updates one from a sheet. */
#include "progress.h"
#include "save.h"
#include "text_kind.h"

#include <bytewright/csv.h>

static outcome fail_at(const char *path, const bw_text_error *error, const char *advice) {
    char place[48] = "";
    if (error->line > 0)
        snprintf(place, sizeof place, error->column > 0 ? ":%zu:%zu" : ":%zu", error->line,
                 error->column);
    const bw_error *cause = &error->cause;
    report_line("%s%s: error: %s%s%s%s", input_name(path), place, cause->path,
                *cause->path ? ": " : "", cause->message, *advice ? advice : advice_on(cause));
    return OUTCOME_FAILED;
}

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
    const char *advice = status == BW_ABSENT ? "; give --format or --schema" : "";
    return save_finish(&save, call, imported.bytes,
                       status == BW_OK ? OUTCOME_OK : fail_at(path, &error, advice));
}

static outcome import_sheet(document *base, const invocation *call) {
    const char *path = call->arguments[0];
    const bw_csv_options options = {.table = option_value(call, "table"),
                                    .decimal_comma = option_value(call, "decimal-comma") != NULL,
                                    .prune = option_value(call, "prune") != NULL};
    input_bytes sheet;
    if (input_read(path, &sheet) != OUTCOME_OK)
        return OUTCOME_FAILED;
    progress_step("importing", input_name(path));
    bw_csv_summary summary;
    bw_text_error error;
    const bw_status status =
        bw_csv_import(call->text, base->format, base->root, bw_bytes_from(sheet.data, sheet.size),
                      &options, &summary, &base->arena, &error);
    input_release(&sheet);
    if (status != BW_OK)
        return fail_at(path, &error, "");
    base->name = input_name(path); /* what the writer refuses came from the sheet */
    const outcome result = document_save(base, call, NULL);
    if (result == OUTCOME_OK)
        fprintf(summary_stream(call->out),
                "%s: %zu updated, %zu added, %zu removed, %zu unchanged\n", summary.table,
                summary.updated, summary.added, summary.removed, summary.unchanged);
    return result;
}

static outcome run_sheet(const invocation *call) {
    const char *base_path = option_value(call, "base");
    if (!base_path)
        return fail_usage(call, "a sheet holds only one table; give the file it updates as --base");
    if (is_standard_stream(base_path) && is_standard_stream(call->arguments[0]))
        return fail_usage(call, "the sheet and the base cannot both be standard input");
    document base;
    outcome result = document_load(&base, call, base_path);
    if (result == OUTCOME_OK)
        result = import_sheet(&base, call);
    document_close(&base);
    return result;
}

static outcome run_whole(const invocation *call, text_kind kind) {
    static const char *const sheet_options[] = {"base", "table", "prune", "decimal-comma", NULL};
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
    const char *path = call->arguments[0];
    if (!option_value(call, "output"))
        return fail_usage(call, "give -o OUT");
    text_kind kind;
    if (text_kind_chosen(call, "from", path, &kind) != OUTCOME_OK ||
        refuse_same_file(call, path) != OUTCOME_OK)
        return OUTCOME_USAGE;
    if (kind == TEXT_CSV || (kind == TEXT_UNKNOWN && option_value(call, "base")))
        return run_sheet(call);
    return run_whole(call, kind);
}

static const command_option options[] = {
    {"output", 'o', "OUT", "write the file to OUT"},
    {"from", 0, "KIND", "json, yaml or csv; the default is the extension of TEXT"},
    {"base", 0, "FILE", "CSV: the file that the sheet updates"},
    {"table", 0, "NAME", "CSV: the list to update; the default is the one the headings fit"},
    {"prune", 0, NULL, "CSV: delete the records that the sheet lacks"},
    {"decimal-comma", 0, NULL, "CSV: read 1,250 as a decimal"},
    {0},
};

const command import_command = {
    .name = "import",
    .usage = "TEXT -o OUT [--base FILE]",
    .summary = "Build a file from JSON or YAML, or update one from a sheet",
    .details = "An export names its format. A sheet's rows are matched to the base's records by\n"
               "key; records and columns that it lacks are kept.\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run,
};
