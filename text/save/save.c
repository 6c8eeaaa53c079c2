/* The one way from an edited tree to a file's bytes: write, read back, compare, test the rules. */
#include "checksums.h"
#include "edits.h"
#include "file_name.h"
#include "unparsed.h"

#include "../infer/stale.h"
#include "core/arena.h"
#include "reflect/audit.h"

/* Padding and the output's growth can take this many times the memory of an honest tree. */
enum { OUTPUT_PER_TREE_BYTE = 16 };

typedef struct saving {
    const bw_format *format;
    const bw_save_options *options;
    bw_tree tree;
    bw_edits *edits;
    bw_arena scratch; /* for the tree that is read back, and then for the original's */
    bw_error *error;
    bool exhausted;
    bw_stale_guard guard;
} saving;

static bw_status write_within_budget(const saving *save, bw_bytes *bytes) {
    bw_arena *arena = save->tree.arena;
    const size_t limit = arena->limit, budget = bw_arena_budget(arena);
    if (limit == 0 && arena->held < (SIZE_MAX - budget) / OUTPUT_PER_TREE_BYTE)
        arena->limit = budget + OUTPUT_PER_TREE_BYTE * arena->held;
    const bw_status status = save->format->write(save->tree.root, bytes, arena, save->error);
    arena->limit = limit;
    return status;
}

static bw_status read_back(saving *save, bw_bytes bytes, void **root) {
    bw_error cause;
    const bw_status status =
        save->format->read(root, bytes.data, bytes.size, &save->scratch, &cause);
    if (status == BW_OK)
        return BW_OK;
    const bool exhausted = status == BW_ERROR_MEMORY || status == BW_ERROR_LIMIT;
    const bw_status result =
        bw_error_set(save->error, exhausted ? status : BW_ERROR_UNWRITABLE, "%s%s",
                     exhausted ? "" : "the result could not be read again: ", cause.message);
    if (save->error)
        memcpy(save->error->path, cause.path, sizeof cause.path);
    return result;
}

static bw_status compare(saving *save, void *reread) {
    const bw_type *type = save->format->root;
    bw_difference difference;
    BW_PASS(bw_compare_trees(type, save->tree, type, (bw_tree){reread, &save->scratch},
                             BW_SCOPE_DATA, &difference, save->error));
    if (!difference.found)
        return BW_OK;
    bw_error_set(save->error, BW_ERROR_UNWRITABLE,
                 "this would read back as something else than was meant");
    if (save->error)
        memcpy(save->error->path, difference.path.text, sizeof save->error->path);
    return BW_ERROR_UNWRITABLE;
}

/* A rule that cannot be tested is for `check` to report. Only lack of memory stops a save. */
static void keep_exhaustion(void *save, const bw_error *error) {
    ((saving *)save)->exhausted |= error->status == BW_ERROR_MEMORY;
}

static void pass_on(void *save, const bw_breach *breach) {
    const bw_save_options *options = ((saving *)save)->options;
    options->on_breach(options->user, breach);
}

/* Most results break nothing, and then the original need not be read. Most others break just what
 * the original did, which digests show without a list of the breaches. */
static void report_breaches(saving *save) {
    const bw_save_options *options = save->options;
    const bw_type *type = save->format->root;
    bw_audit audit = {.views = save->edits->views, .on_error = keep_exhaustion, .user = save};
    const bw_digests now = bw_audit_digests(audit, type, save->tree);
    if (!now.rules && !now.keys)
        return;

    const bw_format *former = options->original_format ? options->original_format : save->format;
    const bw_bytes bytes = options->original;
    bw_tree original = {NULL, &save->scratch};
    bw_digests before = {0, 0};
    bw_arena_reset(original.arena);
    if (bytes.data &&
        former->read(&original.root, bytes.data, bytes.size, original.arena, NULL) == BW_OK)
        before = bw_audit_digests(audit, former->root, original);
    const bool rules = now.rules && now.rules != before.rules;
    const bool keys = now.keys && now.keys != before.keys;
    if ((rules && before.rules) || (keys && before.keys))
        bw_audit_baseline(&audit, former->root, original);
    audit.on_breach = pass_on;
    if (rules)
        bw_audit_rules(&audit, type, save->tree);
    if (keys)
        bw_audit_keys(&audit, type, save->tree);
}

static bw_status write_and_check(saving *save, bw_bytes *bytes) {
    const bw_shape shape = bw_type_shape(save->format->root);
    void *reread = NULL;
    BW_PASS(bw_edits_note(save->edits, (bw_value){&shape, save->tree.root}, save->tree.arena,
                          save->error));
    BW_PASS(write_within_budget(save, bytes));
    BW_PASS(bw_stale_prepare(&save->guard, *bytes, &save->scratch, save->error));
    BW_PASS(read_back(save, *bytes, &reread));
    BW_PASS(bw_edits_check(save->edits, (bw_value){&shape, reread}, &save->scratch, save->error));
    const bw_status status = save->edits->views ? BW_OK : compare(save, reread);
    size_t parsed = 0;
    if (status == BW_ERROR_UNWRITABLE)
        BW_PASS(bw_unparsed_adopt(save->format->root, save->tree, (bw_tree){reread, &save->scratch},
                                  &parsed, save->error));
    if (parsed > 0) {
        bw_arena_reset(&save->scratch);
        return write_and_check(save, bytes);
    }
    BW_PASS(status);
    BW_PASS(bw_check_checksums(save->format->root, save->tree, (bw_tree){reread, &save->scratch},
                               save->error));
    BW_PASS(bw_stale_check(&save->guard, *bytes, (bw_tree){reread, &save->scratch}, save->error));
    if (save->options->on_breach) {
        report_breaches(save);
        bw_audit_file_name(save->format, save->tree, save->options);
    }
    return save->exhausted ? bw_out_of_memory(save->error) : BW_OK;
}

bw_status bw_save(const bw_format *format, void *root, const bw_save_options *options,
                  bw_bytes *bytes, bw_arena *arena, bw_error *error) {
    static const bw_save_options usual = {0};
    bw_edits none = {0};
    saving save = {format,
                   options ? options : &usual,
                   {root, arena},
                   options && options->edits ? options->edits : &none,
                   {.limit = arena->limit},
                   error,
                   .exhausted = false};
    save.guard = (bw_stale_guard){format, save.options, .arena.limit = arena->limit};
    const bw_status status = write_and_check(&save, bytes);
    bw_arena_free(&save.scratch);
    bw_arena_free(&save.guard.arena);
    if (status != BW_OK)
        *bytes = (bw_bytes){NULL, 0};
    return status;
}
