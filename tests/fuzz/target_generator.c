/* Fuzzes the generator: schemas through to their C and reference pages, and C declarations. */
#include "targets.h"

#include "compare/compare.h"
#include "from_c/from_c.h"
#include "front/load.h"
#include "reference/reference.h"
#include "support/files.h"

#include <string.h>

static const char input_name[] = "input.ksy";
static source input_file = {.path = input_name};

/* The linker sends the generator's file access here. The input needs no file, and whatever it
 * imports or extends, it can reach nothing but the shipped schemas. */
bool __real_file_is_regular(const char *path);
bool __wrap_file_is_regular(const char *path);
const source *__real_file_read(reporter *report, const char *path, location wanted_at);
const source *__wrap_file_read(reporter *report, const char *path, location wanted_at);

bool __wrap_file_is_regular(const char *path) {
    return strncmp(path, "schemas/", strlen("schemas/")) == 0 && !strstr(path, "..") &&
           __real_file_is_regular(path);
}

const source *__wrap_file_read(reporter *report, const char *path, location wanted_at) {
    if (strcmp(path, input_name) != 0)
        return __real_file_read(report, path, wanted_at);
    source *copy = POOL_NEW(report->memory, source);
    *copy = input_file;
    return copy;
}

typedef struct generation {
    pool memory;
    reporter report;
    capture messages;
} generation;

static void out_of_memory(pool *memory) {
    (void)memory;
    broken("the generator ran out of memory");
}

static void start(generation *run) {
    run->memory = (pool){.exhausted = out_of_memory};
    run->report = (reporter){.memory = &run->memory, .stream = capture_start(&run->messages)};
}

static bool finish(generation *run, bool accepted) {
    bw_arena arena = {0};
    const bw_bytes text = capture_end(&run->messages, &arena);
    require_printable("messages", (const char *)text.data, text.size);
    if (accepted != (run->report.error_count == 0))
        broken("%s with the messages:\n%s", accepted ? "accepted" : "refused", (char *)text.data);
    bw_arena_free(&arena);
    pool_free(&run->memory);
    return accepted;
}

static bool load(generation *run, program *all, const char *text, size_t size) {
    path_list paths = {0};
    path_list search = {0};
    PUSH(&run->memory, paths, input_name);
    PUSH(&run->memory, search, "schemas");
    input_file.text = pool_copy(&run->memory, text, size);
    input_file.size = size;
    *all = (program){.memory = &run->memory, .report = &run->report};
    return load_program(all, &paths, &search) && plan_program(all);
}

static void check_output(const output_file *file) {
    if (strchr(file->name, '/') || *file->name == '.')
        broken("an output is named `%s`", file->name);
    require_printable(file->name, file->text, file->size);
}

static void check_outputs(program *all) {
    const schema *unit = all->requested.items[0];
    output_files files = {0};
    emit_schema(all, unit, true, &files);
    EACH(const output_file, file, files)
        check_output(file);
    const output_file pages[] = {reference_markdown(all, unit), reference_html(all, unit),
                                 reference_imhex(all, unit)};
    for (size_t i = 0; i < sizeof pages / sizeof *pages; i++)
        check_output(&pages[i]);
}

/* What --expand prints is a schema too, and --compare finds that it breaks nothing. */
static void check_expansion(generation *run, program *all) {
    const char *text = expand_schema(&run->memory, all->requested.items[0]);
    program again;
    buffer changes = {.memory = &run->memory};
    if (load(run, &again, text, strlen(text)) && compare_programs(all, &again, &changes))
        broken("a schema differs from its expansion:\n%s", buffer_text(&changes));
}

static bool run_schema(bw_bytes input) {
    generation run;
    program all;
    start(&run);
    bool accepted = load(&run, &all, (const char *)input.data, input.size);
    if (accepted)
        check_outputs(&all);
    accepted = accepted && run.report.error_count == 0;
    if (accepted)
        check_expansion(&run, &all);
    return finish(&run, accepted);
}

static void seed_schema(input_sink *add, void *user) {
    each_file("schemas/*.ksy", add, user);
    each_file("tests/*/*.ksy", add, user);
    each_file("tests/*/*/*.ksy", add, user);
}

/* The first line is the root's name, after a `+` for --align. A schema that is made must load. */
static bool run_from_c(bw_bytes input) {
    generation run;
    program all;
    start(&run);
    char *text = pool_copy(&run.memory, (const char *)input.data, input.size);
    const size_t first_line = strcspn(text, "\n");
    const bool align = *text == '+';
    const char *root = pool_copy(&run.memory, text + align, first_line - align);
    const source file = {"input.h", text + first_line, input.size - first_line};
    buffer made = {.memory = &run.memory};
    const bool accepted = from_c(&run.report, &file, root, align, &made);
    if (accepted && load(&run, &all, buffer_text(&made), made.size))
        check_outputs(&all);
    return finish(&run, accepted);
}

static void seed_from_c(input_sink *add, void *user) {
    each_file("tests/fuzz/samples/*.declarations", add, user);
}

const target schema_target = {"schema", run_schema, seed_schema};
const target from_c_target = {"from_c", run_from_c, seed_from_c};
