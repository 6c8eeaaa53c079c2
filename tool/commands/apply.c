/* bytewright apply: stacks patches on a file. */
#include "progress.h"
#include "saving.h"
#include "text_kind.h"

#include <bytewright/patches.h>

#include <stdlib.h>

static outcome fail_patch(const document *file, const bw_apply_options *options,
                          const bw_applied *applied, const bw_text_error *error) {
    if (applied->culprit == BW_NONE)
        return fail_in(file->name, &error->cause);
    return fail_in_text(options->patches[applied->culprit].name, error,
                        error->cause.status == BW_ERROR_UNWRITABLE ? "; --lossy drops such values"
                                                                   : "");
}

static void summarise(const invocation *call, const bw_applied *applied) {
    const size_t settled = applied->merged.settled;
    FILE *stream = summary_stream(call->out);
    fprintf(stream, "%zu %s made", applied->made, applied->made == 1 ? "change" : "changes");
    if (applied->unneeded > 0)
        fprintf(stream, ", %zu already there", applied->unneeded);
    if (settled > 0)
        fprintf(stream, ", %zu %s settled", settled, settled == 1 ? "conflict" : "conflicts");
    if (applied->dropped > 0)
        fprintf(stream, ", %zu %s dropped", applied->dropped,
                applied->dropped == 1 ? "value" : "values");
    fputc('\n', stream);
}

static outcome patch(document *file, const invocation *call, bw_apply_options options) {
    bw_applied applied;
    bw_text_error error;
    options.name = file->name;
    progress_stop();
    bw_arena_reset(&file->arena);
    if (bw_apply(call->text, file->format, bw_bytes_from(file->input.data, file->input.size),
                 &options, &applied, &file->arena, &error) != BW_OK)
        return fail_patch(file, &options, &applied, &error);
    if (file->tied && applied.foreign)
        return fail(
            "%s fits several formats, and a patch is not for %s; say which it is with --format",
            file->name, file->format->id);
    const size_t conflicts = applied.merged.conflicts;
    if (conflicts > 0)
        return fail("%zu %s; nothing was written. --skip leaves out the changes that conflict%s",
                    conflicts, conflicts == 1 ? "conflict" : "conflicts",
                    options.favour ? "" : ", and --override lets the later patch win");
    file->root = applied.merged.root;
    file->combined = options.count > 1 || applied.merged.settled > 0;
    const outcome result = document_save(file, call, &applied.edits);
    if (result == OUTCOME_OK)
        summarise(call, &applied);
    return result;
}

static outcome run(const invocation *call) {
    bw_apply_options options = {.count = call->argument_count - 1,
                                .conflicts = stderr,
                                .lossy = option_value(call, "lossy") != NULL};
    if (favour_chosen(call, "skip", "override", &options.favour) != OUTCOME_OK)
        return OUTCOME_USAGE;
    bw_patch *patches = calloc(options.count, sizeof *patches);
    input_bytes *texts = calloc(options.count, sizeof *texts);
    document file = {0};
    outcome result = patches && texts ? OUTCOME_OK : fail("out of memory");
    for (size_t i = 0; patches && texts && i < options.count && result == OUTCOME_OK; i++) {
        const char *path = call->arguments[i + 1];
        result = refuse_same_file(call, path);
        if (result == OUTCOME_OK)
            result = input_read(path, &texts[i]);
        patches[i] = (bw_patch){input_name(path), {(const char *)texts[i].data, texts[i].size}};
    }
    options.patches = patches;
    if (result == OUTCOME_OK)
        result = document_load(&file, call, call->arguments[0]);
    if (result == OUTCOME_OK)
        result = patch(&file, call, options);
    document_close(&file);
    for (size_t i = 0; texts && i < options.count; i++)
        input_release(&texts[i]);
    free(texts);
    free(patches);
    return result;
}

static const command_option options[] = {
    SAVE_OPTIONS("FILE"),
    {"skip", 0, NULL, "leave out the changes that conflict"},
    {"override", 0, NULL, "let the later patch win a conflict"},
    {"lossy", 0, NULL, "drop the values that this variant has no place for"},
    {0},
};

const command apply_command = {
    .name = "apply",
    .usage = "FILE PATCH... (-o OUT | --in-place)",
    .summary = "Apply any number of patches to a file",
    .details =
        "`diff A B --patch` writes a patch. If patches conflict with each other or with the\n"
        "file, it lists the conflicts, writes nothing and exits with 1.\n",
    .options = options,
    .min_arguments = 2,
    .max_arguments = COMMAND_ANY_COUNT,
    .edited_file = first_argument,
    .run = run,
};
