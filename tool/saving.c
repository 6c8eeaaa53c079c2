/* Saves a tree, and tells of the rules that the edit has broken. */
#include "saving.h"
#include "preview.h"
#include "progress.h"

enum { MOST_WARNINGS = 20 };

outcome save_claim(const invocation *call) {
    const char *path = option_value(call, "output");
    const bool in_place = option_value(call, "in-place"), dry_run = option_value(call, "dry-run");
    if (path ? in_place : !in_place && !dry_run)
        return fail_usage(call, "give either -o OUT or --in-place");
    if (in_place && (path = call->command->edited_file(call)) == NULL)
        return fail_usage(call, "there is no file to change in place; give -o OUT");
    if (in_place && is_standard_stream(path))
        return fail_usage(call, "standard input cannot be changed in place; give -o OUT");
    if (!dry_run)
        return output_claim(call->out, path);
    *call->out = (output){.path = path && !is_standard_stream(path) ? path : NULL, .dry_run = true};
    return OUTCOME_OK;
}

const char *first_argument(const invocation *call) {
    return call->arguments[0];
}

outcome favour_chosen(const invocation *call, const char *ours, const char *theirs,
                      bw_favour *favour) {
    *favour = option_value(call, theirs) ? BW_FAVOUR_THEIRS
              : option_value(call, ours) ? BW_FAVOUR_OURS
                                         : BW_FAVOUR_NONE;
    if (*favour == BW_FAVOUR_THEIRS && option_value(call, ours))
        return fail_usage(call, "give --%s or --%s, not both", ours, theirs);
    return OUTCOME_OK;
}

void save_start(saving *save, const document *file, const invocation *call) {
    const char *target = call->out->path;
    *save = (saving){
        .format = file->format,
        .found = {.name = call->out->dry_run && !target ? "the result" : output_name(call->out),
                  .sink.stream = stderr,
                  .options.decoder = bw_text_decoder(call->text),
                  .most = MOST_WARNINGS}};
    if (!file->loaded_as && target)
        input_peek(target, &save->replaced);
    const input_bytes *original = file->loaded_as ? &file->input : &save->replaced;
    save->options = (bw_save_options){.on_breach = warn_of_breach,
                                      .on_stale = warn_of_stale,
                                      .user = &save->found,
                                      .original = {original->data, original->size},
                                      .original_format = file->loaded_as,
                                      .combined = file->combined};
    if (target && strcmp(os_file_name(target), os_file_name(file->name)) != 0)
        save->options.file_name = os_file_name(target);
}

static outcome write_bytes(output *out, bw_bytes bytes) {
    outcome result = output_begin(out);
    if (result == OUTCOME_OK && os_is_terminal(out->stream))
        result = fail("a binary file would garble the terminal; give -o a file, or redirect it");
    if (result == OUTCOME_OK && bytes.size > 0)
        fwrite(bytes.data, 1, bytes.size, out->stream);
    return output_close(out, result);
}

outcome save_finish(saving *save, const invocation *call, bw_bytes bytes, outcome so_far) {
    if (so_far == OUTCOME_OK && call->out->dry_run)
        so_far = preview(save, call, bytes);
    input_release(&save->replaced);
    /* A warning that was lost would leave the user thinking that all is well. */
    if (bw_sink_close(&save->found.sink, NULL) == BW_ERROR_MEMORY && so_far == OUTCOME_OK)
        return fail("out of memory");
    if (save->found.stale > MOST_WARNINGS)
        note("note: and %zu more are stale", save->found.stale - MOST_WARNINGS);
    if (save->found.count > MOST_WARNINGS)
        note("note: and %zu more; `bytewright check` lists all warnings",
             save->found.count - MOST_WARNINGS);
    return so_far == OUTCOME_OK && !call->out->dry_run ? write_bytes(call->out, bytes) : so_far;
}

outcome document_save(document *file, const invocation *call, bw_edits *edits) {
    saving save;
    save_start(&save, file, call);
    save.options.edits = edits;
    progress_step("encoding", file->name);
    bw_bytes bytes;
    bw_error error;
    const bw_status status =
        bw_save(file->format, file->root, &save.options, &bytes, &file->arena, &error);
    return save_finish(&save, call, bytes,
                       status == BW_OK ? OUTCOME_OK : fail_in(file->name, &error));
}
