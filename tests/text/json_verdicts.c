/* json-verdicts tokens|import: says what becomes of JSON texts, for against_python.py. Each comes
 * on standard input after a line with its size, and gets one line: its tokens, or the file that it
 * imports to, or else `refused` and the message. */
#include "text/document/events.h"

#include <stdlib.h>
#include <string.h>

extern const bw_format oni_objc_format;

static void put_hex(const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        printf("%02x", ((const uint8_t *)data)[i]);
}

static void list_tokens(bw_str text) {
    const bw_source source = {.syntax = BW_JSON, .text = text};
    bw_fault fault = {0};
    bw_parser *parser = bw_parser_open(&source, &fault);
    while (parser && bw_parser_next(parser)) {
        putchar("k#?sbn{[."[parser->token.event]);
        put_hex(parser->token.text.data, parser->token.text.size);
        putchar(' ');
    }
    if (!parser || bw_parser_close(parser) != BW_OK)
        printf("refused %s", fault.error.message);
}

/* All imports share their settings, so that each meets the leads that earlier ones left. */
static void import(bw_text *settings, bw_str text) {
    const bw_import_options options = {.syntax = BW_JSON, .format = &oni_objc_format};
    bw_arena arena = {0};
    bw_imported imported;
    bw_text_error error;
    FILE *stream = fmemopen((void *)text.data, text.size, "r");
    if (!stream)
        abort();
    if (bw_import(settings, stream, &options, &imported, &arena, &error) == BW_OK)
        put_hex(imported.bytes.data, imported.bytes.size);
    else
        printf("refused %s", error.cause.message);
    (void)fclose(stream);
    bw_arena_free(&arena);
}

int main(int count, char **arguments) {
    bw_text settings = {0};
    char line[32];
    while (count == 2 && fgets(line, sizeof line, stdin)) {
        const size_t size = strtoul(line, NULL, 10);
        char *text = malloc(size + 1);
        if (!text || fread(text, 1, size, stdin) != size)
            abort();
        if (strcmp(arguments[1], "tokens") == 0)
            list_tokens((bw_str){text, size});
        else
            import(&settings, (bw_str){text, size});
        putchar('\n');
        free(text);
    }
    bw_text_free(&settings);
    return count != 2;
}
