/* bytewright export: writes a file as JSON or YAML, or one of its tables as CSV. */
#include "document.h"
#include "text_kind.h"

#include <bytewright/csv.h>

static bw_status write_text(document *file, const invocation *call, text_kind kind, FILE *stream,
                            bw_error *error) {
    if (kind != TEXT_CSV)
        return bw_export_file(call->text, file->format, file->root,
                              bw_bytes_from(file->input.data, file->input.size),
                              kind == TEXT_YAML ? BW_YAML : BW_JSON, stream, &file->arena, error);
    /* Excel needs the mark to see UTF-8; a program that reads a pipe is better off without. */
    const bool bom =
        option_value(call, "bom") || (call->out->path && !option_value(call, "no-bom"));
    const bw_csv_options sheet = {.table = option_value(call, "table"),
                                  .columns = option_value(call, "columns"),
                                  .decimal_comma = option_value(call, "decimal-comma") != NULL,
                                  .bom = bom};
    return bw_csv_export(call->text, file->format->root, file->root, &sheet, stream, &file->arena,
                         error);
}

static outcome export_file(document *file, const invocation *call, text_kind kind) {
    if (output_begin(call->out) != OUTCOME_OK)
        return OUTCOME_FAILED;
    bw_error error;
    const bw_status status = write_text(file, call, kind, call->out->stream, &error);
    if (status == BW_OK || status == BW_ERROR_IO)
        return outcome_of_printing(status);
    return fail_in(file->name, &error);
}

static outcome run(const invocation *call) {
    static const char *const sheet_options[] = {"table", "columns", "decimal-comma",
                                                "bom",   "no-bom",  NULL};
    const char *path = call->arguments[0], *target = option_value(call, "output");
    text_kind kind;
    if (text_kind_chosen(call, "to", target, &kind) != OUTCOME_OK)
        return OUTCOME_USAGE;
    if (kind == TEXT_UNKNOWN)
        return fail_usage(call, "give --to json, yaml or csv");
    if ((kind != TEXT_CSV && refuse_sheet_options(call, sheet_options) != OUTCOME_OK) ||
        refuse_same_file(call, path) != OUTCOME_OK)
        return OUTCOME_USAGE;
    document file;
    outcome result = document_load(&file, call, path);
    if (result == OUTCOME_OK && kind == TEXT_CSV)
        result = document_describe(&file);
    if (result == OUTCOME_OK)
        result = export_file(&file, call, kind);
    document_close(&file);
    return result;
}

static const command_option options[] = {
    {"to", 0, "KIND", "json, yaml or csv; the default is the extension of OUT"},
    {"output", 'o', "OUT", "write to OUT instead of standard output"},
    {"table", 0, "NAME", "CSV: the list to write, or LIST[CONDITION]; the default is the main one"},
    {"columns", 0, "A,B", "CSV: only these columns, and the keys"},
    {"decimal-comma", 0, NULL, "CSV: write 0,5 and part cells with semicolons"},
    {"bom", 0, NULL, "CSV: start with the mark that makes Excel read UTF-8; a file has it anyway"},
    {"no-bom", 0, NULL, "CSV: leave that mark out of a file"},
    {0},
};

const command export_command = {
    .name = "export",
    .usage = "FILE --to json|yaml|csv [-o OUT]",
    .summary = "Write a file as JSON, YAML or a sheet",
    .details = "JSON and YAML hold the whole file, and import to the same bytes. CSV holds one\n"
               "table, a record a row; its last column, _row, says which record that is.\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run,
};
