/* The passes of a write, and its output. */
#include "arena.h"
#include "error.h"
#include "undo.h"

enum {
    PATIENCE = 16,       /* a value that depends on itself may still settle, in this many rounds */
    PASS_COST = 256,     /* in bytes of work, beside those that the pass writes and logs */
    WORK_PER_BYTE = 1024 /* of the output: four passes for each level of the deepest nesting */
};

/* Where no value depends on itself, each pass gets further along every chain of values, so no two
 * passes change the same places. Brent's method finds two that do. */
typedef struct cycle_search {
    size_t landmark;
    size_t passes, repeats;
} cycle_search;

static bool is_in_cycle(cycle_search *search, size_t changes) {
    search->repeats += changes == search->landmark;
    search->passes++;
    if ((search->passes & (search->passes - 1)) == 0 && changes != search->landmark)
        *search = (cycle_search){changes, search->passes, 0};
    return search->repeats >= PATIENCE;
}

static bool run_pass(bw_writer *w, void *root, bw_pass *pass) {
    bw_out file;
    w->size = 0;
    w->out = NULL;
    w->changed = w->corrected = w->doubted = w->prepared = false;
    w->passes++;
    w->changes = 0;
    w->context.watch = NULL;
    w->context.memo = NULL;
    w->context.steps = bw_arena_budget(w->context.arena) / 8;
    bw_open(w, &file);
    bool succeeded = pass(root, w);
    if (!succeeded)
        bw_locate(&w->context, w->size);
    if (w->finish_streams)
        succeeded = w->finish_streams(w, succeeded);
    if (w->finish_areas)
        succeeded = w->finish_areas(w, succeeded);
    w->out = NULL;
    return succeeded;
}

static bool run_passes(bw_writer *w, void *root, bw_pass *pass) {
    const uint64_t budget = bw_arena_budget(w->context.arena);
    cycle_search search = {0};
    for (bool was_settled = false; run_pass(w, root, pass); w->repeating = true) {
        /* What is prepared follows from the rest, so it is right once that has stood for a pass. */
        const bool saw_old_values = w->prepared && w->looks_ahead && !was_settled;
        was_settled = !w->changed;
        if (!w->changed && !w->doubted && !saw_old_values)
            return true;
        if (w->final && (w->changed || w->doubted))
            return bw_fail(&w->context, BW_ERROR_UNWRITABLE,
                           "its sizes and offsets depend on each other and do not settle");
        w->work += w->size + PASS_COST;
        if (w->work > budget + (uint64_t)w->size * WORK_PER_BYTE)
            return bw_fail(&w->context, BW_ERROR_LIMIT,
                           "its sizes and offsets take more work to settle than the arena's limit "
                           "allows");
        w->final = w->changed ? is_in_cycle(&search, w->changes) : !saw_old_values;
    }
    return false;
}

static bool write_tree(bw_writer *w, void *root, bw_pass *pass) {
    w->context.writing = true;
    const bool succeeded = bw_grow_output(w, 1) && run_passes(w, root, pass);
    if (w->release_areas)
        w->release_areas(w);
    return succeeded;
}

bw_status bw_write_file(void *root, bw_pass *pass, bool strict, bw_bytes *out, bw_arena *arena,
                        bw_error *error) {
    bw_writer w = {.strict = strict};
    bw_begin(&w.context, arena, error);
    const bool succeeded = write_tree(&w, root, pass);
    if (!succeeded)
        bw_undo_all(&w);
    *out = succeeded ? (bw_bytes){w.data, w.size} : (bw_bytes){NULL, 0};
    return bw_end(&w.context, succeeded);
}

