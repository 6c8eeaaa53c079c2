/* Takes a case's steps, and checks at each write what every write has to keep to. */
#include "trial.h"

#include <stdlib.h>
#include <string.h>

enum { SECONDS_TO_UNDO = 20 };

static void expect_ok(bw_status status, const char *job, const bw_error *error) {
    if (status != BW_OK)
        case_fail("%s fails with \"%s: %s\"", job, error->path, error->message);
}

/* `expected` is `path: part of the message`. */
static void expect_error(bw_status status, const bw_error *error, const char *expected) {
    const size_t size = strcspn(expected, ":");
    if (status == BW_OK)
        case_fail("there is no error");
    if (!expected[size] || strlen(error->path) != size ||
        memcmp(error->path, expected, size) != 0 ||
        !strstr(error->message, expected + size + 1 + strspn(expected + size + 1, " ")))
        case_fail("the error is \"%s: %s\"", error->path, error->message);
}

static void expect_bytes(trial *run, const char *job, bw_bytes actual, bw_bytes expected) {
    if (actual.size != expected.size || memcmp(actual.data, expected.data, actual.size) != 0)
        case_fail("%s gives\n      %.600s, not\n      %.600s", job, hex_text(run->memory, actual),
                  hex_text(run->memory, expected));
}

static bw_status write_tree(trial *run, void *root, bw_bytes *out, bw_error *error) {
    return (run->strict ? run->schema.format->write : run->schema.write)(root, out, &run->arena,
                                                                         error);
}

static void expect_write(trial *run, const char *job, void *root, bw_bytes expected) {
    bw_bytes out = {0};
    bw_error error = {0};
    expect_ok(write_tree(run, root, &out, &error), job, &error);
    expect_bytes(run, job, out, expected);
}

static void *read_tree(trial *run, const char *job, bw_bytes bytes) {
    void *root = NULL;
    bw_error error = {0};
    expect_ok(run->schema.read(&root, bytes.data, bytes.size, &run->arena, &error), job, &error);
    return root;
}

static void note_saved(trial *run, bw_bytes bytes) {
    run->saved = bytes;
    run->undo = NULL;
    run->assigned.count = run->following.count = 0;
}

static void step_read(trial *run, const char *hex) {
    if (*hex || !run->input.data)
        run->input = parse_bytes(run->memory, hex);
    expect_write(run, "the unedited write", read_tree(run, "reading", run->input), run->input);
    run->root = read_tree(run, "reading", run->input);
    note_saved(run, run->input);
}

static void step_overlay(trial *run, const char *edit) {
    (void)edit;
    if (run->input.data)
        step_read(run, "");
}

static void step_new(trial *run, const char *nothing) {
    (void)nothing;
    run->root = pool_alloc(run->memory, run->schema.format->root->size);
    note_saved(run, (bw_bytes){NULL, 0});
}

static void step_strict(trial *run, const char *nothing) {
    (void)nothing;
    run->strict = true;
}

static void step_json(trial *run, const char *nothing) {
    (void)nothing;
    const bw_format *format = run->schema.format;
    FILE *json = tmpfile();
    bw_text_error error = {0};
    bw_imported imported = {0};
    if (!json || run->undo)
        case_fail("`json` needs a temporary file, and comes straight after `read` or `write`");
    expect_ok(bw_export(&run->text, format, run->root, BW_JSON, json, &run->arena, &error.cause),
              "the export", &error.cause);
    rewind(json);
    expect_ok(bw_import(&run->text, json, &(bw_import_options){.format = format}, &imported,
                        &run->arena, &error),
              "the import", &error.cause);
    (void)fclose(json);
    expect_bytes(run, "the import", imported.bytes, run->saved);
    run->root = imported.root;
}

static void step_follows(trial *run, const char *path) {
    PUSH(run->memory, run->following, path);
}

static bool may_differ(const trial *run, const char *path) {
    EACH(const char, start, run->following)
        if (strncmp(path, start, strlen(start)) == 0 && strchr(".[", path[strlen(start)]))
            return true;
    return false;
}

static size_t skip_following(const trial *run, value_list values, size_t index) {
    while (run && index < values.count && may_differ(run, values.items[index]->path))
        index++;
    return index;
}

/* With `run`, what it names as following, and bytes that were left to the writer, may differ. */
static void expect_values(const trial *run, const char *job, value_list given, value_list found) {
    static const named_value none = {"the end", "nothing"};
    for (size_t i = 0, j = 0; i < given.count || j < found.count; i++, j++) {
        i = skip_following(run, given, i);
        j = skip_following(run, found, j);
        const named_value *was = i < given.count ? given.items[i] : &none;
        const named_value *is = j < found.count ? found.items[j] : &none;
        const char *before = was->text ? was->text : "NULL", *after = is->text ? is->text : "NULL";
        if (strcmp(was->path, is->path) != 0 || (strcmp(before, after) != 0 && (was->text || !run)))
            case_fail("%s: `%s` was %s, and `%s` is %s", job, was->path, before, is->path, after);
    }
}

typedef struct lookup {
    pool *memory;
    const char *text;
} lookup;

static bw_status take_scalar(void *user, const bw_match *match, bw_error *error) {
    (void)error;
    lookup *found = user;
    const bw_value value = bw_resolve(match->shape, match->items.data);
    if (value.data && value.shape->kind < BW_KIND_STRUCT)
        found->text = scalar_text(found->memory, value);
    return BW_OK;
}

