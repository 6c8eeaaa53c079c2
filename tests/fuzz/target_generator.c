/* Fuzzes the generator: schemas through to their C and reference pages, and C declarations. */
#include "targets.h"

#include <bytewright/generator.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct generation {
    bw_gen *gen;
    bw_gen_source files[2]; /* the input, and the schema that was made from it */
    char error[512];        /* the first */
} generation;

/* Whatever the input imports or extends, it can reach nothing but the shipped schemas. */
static int import_shipped(void *user, bw_gen_question question, bw_gen_source *file) {
    static char text[1 << 18];
    (void)user, (void)question;
    if (strncmp(file->path, "schemas/", strlen("schemas/")) != 0 || strstr(file->path, ".."))
        return ENOENT;
    FILE *stream = fopen(file->path, "rb");
    if (!stream)
        return ENOENT;
    file->text = text;
    file->size = fread(text, 1, sizeof text, stream);
    fclose(stream);
    return file->size ? 0 : ENOENT;
}

static void hear(void *user, const bw_gen_diagnostic *diagnostic) {
    generation *run = user;
    require_printable("messages", diagnostic->display, strlen(diagnostic->display));
    if (strcmp(diagnostic->message, "out of memory") == 0)
        broken("the generator ran out of memory");
    if (diagnostic->severity == BW_GEN_ERROR && !*run->error)
        snprintf(run->error, sizeof run->error, "%s", diagnostic->display);
}

static void start(generation *run, const char *text, size_t size) {
    static const char *const search[] = {"schemas"};
    *run = (generation){.files = {{"input.ksy", text, size, NULL}, {"made.ksy", "", 0, NULL}}};
    run->gen = bw_gen_new(&(bw_gen_options){.sources = run->files,
                                            .source_count = 2,
                                            .import = import_shipped,
                                            .search = search,
                                            .search_count = 1,
                                            .listen = hear,
                                            .user = run});
}

static bool finish(generation *run, bool accepted) {
    if (accepted != !*run->error)
        broken("%s with the error:\n%s", accepted ? "accepted" : "refused", run->error);
    bw_gen_free(run->gen);
    return accepted;
}

static bw_gen_schemas *load_made(generation *run, const char *text) {
    run->files[1].text = text;
    run->files[1].size = strlen(text);
    return bw_gen_load(run->gen, &run->files[1].path, 1);
}

static bool check_outputs(bw_gen_schemas *schemas) {
    for (bw_gen_product product = BW_GEN_C; schemas && product <= BW_GEN_IMHEX; product++) {
        const bw_gen_files *files = bw_gen_emit(schemas, &(bw_gen_request){product, true});
        if (!files)
            return false;
        for (const bw_gen_file *file = files->items; file < files->items + files->count; file++) {
            if (strchr(file->name, '/') || *file->name == '.')
                broken("an output is named `%s`", file->name);
            require_printable(file->name, file->text, file->size);
        }
    }
    return schemas != NULL;
}

/* What --expand prints is a schema too, and --compare finds that it breaks nothing. */
static void check_expansion(generation *run, bw_gen_schemas *schemas) {
    bw_gen_schemas *again = load_made(run, bw_gen_expand(schemas));
    bool breaks = false;
    const char *changes = again ? bw_gen_compare(schemas, again, &breaks) : NULL;
    if (breaks)
        broken("a schema differs from its expansion:\n%s", changes);
}

static bool run_schema(bw_bytes input) {
    generation run;
    start(&run, (const char *)input.data, input.size);
    bw_gen_schemas *schemas = bw_gen_load(run.gen, &run.files[0].path, 1);
    const bool accepted = check_outputs(schemas);
    if (accepted)
        check_expansion(&run, schemas);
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
    const char *text = input.size ? (const char *)input.data : "";
    const char *line_end = memchr(text, '\n', input.size);
    const size_t first_line = line_end ? (size_t)(line_end - text) : input.size;
    const bool align = *text == '+';
    char *root = strndup(text + align, first_line - align);
    start(&run, text + first_line, input.size - first_line);
    const char *made =
        bw_gen_from_c(run.gen, run.files[0].path,
                      &(bw_gen_c_options){root, align, .bit_order = BW_GEN_LOW_FIRST});
    free(root);
    if (made)
        check_outputs(load_made(&run, made));
    return finish(&run, made != NULL);
}

static void seed_from_c(input_sink *add, void *user) {
    each_file("tests/fuzz/samples/*.declarations", add, user);
}

const target schema_target = {"schema", run_schema, seed_schema};
const target from_c_target = {"from_c", run_from_c, seed_from_c};
