/* bytewright set: changes values and lists by path. */
#include "progress.h"
#include "saving.h"

#include <bytewright/path.h>

static const command_option options[] = {
    [BW_LIST_REMOVE] = {"remove", 0, "PATH", "remove these items from their lists"},
    [BW_LIST_COPY] = {"copy", 0, "PATH", "append a copy of each to its list; or ITEM=PLACE"},
    [BW_LIST_MOVE] = {"move", 0, "ITEM=PLACE", "move it to an index, to a list, or before an item"},
    SAVE_OPTIONS("FILE"),
    {0},
};

static bw_status make_edit(document *file, const invocation *call, size_t index, bw_edits *edits,
                           bw_error *error) {
    const char *option = call->argument_options[index], *order = call->arguments[index];
    const bw_type *type = file->format->root;
    for (bw_list_edit edit = BW_LIST_REMOVE; edit <= BW_LIST_MOVE; edit++)
        if (option == options[edit].name)
            return bw_path_edit_list(call->text, type, file->root, edit, order, edits, &file->arena,
                                     error);
    return bw_path_edit(call->text, type, file->root, order, edits, &file->arena, error);
}

static void summarise(FILE *stream, const bw_edits *edits) {
    const size_t counts[] = {edits->added, edits->removed, edits->moved};
    static const char *const verbs[] = {"added", "removed", "moved"};
    const char *separator = "";
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        if (counts[i] == 0)
            continue;
        fprintf(stream, "%s%zu %s %s", separator, counts[i], counts[i] == 1 ? "item" : "items",
                verbs[i]);
        separator = ", ";
    }
    if (edits->matched > 0)
        fprintf(stream, "%s%zu %s changed", separator, edits->changed,
                edits->changed == 1 ? "value" : "values");
    if (edits->matched > edits->changed)
        fprintf(stream, ", %zu unchanged", edits->matched - edits->changed);
    fputc('\n', stream);
}

static outcome edit(document *file, const invocation *call, size_t file_index) {
    progress_step("editing", file->name);
    bw_edits edits = {0};
    bw_error error;
    for (size_t i = 0; i < call->argument_count; i++)
        if (i != file_index && make_edit(file, call, i, &edits, &error) != BW_OK)
            return fail_in(file->name, &error);
    const outcome result = document_save(file, call, &edits);
    if (result == OUTCOME_OK)
        summarise(summary_stream(call->out), &edits);
    return result;
}

/* The first argument that no option gave, or their count. */
static size_t index_of_file(const invocation *call) {
    size_t index = 0;
    while (index < call->argument_count && call->argument_options[index])
        index++;
    return index;
}

static const char *edited_file(const invocation *call) {
    const size_t index = index_of_file(call);
    return index < call->argument_count ? call->arguments[index] : NULL;
}

static outcome run(const invocation *call) {
    const size_t file_index = index_of_file(call);
    if (file_index == call->argument_count)
        return fail_usage(call, "give the file to change");
    for (size_t i = 0; i < call->argument_count; i++) {
        const char *option = call->argument_options[i];
        if (i != file_index && (!option || option == options[BW_LIST_MOVE].name) &&
            !bw_is_assignment(call->arguments[i]))
            return fail_usage(call, "`%s` is not of the form %s", call->arguments[i],
                              option ? "ITEM=PLACE" : "PATH=VALUE");
    }
    document file;
    outcome result = document_load(&file, call, call->arguments[file_index]);
    if (result == OUTCOME_OK)
        result = edit(&file, call, file_index);
    document_close(&file);
    return result;
}

const command set_command = {
    .name = "set",
    .usage = "FILE PATH=VALUE... (-o OUT | --in-place)",
    .summary = "Change values and lists by path",
    .details = "Paths are those of `get`: 'items[id=7].price=90', 'items[price>50].price*=1.5'.\n"
               "`+=`, `-=`, `*=` and `/=` compute; on flags, `+=` sets and `-=` clears.\n"
               "A record or a list takes JSON, and 'items+={...}' appends. Assignments, --remove,\n"
               "--copy and --move apply in the order given. Matching nothing is an error.\n",
    .options = options,
    .min_arguments = 2,
    .max_arguments = COMMAND_ANY_COUNT,
    .ordered_options = BW_LIST_MOVE + 1,
    .edited_file = edited_file,
    .run = run,
};
