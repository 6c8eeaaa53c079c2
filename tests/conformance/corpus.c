/* Reads Kaitai's test files with the generator's own YAML loader. */
#include "corpus.h"

#include "support/buffer.h"

#include <stdio.h>
#include <stdlib.h>

static void out_of_memory(pool *memory) {
    (void)memory;
    abort();
}

static void print(void *user, const bw_gen_diagnostic *diagnostic) {
    (void)user;
    fputs(diagnostic->display, stderr);
}

reporter *corpus_reporter(void) {
    static pool memory = {.exhausted = out_of_memory};
    static reporter report = {.memory = &memory, .listen = print};
    return &report;
}

const source *corpus_read(const char *path) {
    buffer text = {.memory = corpus_reporter()->memory};
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    char chunk[4096];
    while (!feof(stream) && !ferror(stream))
        buffer_append(&text, chunk, fread(chunk, 1, sizeof chunk, stream));
    fclose(stream);
    source *file = POOL_NEW(text.memory, source);
    *file = (source){path, buffer_text(&text), text.size};
    return file;
}

const node *corpus_parse(const source *file) {
    const node *tree = tree_parse(corpus_reporter(), file);
    if (!tree)
        exit(EXIT_FAILURE);
    return tree;
}
