/* driver CODE SYMBOL [DATA [EXCEPTION]]: reads a spec's data with its compiled schema, evaluates
 * the asserts that prepare_spec.c added, and writes the data back directly and through text. CODE
 * is a shared library, or a schema to compile in memory. */
#include "generator_host.h"
#include "tool/compile/loading.h"

#include <bytewright/descriptor.h>
#include <bytewright/text.h>

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

typedef struct trial {
    const bw_format *format;
    bw_bytes input;
    bw_arena arena;
    bw_error error;
    void *root;
    bool failed;
} trial;

static void fail(trial *run, const char *step, const char *problem) {
    printf("%s: %s\n", step, problem);
    run->failed = true;
}

static bool succeeded(trial *run, const char *step, bw_status status) {
    if (status != BW_OK) {
        printf("%s: status %d at `%s`, offset %zu: %s\n", step, (int)status, run->error.path,
               (size_t)run->error.offset, run->error.message);
        run->failed = true;
    }
    return status == BW_OK;
}

/* The buffer is exactly as large as the file, so that the sanitizer sees any read past its end. */
static bw_bytes read_file(const char *path) {
    FILE *stream = fopen(path, "rb");
    const long size = stream && fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    uint8_t *data = size < 0 ? NULL : malloc((size_t)size);
    if (!data || fseek(stream, 0, SEEK_SET) != 0 ||
        fread(data, 1, (size_t)size, stream) != (size_t)size) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    (void)fclose(stream);
    return (bw_bytes){data, (size_t)size};
}

static bw_status read_tree(trial *run) {
    return run->format->read(&run->root, run->input.data, run->input.size, &run->arena,
                             &run->error);
}

static void expect_input(trial *run, const char *step, bw_bytes output) {
    size_t same = 0;
    while (same < output.size && same < run->input.size &&
           output.data[same] == run->input.data[same])
        same++;
    if (same != output.size || same != run->input.size) {
        printf("%s: %zu bytes for %zu, which differ from offset %zu\n", step, output.size,
               run->input.size, same);
        run->failed = true;
    }
}

static void write_back(trial *run, const char *step) {
    bw_bytes output = {0};
    if (succeeded(run, step, run->format->write(run->root, &output, &run->arena, &run->error)))
        expect_input(run, step, output);
}

static void write_back_through(trial *run, bw_syntax syntax) {
    const char *step = syntax == BW_JSON ? "JSON" : "YAML";
    const bw_import_options options = {.syntax = syntax, .format = run->format};
    bw_text text = {0};
    FILE *stream = tmpfile();
    if (!stream) {
        fail(run, step, "no temporary file");
        return;
    }
    if (succeeded(run, "read", read_tree(run)) &&
        succeeded(
            run, step,
            bw_export(&text, run->format, run->root, syntax, stream, &run->arena, &run->error)) &&
        fseek(stream, 0, SEEK_SET) == 0) {
        bw_imported imported = {0};
        bw_text_error error = {0};
        const bw_status status = bw_import(&text, stream, &options, &imported, &run->arena, &error);
        run->error = error.cause;
        if (succeeded(run, step, status))
            expect_input(run, step, imported.bytes);
    }
    bw_text_free(&text);
    (void)fclose(stream);
}

static void check_assert(trial *run, const bw_field *field) {
    const char *kind = strrchr(field->id, '_') + 1;
    const bool holds = strcmp(kind, "holds") == 0;
    if (!holds && strcmp(kind, "absent") != 0 && strcmp(kind, "fails") != 0)
        return;
    bw_items value = {0};
    const bw_status status = bw_field_get(field, run->root, &value, &run->arena, &run->error);
    if (holds && succeeded(run, field->id, status) && !bw_integer_get(field->shape, value.data))
        fail(run, field->id, "is false");
    if (strcmp(kind, "fails") == 0 && (status == BW_OK || status == BW_ABSENT))
        fail(run, field->id, "does not fail");
    if (strcmp(kind, "absent") == 0 && status != BW_ABSENT && succeeded(run, field->id, status) &&
        bw_resolve(field->shape, value.data).data)
        fail(run, field->id, "has a value");
}

static void check_tree(trial *run) {
    const bw_type *root = run->format->root;
    write_back(run, "write");
    if (!succeeded(run, "read", read_tree(run)))
        return;
    for (size_t i = 0; i < root->field_count; i++)
        if (strncmp(root->fields[i].id, "assert_", strlen("assert_")) == 0)
            check_assert(run, &root->fields[i]);
    write_back(run, "write after reading instances");
    write_back_through(run, BW_JSON);
    write_back_through(run, BW_YAML);
}

/* Kaitai's own runners also read the root's positioned instances before they expect the failure. */
static void check_exception(trial *run, bw_status status, const char *exception) {
    const bw_type *root = run->format->root;
    for (size_t i = 0; (status == BW_OK || status == BW_ABSENT) && i < root->field_count; i++) {
        bw_items value = {0};
        if (root->fields[i].role == BW_ROLE_VIEW)
            status = bw_field_get(&root->fields[i], run->root, &value, &run->arena, &run->error);
    }
    const bool truncated = strcmp(exception, "EndOfStreamError") == 0;
    const bool invalid = strncmp(exception, "Validation", strlen("Validation")) == 0;
    if (status == BW_OK || status == BW_ABSENT)
        fail(run, exception, "the data was accepted");
    else if ((truncated && status != BW_ERROR_TRUNCATED) || (invalid && status != BW_ERROR_INVALID))
        succeeded(run, exception, status);
}

static const bw_format *compile(const char *path, const char *symbol, const char **problem) {
    static generator_host host;
    static bw_arena memory;
    const char *search[] = {getenv("KAITAI_IMPORTS"), getenv("KAITAI_FORMATS")};
    const char *routines = "tests/conformance/routines.c";
    const void *format = NULL;
    bw_gen *gen = host_open(&host, search, search[0] && search[1] ? 2 : 0);
    bw_gen_schemas *schemas = gen ? bw_gen_load(gen, &path, 1) : NULL;
    const bw_gen_files *files =
        schemas ? bw_gen_emit(schemas, &(bw_gen_request){.trace = true}) : NULL;
    *problem = files ? code_load(&(code_job){
                           &memory, gen, files, NULL, {&routines, 1}, {&symbol, 1}, &format})
                     : "the schema is refused";
    return format;
}

static const bw_format *load(const char *path, const char *symbol, const char **problem) {
    void *library = dlopen(path, RTLD_NOW);
    const bw_format *format = library ? dlsym(library, symbol) : NULL;
    *problem = dlerror();
    return format;
}

int main(int count, char **arguments) {
    const char *problem = "usage: driver CODE SYMBOL [DATA [EXCEPTION]]";
    trial run = {0};
    if (count >= 3 && count <= 5)
        run.format =
            (strstr(arguments[1], ".ksy") ? compile : load)(arguments[1], arguments[2], &problem);
    if (!run.format)
        puts(problem);
    if (!run.format || count == 3)
        return run.format ? EXIT_SUCCESS : EXIT_FAILURE;
    (void)setvbuf(stdout, NULL, _IONBF, 0);
    run.input = read_file(arguments[3]);
    const bw_status status = read_tree(&run);
    if (count == 5)
        check_exception(&run, status, arguments[4]);
    else if (succeeded(&run, "read", status))
        check_tree(&run);
    bw_arena_free(&run.arena);
    free((void *)run.input.data);
    return run.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
