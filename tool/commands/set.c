/* bytewright set: changes values by path. */
#include "progress.h"
#include "save.h"

#include <bytewright/path.h>

static outcome edit(document *file, const invocation *call) {
    progress_step("editing", file->name);
    bw_edits edited = {0};
    bw_error error;
    for (size_t i = 1; i < call->argument_count; i++)
        if (bw_path_edit(call->text, file->format->root, file->root, call->arguments[i], &edited,
                         &file->arena, &error) != BW_OK)
            return fail_in(file->name, &error);
    const outcome result = document_save(file, call, &edited);
    if (result != OUTCOME_OK)
        return result;
    FILE *stream = summary_stream(call->out);
    fprintf(stream, "%zu %s changed", edited.changed, edited.changed == 1 ? "value" : "values");
    if (edited.matched > edited.changed)
        fprintf(stream, ", %zu unchanged", edited.matched - edited.changed);
    fputc('\n', stream);
    return OUTCOME_OK;
}

static outcome run(const invocation *call) {
    const char *path = call->arguments[0], *target = option_value(call, "output");
    const bool in_place = option_value(call, "in-place") != NULL;
    if (in_place == (target != NULL))
        return fail_usage(call, "give either -o OUT or --in-place");
    if (in_place && is_standard_stream(path))
        return fail_usage(call, "standard input cannot be changed in place; give -o OUT");
    for (size_t i = 1; i < call->argument_count; i++) {
        if (!bw_is_assignment(call->arguments[i]))
            return fail_usage(call, "`%s` is not of the form PATH=VALUE", call->arguments[i]);
    }
    document file;
    outcome result = document_load(&file, call, path);
    if (result == OUTCOME_OK)
        result = edit(&file, call);
    document_close(&file);
    return result;
}

static const command_option options[] = {
    {"output", 'o', "OUT", "write the result to OUT"},
    {"in-place", 0, NULL, "replace FILE"},
    {0},
};

const command set_command = {
    .name = "set",
    .usage = "FILE PATH=VALUE... (-o OUT | --in-place)",
    .summary = "Change values by path",
    .details = "Paths are those of `get`: 'items[id=7].price=90', 'items[price>50].price*=1.5'.\n"
               "`+=`, `-=`, `*=` and `/=` compute; on flags, `+=` sets and `-=` clears.\n"
               "A record or a list takes JSON. Matching nothing is an error.\n",
    .options = options,
    .min_arguments = 2,
    .max_arguments = COMMAND_ANY_COUNT,
    .run = run,
};