bw_status bw_write_into(void *root, bw_pass *pass, void *out, size_t capacity, size_t *used,
                        bw_arena *arena, bw_error *error) {
    bw_writer w = {.data = out, .on_loan = true};
    /* The tree's strings may point into its input, so that is only overwritten at the end. */
    const uintptr_t start = (uintptr_t)out, input = (uintptr_t)arena->input;
    if (start - input >= arena->input_size && input - start >= capacity)
        w.capacity = capacity < BW_MAX_INPUT ? capacity : BW_MAX_INPUT;
    bw_begin(&w.context, arena, error);
    bool succeeded = write_tree(&w, root, pass);
    *used = succeeded ? w.size : 0;
    if (*used > capacity)
        succeeded = bw_fail(&w.context, BW_ERROR_LIMIT, "takes %llu bytes, but has room for %llu",
                            (unsigned long long)w.size, (unsigned long long)capacity);
    if (!succeeded)
        bw_undo_all(&w);
    else if (!w.on_loan)
        bw_copy(out, w.data, w.size);
    return bw_end(&w.context, succeeded);
}

/* The output lies at the end of a buffer, and grows towards all else that the arena holds. */
static bw_status grow_in_buffer(bw_writer *w, size_t needed) {
    bw_arena *arena = w->context.arena;
    const size_t kept = !w->on_loan && w->data == arena->end ? w->capacity : 0;
    const size_t room = bw_at_hand(arena), least = needed - kept;
    if (least > room || needed > BW_MAX_INPUT / 2)
        return BW_ERROR_MEMORY;
    const size_t spare = (room - least) / 4;
    const size_t more = bw_aligned(least + (needed < spare ? needed : spare));
    arena->end -= more;
    for (size_t i = 0; i < w->size; i++) /* a tenth of the size of memmove */
        ((volatile uint8_t *)arena->end)[i] = w->data[i];
    w->data = arena->end;
    w->capacity = kept + more;
    return BW_OK;
}

bool bw_grow_output(bw_writer *w, size_t size) {
    if (size <= w->capacity - w->size)
        return true;
    if (size > BW_MAX_INPUT - w->size)
        return bw_fail(&w->context, BW_ERROR_LIMIT, "the output would be over the limit of 4 GiB");
    const bw_supply *supply = bw_supply_of(w->context.arena);
    const size_t needed = w->size + size;
    const bw_status status = supply ? supply->grow_output(w, needed) : grow_in_buffer(w, needed);
    if (status != BW_OK)
        return bw_lack_memory(&w->context, status);
    w->on_loan = false;
    return true;
}

bool bw_make_room(bw_writer *w, uint64_t count, size_t size) {
    return bw_grow_output(w, count > SIZE_MAX / size ? SIZE_MAX : (size_t)count * size);
}

#ifdef BW_NO_MESSAGES

bool bw_doubt_quietly(bw_writer *w) {
    w->doubted = true;
    return !w->final || bw_fail_quietly(&w->context, BW_ERROR_UNWRITABLE);
}

#else

bool bw_doubt(bw_writer *w, const char *format, ...) {
    w->doubted = true;
    if (!w->final)
        return true;
    va_list arguments;
    va_start(arguments, format);
    bw_vfail(&w->context, BW_ERROR_UNWRITABLE, format, arguments);
    va_end(arguments);
    return false;
}

bool bw_refused(bw_writer *w, const char *id) {
    return bw_failed(&w->context, NULL, id);
}

bool bw_refused_at(bw_writer *w, const char *id, size_t index) {
    bw_error_in_item(w->context.error, index);
    return bw_refused(w, id);
}

#endif

bool bw_put_rest(bw_writer *w, bw_bytes rest) {
    w->out->slack = w->size;
    return rest.size == 0 || bw_put(w, rest);
}

bool bw_close(bw_writer *w) {
    const bw_out *out = w->out;
    w->out = out->outer;
    if (out->sealed != SIZE_MAX && out->sealed != w->size)
        return bw_doubt(w, "has data after a field that reads to the end");
    const bw_framing *framing = out->awaited;
    if (framing &&
        (w->size - out->awaited_at < framing->terminator_size ||
         memcmp(w->data + out->awaited_at, framing->terminator, framing->terminator_size) != 0))
        return bw_doubt(w, "lacks a terminator that an earlier field does not consume");
    return true;
}
