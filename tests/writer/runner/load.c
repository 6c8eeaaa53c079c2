/* Splits a case into its schema and steps, and compiles the schema's C in memory. */
#include "case.h"

#include "outputs.h"
#include "support/files.h"

#include <libtcc.h>
#include <stdlib.h>
#include <string.h>

static void give_up(pool *memory) {
    (void)memory;
    case_fail("out of memory");
}

static void *symbol_of(TCCState *compiler, const char *name) {
    void *address = tcc_get_symbol(compiler, name);
    if (!address)
        case_fail("the generated code has no %s", name);
    return address;
}

static loaded_schema compile(pool *memory, const char *folder, const output_files *files,
                             const char *id) {
    TCCState *compiler = tcc_new();
    tcc_add_include_path(compiler, RUNTIME_HEADERS);
    tcc_set_output_type(compiler, TCC_OUTPUT_MEMORY);
    EACH(const output_file, file, *files)
        if (strcmp(strrchr(file->name, '.'), ".c") == 0 &&
            tcc_add_file(compiler, path_join(memory, folder, file->name)) != 0)
            case_fail("%s does not compile", file->name);
    if (tcc_relocate(compiler, TCC_RELOCATE_AUTO) != 0)
        case_fail("the generated code does not link");
    loaded_schema loaded = {.format = symbol_of(compiler, pool_format(memory, "%s_format", id))};
    const void *write = symbol_of(compiler, pool_format(memory, "%s_write", id));
    memcpy(&loaded.write, &write, sizeof loaded.write);
    return loaded;
}

/* Saves `text` as the schema `name` in the scratch folder, and loads its code. */
static loaded_schema build(writer_case *loaded, const char *name, const char *text) {
    pool *memory = &loaded->memory;
    const char *folder = getenv("TMPDIR");
    if (!folder)
        case_fail("TMPDIR has to name a scratch folder");
    reporter report = {.memory = memory, .stream = stderr};
    program all = {.memory = memory, .report = &report};
    path_list paths = {0}, search = {0};
    PUSH(memory, paths, path_join(memory, folder, name));
    PUSH(memory, search, path_folder(memory, loaded->path));
    PUSH(memory, search, "schemas");
    if (!file_write(&report, paths.items[0], text, strlen(text)) ||
        !load_program(&all, &paths, &search) || !plan_program(&all))
        case_fail("the schema is refused");
    output_files files = {0};
    EACH(const schema, unit, all.schemas)
        emit_schema(&all, unit, false, &files);
    if (!write_outputs(&report, folder, &files))
        case_fail("cannot save the generated code");
    return compile(memory, folder, &files, all.requested.items[0]->id);
}

static void read_steps(writer_case *loaded, const char *text, size_t line) {
    pool *memory = &loaded->memory;
    step *last = NULL;
    for (size_t size = 0; *text; text += size + (text[size] != '\0'), line++) {
        size = strcspn(text, "\n");
        const size_t indent = strspn(text, " "), verb = strcspn(text, " \n");
        if (indent == size || text[indent] == '#')
            continue;
        const size_t start = verb + strspn(text + verb, " ");
        const char *argument = pool_copy(memory, text + start, size - start);
        if (indent && last) {
            last->argument = pool_format(memory, "%s %s", last->argument, argument);
            continue;
        }
        last = POOL_NEW(memory, step);
        *last = (step){.verb = pool_copy(memory, text, verb), .argument = argument, .line = line};
        PUSH(memory, loaded->steps, last);
    }
}

void case_load(writer_case *loaded, const char *path) {
    *loaded = (writer_case){.path = path, .memory.exhausted = give_up};
    pool *memory = &loaded->memory;
    reporter report = {.memory = memory, .stream = stderr};
    case_at(path, 1);
    const source *file = file_read(&report, path, (location){0});
    const char *rule = file ? strstr(file->text, "\n---\n") : NULL;
    if (!rule)
        case_fail("a case is a schema, a line `---`, and steps");
    size_t line = 3;
    for (const char *at = file->text; at < rule; at++)
        line += *at == '\n';
    read_steps(loaded, rule + strlen("\n---\n"), line);

    const char *text = pool_copy(memory, file->text, (size_t)(rule + 1 - file->text));
    if (strncmp(text, "meta:", strlen("meta:")) != 0 && !strstr(text, "\nmeta:"))
        text = pool_format(memory, "%smeta: {id: sample, endian: le, encoding: UTF-8}\n", text);
    loaded_schema current = build(loaded, "case.ksy", text);
    const char *overlay = "extends: case.ksy\nmeta: {id: advised}\nedits:\n";
    EACH(step, next, loaded->steps) {
        case_at(path, next->line);
        if (strcmp(next->verb, "overlay") == 0) {
            overlay = pool_format(memory, "%s  - %s\n", overlay, next->argument);
            current = build(loaded, "overlay.ksy", overlay);
        }
        next->schema = current;
    }
}
