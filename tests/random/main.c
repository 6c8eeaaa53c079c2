/* random-schema SEED FOLDER: writes a seed's schemas there, and prints the id of the main one.
 * random-schema SEED FOLDER LIBRARY: checks the code that was compiled from them. It leaves the
 * last file that it tried in FOLDER/input. Every third seed has plain names, and leaves files
 * with their values in FOLDER/values.jsonl. */
#include "trees.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 12, EDITS = 8, DAMAGED = 8 };

typedef struct trial {
    dice luck;
    design whole;
    const char *folder;
    subject product;
    buffer values;
    unsigned edits_written, damaged_accepted;
} trial;

static void out_of_memory(pool *memory) {
    (void)memory;
    broken("no memory for the model");
}

static bw_bytes save(const trial *run, const char *name, const char *data, size_t size) {
    const char *path = pool_format(run->luck.memory, "%s/%s", run->folder, name);
    FILE *stream = fopen(path, "wb");
    if (!stream || fwrite(data, 1, size, stream) != size || fclose(stream) != 0)
        broken("cannot write %s", path);
    return bw_bytes_from(data, size);
}

static void save_schema(const trial *run, const record *top) {
    const char *text = print_schema(run->luck.memory, &run->whole, top);
    save(run, pool_format(run->luck.memory, "%s.ksy", top->id), text, strlen(text));
}

static void check_written(trial *run, const sample *made) {
    subject *product = &run->product;
    bw_bytes written = {0};
    require_ok(product, "writing the values",
               product->format->write(build_tree(product, made->root), &written, &product->arena,
                                      &product->error));
    /* Where movable data goes is up to the writer. */
    if (run->whole.area == AREA_NONE)
        require_same_bytes("writing the values", written,
                           bw_bytes_from(made->file.data, made->file.size));
    buffer file = {.memory = run->luck.memory};
    buffer_append(&file, (const char *)written.data, written.size);
    require_values(product, require_read(product, "reading the values back", written), made->root,
                   &file, false);
}

/* The copy is exactly as large as the file, so that the sanitizer sees any read past its end. */
static void check_damaged(trial *run, bw_bytes file) {
    const size_t size = one_in(&run->luck, 3) ? 1 + below(&run->luck, file.size) : file.size;
    char *copy = malloc(size);
    if (!copy)
        broken("no memory for a file");
    memcpy(copy, file.data, size);
    const size_t at = below(&run->luck, size);
    copy[at] = (char)roll_integer(&run->luck, 8, false);
    run->damaged_accepted += check_file(&run->product, save(run, "input", copy, size));
    free(copy);
}

static void list_values(trial *run, const sample *made, bool wide) {
    buffer line = {.memory = run->luck.memory};
    buffer_add(&line, "[\"");
    for (size_t i = 0; i < made->file.size; i++)
        buffer_format(&line, "%02x", (uint8_t)made->file.data[i]);
    buffer_add(&line, "\",");
    print_values(&line, made->root, &made->file, &wide);
    if (!wide)
        buffer_format(&run->values, "%s]\n", buffer_text(&line));
}

static void check_sample(trial *run, bool tidy) {
    subject *product = &run->product;
    bool wide = false;
    const sample made = invent_sample(&run->luck, &run->whole, tidy, &wide);
    const bw_bytes file = save(run, "input", made.file.data, made.file.size);
    require_values(product, require_read(product, "read", file), made.root, &made.file, true);
    list_values(run, &made, wide);
    (void)check_file(product, file);
    if (tidy)
        check_written(run, &made);
    for (int i = 0; i < EDITS; i++)
        run->edits_written += check_edit(product, &run->luck, file);
    for (int i = 0; i < DAMAGED; i++)
        check_damaged(run, file);
    bw_arena_reset(&product->arena);
}

static void *symbol(const trial *run, void *library, const char *suffix) {
    const char *name = pool_format(run->luck.memory, "%s_%s", run->whole.root->id, suffix);
    void *found = library ? dlsym(library, name) : NULL;
    if (!found)
        broken("%s", dlerror());
    return found;
}

static void check_library(trial *run, const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    run->product.format = symbol(run, library, "format");
    run->product.trace = symbol(run, library, "trace");
    if (strcmp(run->product.format->title, run->whole.title) != 0)
        broken("the title became `%s`", run->product.format->title);
    for (int i = 0; i < SAMPLES; i++)
        check_sample(run, i % 2 == 0);
    if (run->luck.plain_names)
        save(run, "values.jsonl", buffer_text(&run->values), run->values.size);
    printf("%d files, %u of %d edits written, %u of %d damaged files accepted\n", SAMPLES,
           run->edits_written, SAMPLES * EDITS, run->damaged_accepted, SAMPLES * DAMAGED);
    subject_free(&run->product);
}

int main(int count, char **arguments) {
    if (count != 3 && count != 4) {
        (void)fputs("usage: random-schema SEED FOLDER [LIBRARY]\n", stderr);
        return 2;
    }
    pool memory = {.exhausted = out_of_memory};
    const uint64_t seed = strtoull(arguments[1], NULL, 10);
    trial run = {.luck = {&memory, seed, .plain_names = seed % 3 == 0},
                 .folder = arguments[2],
                 .values = {.memory = &memory}};
    run.whole = invent_design(&run.luck);
    if (count == 4) {
        check_library(&run, arguments[3]);
    } else {
        save_schema(&run, run.whole.root);
        EACH(const record, imported, run.whole.imports)
            save_schema(&run, imported);
        puts(run.whole.root->id);
    }
    pool_free(&memory);
    return 0;
}
