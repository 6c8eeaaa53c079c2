/* bytewright dump: prints a file, or a part of it, for people to read. */
#include "document.h"

#include <bytewright/path.h>

typedef struct dump {
    FILE *stream;
    bw_print_options options;
} dump;

static bw_status print_match(void *user, const bw_match *match, bw_error *error) {
    const dump *state = user;
    const bw_path_text path = bw_path_spell(match->path);
    const bw_status status =
        bw_print_part(path.text, match->shape, match->absent ? (bw_items){NULL, 1} : match->items,
                      match->repeated && !match->absent, state->stream, &state->options);
    return status == BW_OK ? BW_OK : bw_error_set(error, status, "out of memory");
}

static outcome print_part(dump *state, document *file, const invocation *call) {
    bw_error error;
    const bw_status status =
        bw_path_visit(call->text, file->format->root, file->root, call->arguments[1], print_match,
                      state, &file->arena, &error);
    if (status == BW_OK || status == BW_ERROR_IO)
        return outcome_of_printing(status);
    return fail_in(file->name, &error);
}

static outcome view(document *file, const invocation *call, const bw_error *failure) {
    const char *stop = failure ? failure->path : NULL;
    if (failure && document_trace(file, &(bw_tracer){.stop = &stop}) != OUTCOME_OK)
        return OUTCOME_FAILED;
    if (failure && !stop)
        return fail("out of memory");
    output_begin(call->out);
    dump state = {.stream = stdout,
                  .options = {.colour = wants_colour(stdout),
                              .decoder = bw_text_decoder(call->text),
                              .arena = &file->arena,
                              .input_size = file->input.size,
                              .stop = stop}};
    /* After the failing field a tree is all zeros, and only a whole dump knows where that is. */
    if (call->argument_count > 1 && *call->arguments[1] && !failure)
        return output_close(call->out, print_part(&state, file, call));
    return output_close(call->out, outcome_of_printing(bw_print(file->format->root, file->root,
                                                                stdout, &state.options)));
}

static outcome run(const invocation *call) {
    return document_view(call, call->arguments[0], view);
}

const command dump_command = {
    .name = "dump",
    .usage = "FILE [PATH]",
    .summary = "Print a file, or one part of it",
    .details =
        "PATH is as in `items[3]`, `items[id=7].name` or `items[*].name`. Of a damaged file,\n"
        "all that could be read is printed, and then the error.\n",
    .min_arguments = 1,
    .max_arguments = 2,
    .run = run,
};
