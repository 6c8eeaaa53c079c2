/* Reads, edits, writes and prints a file of each format. It links only libbytewright.a. */
#include "monster_ref.h"
#include "oni_file.h"

#include <stdio.h>
#include <string.h>

static bw_status edit_monsters(bw_bytes in, bw_bytes *out, bw_arena *arena, bw_error *error) {
    monster_ref *file;
    bw_status status = monster_ref_read(&file, in.data, in.size, arena, error);
    if (status != BW_OK)
        return status;
    if (file->monsters.count == 0)
        return bw_error_set(error, BW_ERROR_INVALID, "there is no monster to edit");

    monster_ref_entry *monster = &file->monsters.items[0];
    monster->hp = 9000;
    monster->name = bw_str_from("Great Grey Wolf"); /* its length byte follows by itself */

    status = monster_ref_write(file, out, arena, error);
    if (status == BW_OK)
        monster_ref_print(file, stdout);
    return status;
}

static bw_status edit_melee(bw_bytes in, bw_bytes *out, bw_arena *arena, bw_error *error) {
    oni_file *file;
    bw_status status = oni_file_read(&file, in.data, in.size, arena, error);
    if (status != BW_OK)
        return status;
    oni_objc_entry *object = file->collection.objects.items;
    if (file->collection.objects.count == 0 || object->type != ONI_OBJC_OBJECT_TYPE_MELE ||
        object->body.profile.attacks.count == 0)
        return bw_error_set(error, BW_ERROR_INVALID, "there is no attack to edit");

    /* The pool, the other techniques' places in it and four sizes follow by themselves. */
    oni_mele_move *move =
        oni_mele_move_list_push(&object->body.profile.attacks.items[0].moves, arena);
    if (!move)
        return bw_error_set(error, BW_ERROR_MEMORY, "out of memory");
    move->type = ONI_MELE_MOVE_TYPE_MANEUVER_TAUNT;
    move->param1 = 1.5F;

    status = oni_file_write(file, out, arena, error);
    if (status == BW_OK)
        oni_file_print(file, stdout);
    return status;
}

static bw_status save(const char *path, bw_bytes content, bw_error *error) {
    FILE *stream = fopen(path, "wb");
    bool saved = stream && fwrite(content.data, 1, content.size, stream) == content.size;
    if (stream && fclose(stream) != 0)
        saved = false;
    return saved ? BW_OK : bw_error_set(error, BW_ERROR_IO, "cannot write %s", path);
}

int main(int argc, char **argv) {
    static uint8_t data[1 << 20];
    if (argc != 3 || (strcmp(argv[1], "monsters") != 0 && strcmp(argv[1], "melee") != 0)) {
        fputs("usage: demo monsters|melee OUT < IN\n", stderr);
        return 2;
    }
    bw_arena arena = {0};
    bw_error error;
    bw_bytes in = {data, fread(data, 1, sizeof data, stdin)}, out = {0};
    bw_status status;
    if (!feof(stdin))
        status = bw_error_set(&error, BW_ERROR_IO, "the input is unreadable, or over 1 MiB");
    else if (strcmp(argv[1], "monsters") == 0)
        status = edit_monsters(in, &out, &arena, &error);
    else
        status = edit_melee(in, &out, &arena, &error);
    if (status == BW_OK)
        status = save(argv[2], out, &error);
    if (status != BW_OK)
        fprintf(stderr, "demo: %s%s%s\n", error.path, *error.path ? ": " : "", error.message);
    bw_arena_free(&arena);
    return status != BW_OK;
}
