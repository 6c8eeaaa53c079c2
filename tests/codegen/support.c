/* Checks examples against generated code, directly and through JSON. */
#include "support.h"

#include <bytewright/path.h>

#include <stdlib.h>
#include <string.h>

bw_bytes from_hex(const char *hex, bw_arena *arena) {
    uint8_t *data = bw_arena_alloc(arena, strlen(hex));
    size_t size = 0;
    for (; *hex; hex += *hex == ' ' ? 1 : 2)
        if (*hex != ' ')
            data[size++] = (uint8_t)strtoul((char[]){hex[0], hex[1], '\0'}, NULL, 16);
    return (bw_bytes){data, size};
}

static const char *to_hex(bw_bytes bytes, bw_arena *arena) {
    char *hex = bw_arena_alloc(arena, 2 * bytes.size + 1);
    for (size_t i = 0; i < bytes.size; i++)
        (void)snprintf(hex + 2 * i, 3, "%02x", bytes.data[i]);
    return hex;
}

void expect_bytes(bw_bytes actual, const char *hex, bw_arena *arena) {
    ck_assert_str_eq(to_hex(actual, arena), to_hex(from_hex(hex, arena), arena));
}

void expect_error(const bw_error *error, const char *expected) {
    const size_t size = strcspn(expected, ":");
    ck_assert_msg(strlen(error->path) == size && strncmp(error->path, expected, size) == 0 &&
                      strstr(error->message, expected + size + 2),
                  "expected \"%s\", got \"%s: %s\"", expected, error->path, error->message);
}

/* Reads the input, and checks that it writes back. */
static void *read_whole(const bw_format *format, const char *input, bw_arena *arena) {
    const bw_bytes bytes = from_hex(input, arena);
    bw_error error;
    bw_bytes out;
    void *root = NULL;
    ck_assert_msg(format->read(&root, bytes.data, bytes.size, arena, &error) == BW_OK &&
                      format->write(root, &out, arena, &error) == BW_OK,
                  "%s: %s", error.path, error.message);
    expect_bytes(out, input, arena);
    return root;
}

static void *through_json(bw_text *text, const bw_format *format, const char *input,
                          bw_arena *arena) {
    FILE *json = tmpfile();
    bw_text_error error;
    bw_imported imported;
    ck_assert_int_eq(
        bw_export(text, format, read_whole(format, input, arena), BW_JSON, json, arena, NULL),
        BW_OK);
    rewind(json);
    ck_assert_msg(bw_import(text, json, &(bw_import_options){.format = format}, &imported, arena,
                            &error) == BW_OK,
                  "%s: %s", error.cause.path, error.cause.message);
    (void)fclose(json);
    expect_bytes(imported.bytes, input, arena);
    return imported.root;
}

void check_value(const bw_format *format, const example *given) {
    bw_arena arena = {0};
    bw_text text = {0};
    bw_error error = {0};
    char json[256] = "";
    if (given->action) {
        void *root = through_json(&text, format, given->input, &arena);
        FILE *stream = fmemopen(json, sizeof json, "w");
        (void)bw_path_get(&text, format->root, root, given->action, stream, &arena, &error);
        (void)fclose(stream);
        json[strcspn(json, "\n")] = '\0';
    } else {
        const bw_bytes bytes = from_hex(given->input, &arena);
        void *root = NULL;
        ck_assert_int_ne(format->read(&root, bytes.data, bytes.size, &arena, &error), BW_OK);
    }
    if (strchr(given->outcome, ':'))
        expect_error(&error, given->outcome);
    else
        ck_assert_msg(strcmp(json, given->outcome) == 0, "expected %s, got %s%s", given->outcome,
                      json, error.message);
    bw_text_free(&text);
    bw_arena_free(&arena);
}
