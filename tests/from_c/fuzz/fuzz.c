/* A libFuzzer target: any text gives either an error, or a schema that the front end accepts. */
#include "from_c/from_c.h"
#include "schema/load.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void out_of_memory(pool *memory) {
    (void)memory;
    abort();
}

/* The front end reads only files. This one is left behind, to show a schema that was refused. */
static void expect_valid(pool *memory, const buffer *text) {
    const char *path = "from_c_fuzz.ksy";
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(text->data, 1, text->size, file) != text->size || fclose(file) != 0)
        abort();
    reporter report = {.memory = memory, .stream = stderr};
    program all = {.memory = memory, .report = &report};
    path_list paths = {0}, search = {0};
    PUSH(memory, paths, path);
    if (!load_program(&all, &paths, &search))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    pool memory = {.exhausted = out_of_memory};
    reporter report = {.memory = &memory, .stream = fopen("/dev/null", "w")};
    source input = {"input", pool_copy(&memory, (const char *)data, size), size};
    buffer text = {.memory = &memory};
    if (!report.stream)
        abort();
    bool made = from_c(&report, &input, "SAVE", size % 2 == 0, &text);
    if (made != (report.error_count == 0))
        abort();
    if (made)
        expect_valid(&memory, &text);
    fclose(report.stream);
    pool_free(&memory);
    return 0;
}
