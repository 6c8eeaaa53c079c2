/* Splits a case into its schema and steps, and compiles the schema's C in memory. */
#include "case.h"

#include "generator_host.h"
#include "support/inputs.h"
#include "tool/compile/loading.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static loaded_schema compile(pool *memory, bw_gen *gen, const bw_gen_files *files, const char *id) {
    const char *symbols[] = {pool_format(memory, "%s_format", id),
                             pool_format(memory, "%s_write", id),
                             pool_format(memory, "%s_read", id)};
    const void *addresses[3];
    bw_arena scratch = {0};
    const char *problem = code_load(
        &(code_job){&scratch, gen, files, .symbols = {symbols, 3}, .addresses = addresses});
    if (problem)
        case_fail("%s", problem);
    bw_arena_free(&scratch);
    loaded_schema loaded = {.format = addresses[0]};
    memcpy(&loaded.read, &addresses[2], sizeof loaded.read);
    memcpy(&loaded.write, &addresses[1], sizeof loaded.write);
    return loaded;
}

/* Saves `text` as the schema `name` in the scratch folder, and loads its code. */
static loaded_schema build(writer_case *loaded, const char *name, const char *text) {
    pool *memory = &loaded->memory;
    const char *folder = getenv("TMPDIR");
    if (!folder)
        case_fail("TMPDIR has to name a scratch folder");
    const char *path = path_join(memory, folder, name);
    generator_host host;
    bw_gen *gen =
        host_open(&host, (const char *[]){path_folder(memory, loaded->path), "schemas"}, 2);
    if (!gen || !host_save(gen, folder, name, text, strlen(text)))
        case_fail("cannot save the schema");
    bw_gen_schemas *schemas = bw_gen_load(gen, &path, 1);
    const bw_gen_files *files = schemas ? bw_gen_emit(schemas, &(bw_gen_request){0}) : NULL;
    if (!files)
        case_fail("the schema is refused");
    const loaded_schema result = compile(memory, gen, files, schemas->id);
    host_close(&host);
    return result;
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
    *loaded = (writer_case){.path = path, .memory.exhausted = out_of_memory};
    pool *memory = &loaded->memory;
    case_at(path, 1);
    const char *whole = read_text(memory, path);
    const char *rule = strstr(whole, "\n---\n");
    if (!rule)
        case_fail("a case is a schema, a line `---`, and steps");
    size_t line = 3;
    for (const char *at = whole; at < rule; at++)
        line += *at == '\n';
    read_steps(loaded, rule + strlen("\n---\n"), line);

    const char *text = pool_copy(memory, whole, (size_t)(rule + 1 - whole));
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
