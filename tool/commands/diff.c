/* bytewright diff: compares two files by key and field. */
#include "document.h"
#include "progress.h"
#include "text_kind.h"

#include <bytewright/patches.h>
#include <bytewright/show.h>

#include <string.h>

static outcome report(const document *file, bw_status status, const bw_error *error) {
    if (status == BW_OK)
        return OUTCOME_OK;
    return status == BW_ERROR_IO ? OUTCOME_FAILED : fail_in(file->name, error);
}

/* Without offsets, so that bytes which only moved are not all changed lines. */
static outcome list_bytes(input_bytes input) {
    enum { ROW = 16 };
    bw_sink sink = {.stream = stdout};
    bw_sink_text(&sink, input.size > 0 ? "# not read by any format; its bytes follow\n" : "");
    for (size_t at = 0; at < input.size && sink.status == BW_OK; at += ROW) {
        bw_show_bytes(&sink,
                      (bw_bytes){input.data + at, input.size - at < ROW ? input.size - at : ROW});
        bw_sink_char(&sink, '\n');
    }
    return outcome_of_printing(bw_sink_close(&sink, NULL));
}

/* Git gives up on a whole log if this fails, so a file that is not understood is listed as bytes.
 */
static outcome list_values(const invocation *call) {
    document file;
    bw_error error;
    outcome result = document_try(&file, call, call->arguments[0]);
    const bool is_read =
        result == OUTCOME_OK && file.root && document_describe(&file) == OUTCOME_OK;
    progress_stop();
    const bw_status status = is_read ? bw_list_values(call->text, file.format->root,
                                                      document_tree(&file), stdout, &error)
                                     : BW_ABSENT;
    if (result == OUTCOME_OK && status != BW_OK)
        result = status == BW_ERROR_IO || status == BW_ERROR_MEMORY ? report(&file, status, &error)
                                                                    : list_bytes(file.input);
    document_close(&file);
    return result;
}

static outcome write_patch(document *before, document *after, const invocation *call) {
    size_t changes = 0;
    bw_error error;
    outcome result = report(
        after,
        bw_leave_to_writer(before->format, document_tree(before), document_tree(after), &error),
        &error);
    if (result == OUTCOME_OK)
        result = output_begin(call->out);
    if (result == OUTCOME_OK)
        result = report(after,
                        bw_patch_write(call->text, before->format, document_tree(before),
                                       document_tree(after), call->out->stream, &changes, &error),
                        &error);
    result = output_close(call->out, result);
    if (result == OUTCOME_OK && changes == 0)
        note("note: the files hold the same data, so the patch is empty");
    return result;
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
    const bool as_patch = option_value(call, "patch") != NULL;
    if (as_patch ? textconv : option_value(call, "output") != NULL)
        return fail_usage(call, "-o goes with --patch, and --textconv with neither");
    if (textconv)
        return list_values(call);
    if (refuse_same_file(call, call->arguments[0]) != OUTCOME_OK ||
        refuse_same_file(call, call->arguments[1]) != OUTCOME_OK)
        return OUTCOME_USAGE;
    document files[2];
    outcome result = documents_load(files, call, call->arguments, call->argument_count);
    progress_stop();
    if (result == OUTCOME_OK)
        result = as_patch ? write_patch(&files[0], &files[1], call)
                          : compare(&files[0], &files[1], call);
    for (size_t i = 0; i < call->argument_count; i++)
        document_close(&files[i]);
    return result;
}

static const command_option options[] = {
    {"patch", 0, NULL, "write the changes as a patch, for `apply`"},
    {"output", 'o', "OUT", "write the patch to OUT"},
    {"textconv", 0, NULL, "list one file's values, a line each, for git to compare"},
    {0},
};

const command diff_command = {
    .name = "diff",
    .usage = "A B [--patch [-o OUT]] | --textconv FILE",
    .summary = "Compare two files by key and field",
    .details = "Prints a line for each changed value and each added or removed record, and exits\n"
               "with 1 if there is any. With --patch it exits with 0.\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = 2,
    .file_follows = "--textconv",
    .run = run,
};
