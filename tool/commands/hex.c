/* bytewright hex: shows a file's bytes beside the fields that they make up, in file order.
 *
 * The file is traced twice. The first pass builds the tree, and keeps only the fields that are read
 * after one that lies further on. The second prints the others as they come and slips those in. So
 * a file that is read in order needs no memory for its fields. */
#include "hex/late.h"
#include "hex/rows.h"

#include <bytewright/path.h>

#include <stdlib.h>

enum { WIDEST_PATH = 60 };

typedef const char *part_path;

BW_LIST_TYPE(part_list, part_path);

typedef struct listing {
    hex_rows rows;
    bw_arena arena;
    bool views;      /* positioned instances are listed */
    size_t furthest; /* the greatest offset that this pass has met */
    late_fields late;
    bool whole;      /* no PATH was given */
    part_list parts; /* otherwise what it reaches, sorted */
    size_t covered;  /* where the printed fields end */
} listing;

static int compare_parts(const void *a, const void *b) {
    return strcmp(*(const part_path *)a, *(const part_path *)b);
}

static int compare_with_part(const void *key, const void *item) {
    const bw_str *prefix = key;
    const char *part = *(const part_path *)item;
    const int order = strncmp(prefix->data, part, prefix->size);
    return order ? order : -(part[prefix->size] != '\0');
}

static bool is_part(const listing *state, bw_str path) {
    return bsearch(&path, state->parts.items, state->parts.count, sizeof(part_path),
                   compare_with_part);
}

static bool is_selected(const listing *state, const char *path) {
    bw_str rest = bw_str_from(state->parts.count > 0 ? path : ""), name;
    for (size_t index; bw_path_take(&rest, &name, &index);) {
        const bw_str field = {path, (size_t)(name.data - path) + name.size};
        const bw_str item = {path, (size_t)(rest.data - path)};
        if (is_part(state, field) || (index != BW_NONE && is_part(state, item)))
            return true;
    }
    return state->whole;
}

static bool is_late(listing *state, const bw_trace_event *event) {
    if (event->offset < state->furthest)
        return true;
    state->furthest = event->offset;
    return false;
}

static void survey(void *user, const bw_trace_event *event) {
    listing *state = user;
    if (!is_selected(state, event->path))
        return;
    const size_t length = strlen(event->path);
    if (length > state->rows.path_width && length <= WIDEST_PATH)
        state->rows.path_width = length;
    if (is_late(state, event))
        late_add(&state->late, event);
}

static bw_status add_part(void *user, const bw_match *match, bw_error *error) {
    listing *state = user;
    const bw_path_text path = bw_path_spell(match->path);
    part_path *part =
        bw_list_insert(&state->parts, state->parts.count, sizeof *part, &state->arena);
    if (!part || !(*part = bw_arena_copy(&state->arena, path.text, strlen(path.text))))
        return bw_error_set(error, BW_ERROR_MEMORY, "out of memory");
    return BW_OK;
}

static void print_gap(listing *state, size_t end, const char *remark) {
    if (state->whole && state->covered < end)
        print_gap_row(&state->rows, state->covered, end - state->covered, remark);
}

static void print_field(listing *state, const bw_trace_event *event) {
    if (state->rows.sink.status != BW_OK)
        return;
    print_gap(state, event->offset, "not in any field");
    print_field_row(&state->rows, event);
    const size_t end = event->offset + (event->processed ? 0 : event->size);
    state->covered = end > state->covered ? end : state->covered;
}

static void print_late_before(listing *state, size_t offset) {
    for (bw_trace_event event; late_take(&state->late, offset, &event);)
        print_field(state, &event);
}

static void print_in_order(void *user, const bw_trace_event *event) {
    listing *state = user;
    if (is_selected(state, event->path) && !is_late(state, event)) {
        print_late_before(state, event->offset);
        print_field(state, event);
    }
}

static outcome select_parts(listing *state, document *file, const invocation *call) {
    if (!file->root && document_trace(file, &(bw_tracer){0}) != OUTCOME_OK)
        return OUTCOME_FAILED;
    bw_error error;
    if (bw_path_visit(call->text, file->format->root, file->root, call->arguments[1], add_part,
                      state, &file->arena, &error) != BW_OK)
        return fail_in(file->name, &error);
    if (state->parts.count > 0)
        qsort(state->parts.items, state->parts.count, sizeof(part_path), compare_parts);
    return OUTCOME_OK;
}

static outcome prepare(listing *state, document *file, const invocation *call) {
    if ((!state->whole && select_parts(state, file, call) != OUTCOME_OK) ||
        document_trace(file, &(bw_tracer){survey, state, state->views, NULL}) != OUTCOME_OK)
        return OUTCOME_FAILED;
    return state->late.exhausted ? fail("out of memory") : OUTCOME_OK;
}

static outcome print(listing *state, const document *file, const invocation *call, bool damaged) {
    output_begin(call->out);
    state->rows.sink.stream = stdout;
    state->rows.options =
        (bw_print_options){.colour = wants_colour(stdout), .decoder = bw_text_decoder(call->text)};
    state->furthest = 0;

    document again;
    document_start(&again, call, file->name, file->format);
    again.input = file->input;
    const outcome traced =
        document_trace(&again, &(bw_tracer){print_in_order, state, state->views, NULL});
    bw_arena_free(&again.arena);
    print_late_before(state, SIZE_MAX);
    if (state->late.exhausted)
        bw_sink_fail(&state->rows.sink, BW_ERROR_MEMORY);
    print_gap(state, file->input.size, damaged ? "not read" : "not in any field");
    const outcome printed = outcome_of_printing(bw_sink_close(&state->rows.sink, NULL));
    return output_close(call->out, traced == OUTCOME_OK ? printed : traced);
}

static void keep_limit(void *user, const bw_error *error) {
    if (error->status == BW_ERROR_LIMIT)
        *(bw_error *)user = *error;
}

/* A trace skips the instances that it cannot read, so it would list a loop of offsets at length.
 * Instances that meet a limit are left out instead, and that is the error. */
static outcome view(document *file, const invocation *call, const bw_error *failure) {
    bw_error limit = {0};
    bw_audit audit = {.views = true, .on_error = keep_limit, .user = &limit};
    if (!failure)
        bw_audit_rules(&audit, file->format->root, document_tree(file));
    listing state = {.rows.file = file,
                     .views = limit.status == BW_OK,
                     .whole = call->argument_count < 2 || !*call->arguments[1]};
    outcome result = prepare(&state, file, call);
    if (result == OUTCOME_OK)
        result = print(&state, file, call, failure || !state.views);
    late_free(&state.late);
    bw_arena_free(&state.arena);
    return state.views ? result : fail_in(file->name, &limit);
}

static outcome run(const invocation *call) {
    return document_view(call, call->arguments[0], view);
}

const command hex_command = {
    .name = "hex",
    .usage = "FILE [PATH]",
    .summary = "Show each field's offset, bytes, path and value",
    .details =
        "Bytes that no field covers are marked. Of a damaged file, all that could be read is\n"
        "shown, and then the error.\n",
    .min_arguments = 1,
    .max_arguments = 2,
    .run = run,
};
