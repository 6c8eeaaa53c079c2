/* Prints what a path reaches as a line of JSON. */
#include "../document/export.h"
#include "steps.h"

#include <bytewright/internal/memo.h>

typedef struct printer {
    bw_text *text;
    bw_sink *sink;
    size_t count;
} printer;

/* The first walk finds mistakes and counts, so that the second can stream. */
static bw_status skip_match(void *user, const bw_match *match, bw_error *error) {
    (void)user, (void)match, (void)error;
    return BW_OK;
}

static bw_status print_match(void *user, const bw_match *match, bw_error *error) {
    printer *out = user;
    if (out->count++ > 0)
        bw_sink_text(out->sink, ", ");
    if (!match->absent)
        return bw_json_line(out->text, out->sink, match->shape, match->items, match->repeated,
                            error);
    bw_sink_text(out->sink, "null");
    return BW_OK;
}

static bw_status print_line(bw_path_walk *walk, bw_sink *sink, const bw_type *type, void *root,
                            const char *path) {
    bw_step *steps = NULL;
    BW_PASS(bw_steps_parse(bw_str_from(path), &steps, walk->scratch, walk->error));
    BW_PASS(bw_steps_walk(walk, steps, type, root));
    const bool array = walk->matches != 1 || bw_steps_pick_many(steps);
    printer out = {walk->text, sink, 0};
    bw_path_walk printing = *walk;
    printing.visit = print_match;
    printing.user = &out;
    bw_sink_text(sink, array ? "[" : "");
    BW_PASS(bw_steps_walk(&printing, steps, type, root));
    bw_sink_text(sink, array ? "]\n" : "\n");
    return BW_OK;
}

bw_status bw_path_get(bw_text *text, const bw_type *type, void *root, const char *path,
                      FILE *stream, bw_arena *arena, bw_error *error) {
    bw_arena scratch = {0};
    bw_sink sink = {.stream = stream};
    bw_path_walk walk = {text, skip_match, NULL, arena, &scratch, error, 0};
    bw_memo memo, *outer = bw_start_memo(arena, &memo);
    const bw_status status = print_line(&walk, &sink, type, root, path);
    bw_end_memo(arena, outer);
    bw_arena_free(&scratch);
    return bw_sink_finish(&sink, status, error);
}
