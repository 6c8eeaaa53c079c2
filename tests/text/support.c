/* The bodies of support.h, and allocators that fail on demand. */
#include "support.h"

#include <stdlib.h>

static size_t allocations_left = SIZE_MAX;
static bool allocation_failed;

bool fail_allocation_after(size_t count) {
    const bool failed = allocation_failed;
    allocations_left = count;
    allocation_failed = false;
    return failed;
}

static bool may_allocate(void) {
    if (allocations_left == SIZE_MAX || allocations_left-- > 0)
        return true;
    allocation_failed = true;
    return false;
}

#define WRAP(name, parameters, arguments)                                                          \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        return may_allocate() ? __real_##name arguments : NULL;                                    \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(bw_arena_alloc, (bw_arena * arena, size_t size), (arena, size))
WRAP(bw_arena_copy, (bw_arena * arena, const void *data, size_t size), (arena, data, size))

void bench_end(workbench *bench) {
    bw_arena_free(&bench->arena);
    bw_text_free(&bench->text);
}

bw_bytes bytes_of(workbench *bench, const char *hex) {
    uint8_t *data = bw_arena_alloc(&bench->arena, strlen(hex) + 1);
    size_t size = 0;
    for (; *(hex += strspn(hex, " ")); hex += 2)
        data[size++] = (uint8_t)strtoul((const char[]){hex[0], hex[1], '\0'}, NULL, 16);
    return (bw_bytes){data, size};
}

const char *hex_of(workbench *bench, bw_bytes bytes) {
    char *hex = bw_arena_alloc(&bench->arena, 2 * bytes.size + 1);
    for (size_t i = 0; i < bytes.size; i++)
        snprintf(hex + 2 * i, 3, "%02x", bytes.data[i]);
    return hex;
}

const char *replaced(workbench *bench, const char *text, const char *old, const char *fresh) {
    assert_contains(text, old);
    const char *at = strstr(text, old);
    const size_t size = strlen(text) + strlen(fresh) + 1;
    char *result = bw_arena_alloc(&bench->arena, size);
    snprintf(result, size, "%.*s%s%s", (int)(at - text), text, fresh, at + strlen(old));
    return result;
}

FILE *bench_stream(void) {
    FILE *stream = tmpfile();
    ck_assert_ptr_nonnull(stream);
    return stream;
}

const char *bench_collect(workbench *bench, FILE *stream) {
    const size_t size = (size_t)ftello(stream);
    char *text = bw_arena_alloc(&bench->arena, size + 1);
    rewind(stream);
    ck_assert_uint_eq(fread(text, 1, size, stream), size);
    fclose(stream);
    return text;
}

void *tree_of(workbench *bench, const bw_format *format, bw_bytes bytes) {
    void *root = NULL;
    bw_error *error = &bench->error.cause;
    const bw_status status = format->read(&root, bytes.data, bytes.size, &bench->arena, error);
    ck_assert_msg(status == BW_OK, "%s: %s", error->path, error->message);
    return root;
}

const char *export_of(workbench *bench, const bw_format *format, bw_bytes bytes, bw_syntax syntax) {
    FILE *stream = bench_stream();
    void *root = tree_of(bench, format, bytes);
    ck_assert_int_eq(bw_export(&bench->text, format, root, syntax, stream, &bench->arena, NULL),
                     BW_OK);
    return bench_collect(bench, stream);
}

bw_status import_of(workbench *bench, const bw_format *format, const char *text, bw_syntax syntax) {
    FILE *stream = fmemopen((void *)text, strlen(text), "r");
    const bw_import_options options = {.syntax = syntax, .format = format};
    const bw_status status =
        bw_import(&bench->text, stream, &options, &bench->imported, &bench->arena, &bench->error);
    fclose(stream);
    return status;
}

const char *outcome_of(workbench *bench, const bw_format *format, const char *text,
                       bw_syntax syntax) {
    if (import_of(bench, format, text, syntax) == BW_OK)
        return hex_of(bench, bench->imported.bytes);
    const bw_text_error *error = &bench->error;
    char *line = bw_arena_alloc(&bench->arena, sizeof *error + 64);
    snprintf(line, sizeof *error + 64, "%zu:%zu %s: %s", error->line, error->column,
             error->cause.path, error->cause.message);
    return line;
}

uint64_t next_random(uint64_t *state) {
    uint64_t value = *state += UINT64_C(0x9e3779b97f4a7c15);
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}
