/* bytewright merge: combines two sets of changes to one file. */
#include "progress.h"
#include "save.h"

enum { BASE, OURS, THEIRS, FILE_COUNT };

/* Git passes an empty base when both branches added the file. */
static bool is_empty_file(const char *path) {
    const os_facts facts = os_examine(path);
    return !is_standard_stream(path) && facts.kind == OS_FILE && facts.size == 0;
}

static outcome combine(document *files, const invocation *call) {
    document *ours = &files[OURS];
    bw_merged merged;
    bw_error error;
    progress_stop();
    if (bw_merge(call->text, ours->format->root, document_tree(&files[BASE]), document_tree(ours),
                 document_tree(&files[THEIRS]), stderr, &merged, &error) != BW_OK)
        return fail_in(ours->name, &error);
    if (merged.conflicts > 0)
        return fail("%zu %s; nothing was written", merged.conflicts,
                    merged.conflicts == 1 ? "conflict" : "conflicts");
    ours->root = merged.root;
    ours->name = "the merged file";
    return document_save(ours, call, NULL);
}

static outcome run(const invocation *call) {
    if (!option_value(call, "output"))
        return fail_usage(call, "give -o OUT");
    document files[FILE_COUNT] = {{0}};
    const size_t first = is_empty_file(call->arguments[BASE]) ? OURS : BASE;
    outcome result =
        documents_load(files + first, call, call->arguments + first, FILE_COUNT - first);
    if (result == OUTCOME_OK)
        result = combine(files, call);
    for (size_t i = first; i < FILE_COUNT; i++)
        document_close(&files[i]);
    return result;
}

static const command_option options[] = {
    {"output", 'o', "OUT", "write the result to OUT, which may be OURS"},
    {0},
};

const command merge_command = {
    .name = "merge",
    .usage = "BASE OURS THEIRS -o OUT",
    .summary = "Combine two sets of changes to a file, by key and field",
    .details = "If there are conflicts, it lists each with its three values, writes nothing and\n"
               "exits with 1.\n",
    .options = options,
    .min_arguments = FILE_COUNT,
    .max_arguments = FILE_COUNT,
    .run = run,
};
