/* Saves a tree, and tells of the rules that the edit has broken. */
#include "save.h"
#include "progress.h"

enum { MOST_WARNINGS = 20 };

void save_start(saving *save, const document *file, const invocation *call) {
    const char *target = call->out->path;
    *save = (saving){.found = {.name = output_name(call->out),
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
                                      .original_format = file->loaded_as};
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
    input_release(&save->replaced);
    /* A warning that was lost would leave the user thinking that all is well. */
    if (bw_sink_close(&save->found.sink, NULL) == BW_ERROR_MEMORY && so_far == OUTCOME_OK)
        return fail("out of memory");
    if (save->found.stale > MOST_WARNINGS)
        note("note: and %zu more are stale", save->found.stale - MOST_WARNINGS);
    if (save->found.count > MOST_WARNINGS)
        note("note: and %zu more; `bytewright check` lists all warnings",
             save->found.count - MOST_WARNINGS);
    return so_far == OUTCOME_OK ? write_bytes(call->out, bytes) : so_far;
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
