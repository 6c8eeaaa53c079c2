/* Lists the values of a file, or sets one integer in it, whatever its format is. Build it with
 * -DFORMAT=ID_format, the format's ID.c and ID_print.c, and libbytewright.a. */
#include <bytewright/reflect.h>
#include <bytewright/show.h>

#include <stdlib.h>

#ifndef FORMAT
#define FORMAT monster_ref_format
#endif
extern const bw_format FORMAT;

static bw_status list(void *out, const bw_match *at, bw_error *error) {
    const bw_value value = bw_resolve(at->shape, at->repeated ? NULL : at->items.data);
    if (value.data && bw_is_scalar(value.shape)) {
        bw_show_path(out, at->path, NULL, NULL);
        bw_sink_text(out, " = ");
        bw_show_scalar(out, value, &(bw_print_options){0});
        bw_sink_char(out, '\n');
    }
    return bw_sink_status(out, error);
}

/* `user` is a path and a number. The path becomes NULL once it is found. */
static bw_status set(void *user, const bw_match *at, bw_error *error) {
    char **edit = user, *end;
    if (!edit[0] || at->repeated || strcmp(bw_path_spell(at->path).text, edit[0]) != 0)
        return BW_OK;
    edit[0] = NULL;
    const bool minus = edit[1][0] == '-';
    const bw_whole number = {minus, strtoull(edit[1] + minus, &end, 0)};
    const bw_value value = bw_resolve(at->shape, at->items.data);
    if (*end || end == edit[1] + minus || !value.data || !bw_whole_store(value, number))
        return bw_error_set(error, BW_ERROR_INVALID, "cannot hold %s", edit[1]);
    return BW_OK;
}

int main(int argc, char **argv) {
    static char input[16 << 20];
    bw_arena arena = {0};
    bw_tree tree = {NULL, &arena};
    bw_sink out = {.stream = stdout};
    bw_bytes bytes = {NULL, 0};
    bw_error error = {.message = "usage: inspect [PATH INTEGER] < FILE, of under 16 MiB"};
    const bool editing = argc == 3;
    const size_t size = argc == 1 || editing ? fread(input, 1, sizeof input, stdin) : sizeof input;
    bool ok = size < sizeof input && !FORMAT.read(&tree.root, input, size, &arena, &error) &&
              !bw_walk(FORMAT.root, tree, BW_SCOPE_DATA, editing ? set : list,
                       editing ? (void *)&argv[1] : &out, &error);
    if (ok && editing)
        ok = !(argv[1] ? bw_error_set(&error, BW_ERROR_INVALID, "no value at %s", argv[1])
                       : FORMAT.write(tree.root, &bytes, &arena, &error));
    bw_sink_write(&out, (const char *)bytes.data, bytes.size);
    if (bw_sink_close(&out, &error) != BW_OK || !ok)
        fprintf(stderr, "%s%s%s\n", error.path, *error.path ? ": " : "", error.message);
    bw_arena_free(&arena);
    return !ok || out.status != BW_OK;
}
