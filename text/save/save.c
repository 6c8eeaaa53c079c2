/* The one way from an edited tree to a file's bytes: write, read back, compare, test the rules. */
#include "edits.h"
#include "file_name.h"
#include "original.h"
#include "unparsed.h"
#include "wrong_checksums.h"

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
    bw_arena scratch; /* for the original's tree, and then for the one that is read back */
    bw_error *error;
    bool exhausted;
    bw_stale_guard guard;
    bw_digests now, before; /* of the breaches in the result and in the original */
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

static bw_audit quiet_audit(saving *save) {
    return (bw_audit){.views = save->edits->views, .on_error = keep_exhaustion, .user = save};
}

/* Its root is NULL if there is none that can be read. */
static bw_tree read_original(saving *save) {
    bw_tree original = {NULL, &save->scratch};
    bw_arena_reset(original.arena);
    save->exhausted |= bw_read_original(save->format, save->options, &original) == BW_ERROR_MEMORY;
    return original;
}

/* Takes what the checks need to know of the original, in one reading. */
static bw_status study_original(saving *save, bw_bytes result) {
    if (save->options->on_breach)
        save->now = bw_audit_digests(quiet_audit(save), save->format->root, save->tree);
    const bool breaks = save->now.rules || save->now.keys;
    const bw_tree original =
        breaks || !save->options->relations ? read_original(save) : (bw_tree){NULL, NULL};
    if (breaks && original.root)
        save->before = bw_audit_digests(
            quiet_audit(save), bw_original_format(save->format, save->options)->root, original);
    const bw_status status = bw_stale_prepare(&save->guard, original, result, save->error);
    bw_arena_reset(&save->scratch);
    return status;
}

/* Most results break nothing, or just what the original did, which digests show without a list of
 * the breaches. */
static void report_breaches(saving *save) {
    const bw_type *type = save->format->root;
    const bw_digests now = save->now, before = save->before;
    bw_audit audit = quiet_audit(save);
    const bool rules = now.rules && now.rules != before.rules;
    const bool keys = now.keys && now.keys != before.keys;
    const bw_tree original = (rules && before.rules) || (keys && before.keys)
                                 ? read_original(save)
                                 : (bw_tree){NULL, NULL};
    if (original.root)
        bw_audit_baseline(&audit, bw_original_format(save->format, save->options)->root, original);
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
    BW_PASS(study_original(save, *bytes));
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
