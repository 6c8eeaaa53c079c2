/* bytewright convert: moves a file to a related format by field name. */
#include "progress.h"
#include "saving.h"

#include <bytewright/convert.h>

/* --schema describes FILE, unless it is there to supply the format that --to-format names. */
static outcome choose_source(const invocation *call, const bw_format *to, const bw_format **from) {
    if (call->format)
        return format_named(call, call->format, from);
    const outcome result = format_chosen(call, from);
    if (*from == to && option_value(call, "to-format"))
        *from = NULL;
    return result;
}

static outcome convert(document *file, const invocation *call, const bw_format *to, bool lossy) {
    bw_converted converted;
    bw_error error;
    progress_step("converting", file->name);
    if (bw_convert(call->text, file->format->root, file->root, to->root, lossy, &converted,
                   &file->arena, &error) != BW_OK) {
        fail_in(file->name, &error);
        if (converted.lost > 0)
            note("nothing was written; --lossy converts to %s without such values", to->id);
        return OUTCOME_FAILED;
    }
    file->format = to;
    file->root = converted.root;
    return document_save(file, call, NULL);
}

static outcome run(const invocation *call) {
    const char *id = option_value(call, "to-format"), *schema = option_value(call, "to-schema");
    if ((id != NULL) == (schema != NULL))
        return fail_usage(call, "give either --to-format ID or --to-schema FILE");
    const bw_format *from = NULL, *to = NULL;
    outcome result = id ? format_named(call, id, &to) : format_from_schema(call, schema, &to);
    if (result == OUTCOME_OK)
        result = choose_source(call, to, &from);
    if (result != OUTCOME_OK)
        return result;
    /* Forcing a named format on FILE is no consent to lose its values. */
    const bool lossy =
        option_value(call, "lossy") || (call->force && !call->format && !call->schema);
    document file;
    result = document_load_as(&file, call, call->arguments[0], from);
    if (result == OUTCOME_OK)
        result = convert(&file, call, to, lossy);
    document_close(&file);
    return result;
}

static const command_option options[] = {
    {"to-format", 0, "ID", "the format to convert to"},
    {"to-schema", 0, "FILE", "the schema to convert to"},
    {"lossy", 0, NULL, "drop or cut the values that do not fit"},
    SAVE_OPTIONS("FILE"),
    {0},
};

const command convert_command = {
    .name = "convert",
    .usage = "FILE --to-format ID (-o OUT | --in-place)",
    .summary = "Move a file to another variant of its format",
    .details =
        "Fields go by name, and new ones take their -bw-default. A value that would be lost\n"
        "is an error.\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = 1,
    .edited_file = first_argument,
    .run = run,
};
