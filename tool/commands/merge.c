/* bytewright merge: combines two sets of changes to one file. */
#include "progress.h"
#include "saving.h"

enum { BASE, OURS, THEIRS, FILE_COUNT };

/* Git passes an empty base when both branches added the file. */
static bool is_empty_file(const char *path) {
    const os_facts facts = os_examine(path);
    return !is_standard_stream(path) && facts.kind == OS_FILE && facts.size == 0;
}

static const char *our_file(const invocation *call) {
    return call->arguments[OURS];
}

/* Git takes whatever a driver leaves in OURS for the work tree, and its exit status for whether
 * that is finished. Were the clean part left out, settling the conflicts would lose it. */
static outcome save_clean_part(document *ours, const invocation *call, size_t conflicts) {
    const char *noun = conflicts == 1 ? "conflict" : "conflicts";
    if (!call->out->dry_run && !is_output(call->out, our_file(call)))
        return fail("%zu %s; nothing was written. --ours or --theirs settles for one side",
                    conflicts, noun);
    if (document_save(ours, call, NULL) != OUTCOME_OK)
        return fail("%zu %s, and none of their changes were written; merge again with --ours or "
                    "--theirs",
                    conflicts, noun);
    return fail("%zu %s; the result has our values there, and all other changes of both sides",
                conflicts, noun);
}

static outcome combine(document *files, const invocation *call, bw_favour favour) {
    document *ours = &files[OURS];
    bw_merged merged;
    bw_error error;
    progress_stop();
    for (document *side = ours; side <= &files[THEIRS]; side++)
        if (bw_leave_to_writer(ours->format, document_tree(&files[BASE]), document_tree(side),
                               &error) != BW_OK)
            return fail_in(side->name, &error);
    if (bw_merge_favouring(call->text, ours->format->root, document_tree(&files[BASE]),
                           document_tree(ours), document_tree(&files[THEIRS]), favour, stderr,
                           &merged, &error) != BW_OK)
        return fail_in(ours->name, &error);
    if (merged.settled > 0)
        note("note: %zu %s settled for %s", merged.settled,
             merged.settled == 1 ? "conflict" : "conflicts",
             favour == BW_FAVOUR_OURS ? "ours" : "theirs");
    ours->root = merged.clean;
    ours->combined = merged.settled > 0;
    ours->name = "the merged file";
    return merged.conflicts > 0 ? save_clean_part(ours, call, merged.conflicts)
                                : document_save(ours, call, NULL);
}

static outcome run(const invocation *call) {
    bw_favour favour;
    if (favour_chosen(call, "ours", "theirs", &favour) != OUTCOME_OK)
        return OUTCOME_USAGE;
    document files[FILE_COUNT] = {{0}};
    const size_t first = is_empty_file(call->arguments[BASE]) ? OURS : BASE;
    outcome result =
        documents_load(files + first, call, call->arguments + first, FILE_COUNT - first);
    if (result == OUTCOME_OK)
        result = combine(files, call, favour);
    for (size_t i = first; i < FILE_COUNT; i++)
        document_close(&files[i]);
    return result;
}

static const command_option options[] = {
    SAVE_OPTIONS("OURS"),
    {"ours", 0, NULL, "settle each conflict for our side"},
    {"theirs", 0, NULL, "settle each conflict for their side"},
    {0},
};

const command merge_command = {
    .name = "merge",
    .usage = "BASE OURS THEIRS (-o OUT | --in-place)",
    .summary = "Combine two sets of changes to a file, by key and field",
    .details =
        "If there are conflicts, it lists each with its three values and exits with 1. It then\n"
        "writes only to OURS, as git expects: all that merges, and our side of the rest.\n",
    .options = options,
    .min_arguments = FILE_COUNT,
    .max_arguments = FILE_COUNT,
    .edited_file = our_file,
    .run = run,
};
