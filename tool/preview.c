/* Shows what a command would have written, as `diff` would afterwards. */
#include "preview.h"
#include "progress.h"

#include <bytewright/convert.h>

/* A result in another format is taken back to the original's, which shows the values it has lost.
 */
static bw_status read_both(const saving *save, const invocation *call, bw_bytes bytes,
                           const bw_format *former, bw_tree trees[2], bw_error *error) {
    const bw_bytes original = save->options.original;
    bw_status status = original.data ? former->read(&trees[0].root, original.data, original.size,
                                                    trees[0].arena, error)
                                     : BW_ABSENT;
    if (status == BW_OK)
        status = save->format->read(&trees[1].root, bytes.data, bytes.size, trees[1].arena, error);
    if (status != BW_OK || former == save->format)
        return status;
    bw_text quiet = {.encoding = call->encoding};
    bw_converted converted;
    status = bw_convert(&quiet, save->format->root, trees[1].root, former->root, true, &converted,
                        trees[1].arena, error);
    bw_text_free(&quiet);
    trees[1].root = converted.root;
    return status;
}

outcome preview(const saving *save, const invocation *call, bw_bytes bytes) {
    const bw_format *former =
        save->options.original_format ? save->options.original_format : save->format;
    bw_arena arenas[2] = {{.limit = call->memory_limit}, {.limit = call->memory_limit}};
    bw_tree trees[2] = {{NULL, &arenas[0]}, {NULL, &arenas[1]}};
    bw_error error;
    size_t differences = 0;
    progress_stop();
    bw_status status = read_both(save, call, bytes, former, trees, &error);
    const bool comparable = status == BW_OK;
    if (comparable)
        status =
            bw_diff(call->text, former->root, trees[0], trees[1], stdout, &differences, &error);
    bw_arena_free(&arenas[0]);
    bw_arena_free(&arenas[1]);
    if (status != BW_OK && (comparable || status == BW_ERROR_MEMORY))
        return status == BW_ERROR_IO ? OUTCOME_FAILED : fail_in("the result", &error);
    if (comparable)
        note("note: a dry run; nothing was written");
    else
        note("note: a dry run, with no earlier %s to compare; %zu bytes were not written",
             save->format->id, bytes.size);
    return OUTCOME_OK;
}