static void expect_assigned(trial *run, void *reread) {
    EACH(named_value, given, run->assigned) {
        lookup found = {run->memory, NULL};
        if (!given->text || may_differ(run, given->path))
            continue;
        visit_path(run, reread, given->path, take_scalar, &found);
        if (!found.text || strcmp(found.text, given->text) != 0)
            case_fail("`%s` was set to %s, and reads back as %s", given->path, given->text,
                      found.text ? found.text : "absent");
    }
}

static value_list values_of(trial *run, void *root, bool with_hints) {
    return list_values(run->memory, run->schema.format->root, root, with_hints);
}

static void step_write(trial *run, const char *hex) {
    const bw_bytes expected = parse_bytes(run->memory, hex);
    expect_write(run, "the write", run->root, expected);
    void *reread = read_tree(run, "reading back", expected);
    expect_values(run, "the tree does not read back", values_of(run, run->root, false),
                  values_of(run, reread, false));
    expect_assigned(run, reread);
    expect_write(run, "a second write", run->root, expected);
    note_saved(run, expected);
}

static void undo_and_write(void *user) {
    trial *run = user;
    step_undo(run, "");
    expect_write(run, "the write after undoing the edits", run->root, run->saved);
}

static void step_refused(trial *run, const char *expected) {
    const value_list before = values_of(run, run->root, true);
    for (int attempt = 0; attempt < 2; attempt++) {
        bw_bytes out = {0};
        bw_error error = {0};
        const bw_status status = write_tree(run, run->root, &out, &error);
        if (status == BW_OK)
            case_fail("the write gives %.600s", hex_text(run->memory, out));
        expect_error(status, &error, expected);
        expect_values(NULL, "the refused write changes the tree", before,
                      values_of(run, run->root, true));
    }
    if (run->saved.data && !passes_apart(undo_and_write, run, SECONDS_TO_UNDO))
        case_fail("the refusal leaves a trace");
}

static void step_get(trial *run, const char *argument) {
    const size_t size = strcspn(argument, " ");
    const char *expected = argument + size + strspn(argument + size, " ");
    char *json = NULL;
    size_t length = 0;
    bw_error error = {0};
    FILE *stream = open_memstream(&json, &length);
    const bw_status status =
        bw_path_get(&run->text, run->schema.format->root, run->root,
                    pool_copy(run->memory, argument, size), stream, &run->arena, &error);
    (void)fclose(stream);
    json[strcspn(json, "\n")] = '\0';
    if (status != BW_OK)
        expect_error(status, &error, expected);
    else if (strcmp(json, expected) != 0)
        case_fail("the value is %s", json);
    free(json);
}

static void step_unreadable(trial *run, const char *argument) {
    const char *arrow = strstr(argument, "-> ");
    if (!arrow)
        case_fail("expected BYTES -> PATH: MESSAGE");
    const bw_bytes bytes =
        parse_bytes(run->memory, pool_copy(run->memory, argument, (size_t)(arrow - argument)));
    void *root = NULL;
    bw_error error = {0};
    expect_error(run->schema.read(&root, bytes.data, bytes.size, &run->arena, &error), &error,
                 arrow + strlen("-> "));
}

static void step_limit(trial *run, const char *bytes) {
    run->arena.limit = strtoul(bytes, NULL, 10);
}

static const struct {
    const char *verb;
    void (*take)(trial *run, const char *argument);
    bool needs_tree;
} verbs[] = {{"read", step_read, false},       {"new", step_new, false},
             {"overlay", step_overlay, false}, {"strict", step_strict, false},
             {"limit", step_limit, false},     {"unreadable", step_unreadable, false},
             {"json", step_json, true},        {"get", step_get, true},
             {"set", step_set, true},          {"case", step_case, true},
             {"absent", step_absent, true},    {"untag", step_untag, true},
             {"push", step_push, true},        {"copy", step_copy, true},
             {"remove", step_remove, true},    {"undo", step_undo, true},
             {"follows", step_follows, true},  {"write", step_write, true},
             {"refused", step_refused, true}};

static void take_steps(writer_case *loaded, bool through_json) {
    trial run = {.memory = &loaded->memory};
    EACH(const step, next, loaded->steps) {
        size_t i = 0;
        case_at(loaded->path, next->line);
        if (next_index == 0 && strcmp(next->verb, "also-json") == 0)
            continue;
        while (strcmp(verbs[i].verb, next->verb) != 0)
            if (++i == sizeof verbs / sizeof *verbs)
                case_fail("`%s` is not a step", next->verb);
        if (verbs[i].needs_tree && !run.root)
            case_fail("`read` or `new` has to come first");
        run.schema = next->schema;
        verbs[i].take(&run, next->argument);
        if (through_json && (verbs[i].take == step_read || verbs[i].take == step_overlay))
            step_json(&run, "");
    }
    bw_text_free(&run.text);
    bw_arena_free(&run.arena);
}

void case_run(writer_case *loaded) {
    if (loaded->steps.count == 0)
        case_fail("the case has no steps");
    take_steps(loaded, false);
    if (strcmp(loaded->steps.items[0]->verb, "also-json") == 0)
        take_steps(loaded, true);
}
