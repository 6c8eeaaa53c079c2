/* random-schema SEED FOLDER: writes a seed's schemas there, and prints the id of the main one.
 * random-schema SEED FOLDER LIBRARY: checks the code that was compiled from them. It leaves the
 * last file that it tried in FOLDER/input. Every third seed has plain names, and leaves files
 * with their values in FOLDER/values.jsonl. */
#include "trial.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 12, EDITED = 12, DAMAGED = 4, ARENA_LIMIT = 128 << 20, SMALL_TREE = 256 << 10 };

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

/* A damaged count may ask for many items of no bytes, and the checks keep several trees. */
static bool is_small(const trial *run, bw_bytes file) {
    bw_arena arena = {.limit = SMALL_TREE};
    void *root = NULL;
    const bw_status status = run->product.format->read(&root, file.data, file.size, &arena, NULL);
    bw_arena_free(&arena);
    return status != BW_ERROR_LIMIT;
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
    const bw_bytes input = save(run, "input", copy, size);
    run->damaged++;
    if (is_small(run, input)) {
        run->damaged_accepted += check_file(&run->product, input);
        check_pieces(run, input);
    }
    free(copy);
}

static void list_values(trial *run, const sample *made, buffer *values) {
    buffer line = {.memory = run->in.memory};
    print_values(&line, made->root, &run->in);
    if (!run->in.wide)
        buffer_format(values, "[\"%s\",%s]\n",
                      hex_of(run->in.memory, made->file.data, made->file.size), buffer_text(&line));
}

static void check_sample(trial *run, const sample *made, bool tidy) {
    subject *product = &run->product;
    const bw_bytes file = save(run, "input", made->file.data, made->file.size);
    const char *found = tree_difference(product, &run->in, require_read(product, "read", file),
                                        made->root, ALL_INSTANCES);
    if (found)
        broken("read: %s", found);
    run->files++;
    (void)check_file(product, file);
    check_pieces(run, file);
    for (int i = 0; i < DAMAGED; i++) {
        bw_arena_reset(&product->arena);
        check_damaged(run, file);
    }
    bw_arena_reset(&product->arena);
    save(run, "input", made->file.data, made->file.size);
    /* A view can only be given a value in a tree that was read. */
    if (tidy && !run->whole.in_place)
        check_built(run, &made->file);
    for (int i = 0; i < EDITED; i++) {
        bw_arena_reset(&product->arena);
        check_edits(run, &made->file, tidy);
    }
    if (tidy)
        check_patches(run, &made->file);
    check_export(run, &made->file);
    bw_arena_reset(&product->arena);
}

/* Each file has dice of its own, so that what happens to one leaves the others as they are. */
static void check_samples(trial *run) {
    dice seeds = run->luck;
    buffer values = {.memory = seeds.memory};
    for (int i = 0; i < SAMPLES; i++) {
        pool memory = {.exhausted = out_of_memory};
        run->luck = (dice){&memory, roll(&seeds), false};
        run->in = (world){&memory, .whole = &run->whole};
        const sample made = invent_sample(&run->luck, &run->in, i % 2 == 0);
        if (made.root && seeds.plain_names)
            list_values(run, &made, &values);
        if (made.root)
            check_sample(run, &made, i % 2 == 0);
        pool_free(&memory);
    }
    run->luck = seeds;
    if (seeds.plain_names)
        save(run, "values.jsonl", buffer_text(&values), values.size);
}

static void *symbol(const trial *run, void *library, const char *suffix) {
    const char *name = pool_format(run->luck.memory, "%s_%s", run->whole.root->id, suffix);
    void *found = library ? dlsym(library, name) : NULL;
    if (!found)
        broken("%s", dlerror());
    return found;
}

static void find_record_functions(trial *run, void *library) {
    record_functions *all = &run->records;
    const struct {
        const char *suffix;
        void *place;
    } wanted[] = {{"read", &all->read},
                  {"read_head", &all->read_head},
                  {"read_next", &all->read_next},
                  {"write_head", &all->write_head},
                  {"write_next", &all->write_next},
                  {"write_last", &all->write_last}};
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        void *found = dlsym(
            library, pool_format(run->luck.memory, "%s_%s", run->whole.root->id, wanted[i].suffix));
        memcpy(wanted[i].place, (void *)&found, sizeof found);
    }
}

static void check_library(trial *run, const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    run->product.format = symbol(run, library, "format");
    run->product.trace = symbol(run, library, "trace");
    if (strcmp(run->product.format->title, run->whole.title) != 0)
        broken("the title became `%s`", run->product.format->title);
    memcpy(&run->lenient_write, &(void *){symbol(run, library, "write")}, sizeof(void *));
    find_record_functions(run, library);
    run->product.arena.limit = ARENA_LIMIT;
    check_samples(run);
    printf("%u files, %u edits, %u refused, %u confirmed, %u damaged, %u accepted, %u streams, %u "
           "items\n",
           run->files, run->edits, run->refused, run->judged, run->damaged, run->damaged_accepted,
           run->streams, run->streamed_items);
    subject_free(&run->product);
}

/* Now and then a schema's parts contradict each other. */
static bool has_files(const design *whole) {
    pool memory = {.exhausted = out_of_memory};
    const bool found =
        invent_sample(&(dice){.memory = &memory}, &(world){&memory, .whole = whole}, true).root;
    pool_free(&memory);
    return found;
}

/* Few roots end in a list by chance, so every fourth seed asks for one, and every eighth for one
 * of structs. */
static bool suits_seed(const design *whole, uint64_t seed) {
    const member *last = last_field(whole);
    return seed % 4 != 0 || (last->count.kind != RULE_NONE && whole->area == AREA_NONE &&
                             (seed % 8 != 0 || last->cases[0].is == FORM_RECORD));
}

int main(int count, char **arguments) {
    if (count != 3 && count != 4) {
        (void)fputs("usage: random-schema SEED FOLDER [LIBRARY]\n", stderr);
        return 2;
    }
    pool memory = {.exhausted = out_of_memory};
    const uint64_t seed = strtoull(arguments[1], NULL, 10);
    trial run = {.luck = {&memory, seed, .plain_names = seed % 3 == 0}, .folder = arguments[2]};
    do
        run.whole = invent_design(&run.luck);
    while (!suits_seed(&run.whole, seed) || !has_files(&run.whole));
    if (count == 4) {
        check_library(&run, arguments[3]);
    } else {
        save_schema(&run, run.whole.root);
        EACH(const record, imported, run.whole.imports)
            save_schema(&run, imported);
        puts(run.whole.root->id);
    }
    pool_free(&memory);
    return run.faults != 0;
}
