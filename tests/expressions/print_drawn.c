/* Prints a file of the schema that expressions.js has drawn. */
#include <bytewright/descriptor.h>
#include <bytewright/print.h>

extern const bw_format drawn_format;

int main(int count, char **words) {
    uint8_t data[256];
    FILE *input = count == 2 ? fopen(words[1], "rb") : NULL;
    if (!input)
        return 2;
    const size_t size = fread(data, 1, sizeof data, input);
    (void)fclose(input);
    bw_arena arena = {0};
    void *file = NULL;
    const bool printed =
        drawn_format.read(&file, data, size, &arena, NULL) == BW_OK &&
        bw_print(drawn_format.root, file, stdout, &(bw_print_options){.arena = &arena}) == BW_OK;
    bw_arena_free(&arena);
    return !printed;
}
