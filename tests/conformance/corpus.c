/* Reads Kaitai's test files with the generator's own YAML loader. */
#include "corpus.h"

#include "support/files.h"

#include <stdlib.h>

static void out_of_memory(pool *memory) {
    (void)memory;
    abort();
}

reporter *corpus_reporter(void) {
    static pool memory = {.exhausted = out_of_memory};
    static reporter report = {.memory = &memory};
    report.stream = stderr;
    return &report;
}

const source *corpus_read(const char *path) {
    const source *file = file_read(corpus_reporter(), path, (location){0});
    if (!file)
        exit(EXIT_FAILURE);
    return file;
}

const node *corpus_parse(const source *file) {
    const node *tree = tree_parse(corpus_reporter(), file);
    if (!tree)
        exit(EXIT_FAILURE);
    return tree;
}
