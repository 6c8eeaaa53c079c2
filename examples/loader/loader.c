/* What a game server does with its monster table: loads it, looks a monster up, and saves an edit.
 *
 *     loader TABLE TYPE_ID [NEW_NAME] */
#include "monster_ref.h"

#include <bytewright/encoding.h>

#include <stdlib.h>

static bw_status serve(const char *path, long id, const char *new_name, bw_arena *arena,
                       bw_error *error) {
    monster_ref *table;
    if (monster_ref_load(&table, path, arena, error) != BW_OK)
        return error->status;
    printf("%zu monsters\n", table->monsters.count);

    monster_ref_entry *monster = monster_ref_find_monsters(table, id);
    if (!monster)
        return bw_error_set(error, BW_ERROR_INVALID, "no monster has the id %ld", id);

    /* Names are in the game's own encoding. */
    bw_str name;
    if (bw_to_utf8(&name, monster->name, MONSTER_REF_ENCODING, arena, error) != BW_OK)
        return error->status;
    printf("%s has %d hit points\n", name.data, (int)monster->hp);
    if (!new_name)
        return BW_OK;

    if (bw_from_utf8(&monster->name, bw_str_from(new_name), MONSTER_REF_ENCODING, arena, error))
        return error->status;
    return monster_ref_save(table, path, arena, error);
}

int main(int count, char **words) {
    if (count != 3 && count != 4) {
        (void)fputs("usage: loader TABLE TYPE_ID [NEW_NAME]\n", stderr);
        return 2;
    }
    bw_arena arena = {0};
    bw_error error;
    const bw_status status = serve(words[1], strtol(words[2], NULL, 10), words[3], &arena, &error);
    if (status != BW_OK)
        (void)fprintf(stderr, "%s%s%s\n", error.path, *error.path ? ": " : "", error.message);
    bw_arena_free(&arena);
    return status != BW_OK;
}
