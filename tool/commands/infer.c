/* bytewright infer: finds the sizes, counts, offsets and checksums that a schema calls plain. */
#include "document.h"
#include "progress.h"

#include <bytewright/infer.h>

#include <stdlib.h>

static outcome print_overlay(const document *files, bw_bytes *contents, const invocation *call) {
    for (size_t i = 0; i < call->argument_count; i++)
        contents[i] = bw_bytes_from(files[i].input.data, files[i].input.size);
    const bw_format *format = files[0].format;
    bw_arena arena = {.limit = call->memory_limit};
    bw_inferred inferred;
    bw_error error;
    progress_step("searching", files[0].name);
    outcome result =
        bw_infer(format, contents, call->argument_count, &inferred, &arena, &error) == BW_OK
            ? output_begin(call->out)
            : fail_in(files[0].name, &error);
    if (result == OUTCOME_OK) {
        char shipped[256];
        snprintf(shipped, sizeof shipped, "%s.ksy", format->id);
        bw_sink sink = {.stream = call->out->stream};
        bw_inferred_print(&inferred, call->schema ? call->schema : shipped, &sink);
        result = outcome_of_printing(bw_sink_close(&sink, NULL));
    }
    bw_arena_free(&arena);
    return result;
}

static outcome run(const invocation *call) {
    const size_t count = call->argument_count;
    document *files = calloc(count, sizeof *files);
    bw_bytes *contents = calloc(count, sizeof *contents);
    outcome result = files && contents ? documents_load(files, call, call->arguments, count)
                                       : fail("out of memory");
    if (files && contents && result == OUTCOME_OK)
        result = print_overlay(files, contents, call);
    for (size_t i = 0; files && i < count; i++)
        document_close(&files[i]);
    free(files);
    free(contents);
    return result;
}

const command infer_command = {
    .name = "infer",
    .usage = "FILE... --schema S",
    .summary = "Find the sizes, counts, offsets and checksums among plain numbers",
    .details =
        "It prints an overlay that extends S with the relations that always hold, each with\n"
        "its evidence. More files give more evidence.\n",
    .min_arguments = 1,
    .max_arguments = COMMAND_ANY_COUNT,
    .run = run,
};
