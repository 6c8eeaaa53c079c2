/* Reads a file with its views claimed, as far as they are sure to give the file back. */
#include "claims.h"

enum { MOST_TRIALS = 64 };

/* The views of a schema are tried one after another. Those that are yet to be stay unclaimed. */
typedef struct trials {
    const bw_field *views[MOST_TRIALS];
    bool passed[MOST_TRIALS];
    size_t count;
    bool wants_more; /* the next view that is met is the next to be tried */
} trials;

static bool has_passed(void *user, const bw_field *view) {
    trials *self = user;
    for (size_t i = 0; i < self->count; i++)
        if (self->views[i] == view)
            return self->passed[i];
    if (!self->wants_more)
        return false;
    self->wants_more = false;
    self->views[self->count] = view;
    return self->passed[self->count++] = true;
}

static bw_status read_claiming(const bw_format *format, bw_bytes file, bw_claiming *claiming,
                               bw_tree *tree, bw_error *error) {
    BW_PASS(format->read(&tree->root, file.data, file.size, tree->arena, error));
    return bw_claim_views(claiming, format->root, *tree, error);
}

/* A copy has only what text has: no streams, and no places for its views. */
static bw_status write_copy(const bw_format *format, bw_tree tree, bw_bytes *written,
                            bw_error *error) {
    const bw_shape shape = bw_type_shape(format->root);
    void *copy = bw_arena_items(tree.arena, 1, shape.size);
    if (!copy)
        return bw_arena_exhausted(tree.arena, error);
    BW_PASS(bw_item_copy(&shape, copy, tree.arena, tree.root, tree.arena, error));
    return format->write(copy, written, tree.arena, error);
}

/* Fails only for lack of memory. */
static bw_status try_claims(const bw_format *format, bw_bytes file, bw_claiming claiming,
                            size_t limit, bool *passed, bw_error *error) {
    bw_arena scratch = {.limit = limit};
    bw_tree tree = {NULL, &scratch};
    bw_bytes written = file;
    bw_status status = read_claiming(format, file, &claiming, &tree, error);
    if (status == BW_OK && claiming.count > 0)
        status = write_copy(format, tree, &written, error);
    *passed = status == BW_OK && written.size == file.size &&
              (file.size == 0 || memcmp(written.data, file.data, file.size) == 0);
    bw_arena_free(&scratch);
    return status == BW_ERROR_MEMORY ? status : BW_OK;
}

bw_status bw_read_described(const bw_format *format, void **root, bw_bytes file, bw_arena *arena,
                            bw_error *error) {
    if (!format->root->has_views)
        return format->read(root, file.data, file.size, arena, error);
    trials each = {0};
    bw_claiming claiming = {.user = &each};
    bool all_passed;
    BW_PASS(try_claims(format, file, claiming, arena->limit, &all_passed, error));
    claiming.allows = all_passed ? NULL : has_passed;
    while (!all_passed && !each.wants_more && each.count < MOST_TRIALS) {
        bool good = false;
        each.wants_more = true;
        BW_PASS(try_claims(format, file, claiming, arena->limit, &good, error));
        if (!each.wants_more)
            each.passed[each.count - 1] = good;
    }
    each.wants_more = false;
    bw_tree tree = {NULL, arena};
    const bw_status status = read_claiming(format, file, &claiming, &tree, error);
    *root = status == BW_OK ? tree.root : NULL;
    return status;
}
