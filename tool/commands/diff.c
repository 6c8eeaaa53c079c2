/* bytewright diff: compares two files by key and field. */
#include "document.h"
#include "progress.h"

#include <string.h>

static outcome report(const document *file, bw_status status, const bw_error *error) {
    if (status == BW_OK)
        return OUTCOME_OK;
    return status == BW_ERROR_IO ? OUTCOME_FAILED : fail_in(file->name, error);
}

static outcome list_values(document *file, const invocation *call) {
    bw_error error;
    const bw_status status =
        bw_list_values(call->text, file->format->root, document_tree(file), stdout, &error);
    return report(file, status, &error);
}

static outcome compare(document *before, document *after, const invocation *call) {
    const input_bytes left = before->input, right = after->input;
    if (left.size == right.size &&
        (left.size == 0 || memcmp(left.data, right.data, left.size) == 0))
        return OUTCOME_OK;
    size_t differences = 0;
    bw_error error;
    const bw_status status = bw_diff(call->text, before->format->root, document_tree(before),
                                     document_tree(after), stdout, &differences, &error);
    if (status == BW_OK && differences == 0)
        note("the files hold the same data, laid out differently");
    return status == BW_OK && differences > 0 ? OUTCOME_FAILED : report(after, status, &error);
}

static outcome run(const invocation *call) {
    const bool textconv = option_value(call, "textconv") != NULL;
    if (call->argument_count != (textconv ? 1 : 2))
        return fail_usage(call, "give two files, or one with --textconv");
    document files[2];
    outcome result = documents_load(files, call, call->arguments, call->argument_count);
    progress_stop();
    if (result == OUTCOME_OK)
        result = textconv ? list_values(&files[0], call) : compare(&files[0], &files[1], call);
    for (size_t i = 0; i < call->argument_count; i++)
        document_close(&files[i]);
    return result;
}

static const command_option options[] = {
    {"textconv", 0, NULL, "list one file's values, a line each, for git to compare"},
    {0},
};

const command diff_command = {
    .name = "diff",
    .usage = "A B | --textconv FILE",
    .summary = "Compare two files by key and field",
    .details = "Prints a line for each changed value and each added or removed record, and exits\n"
               "with 1 if there is any.\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = 2,
    .run = run,
};
