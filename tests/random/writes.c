/* The properties of writing: it is sound, atomic and complete. */
#include "trial.h"

#include <string.h>

enum { ROUNDS = 3 };

bool report(trial *run, fault kind, const char *format, ...) {
    static const char *const names[] = {"misread",    "unsound",     "stale tree", "not atomic",
                                        "incomplete", "other bytes", "dropped"};
    if (run->faults >> kind & 1)
        return false;
    run->faults |= 1U << kind;
    va_list arguments;
    va_start(arguments, format);
    (void)fprintf(stderr, "broken: %s: %s\n%s", names[kind],
                  pool_vformat(run->in.memory, format, arguments), buffer_text(&run->story));
    va_end(arguments);
    return false;
}

static void tell_bytes(trial *run, const char *step, const buffer *file) {
    buffer_format(&run->story, "    %s %s\n", step, hex_of(run->in.memory, file->data, file->size));
}

/* Gives the output, or NULL for a refusal. */
static const buffer *write_tree(trial *run, void *tree, likeness how) {
    subject *product = &run->product;
    bw_bytes out = {0};
    const char *step = how == LIKE_WRITE ? "ID_write" : "the format's write";
    const bw_status status = (how == LIKE_WRITE ? run->lenient_write : product->format->write)(
        tree, &out, &product->arena, &product->error);
    if (status != BW_OK) {
        require_explained(&product->error, status);
        buffer_format(&run->story, "    %s refuses `%s`: %s\n", step, product->error.path,
                      product->error.message);
        return NULL;
    }
    buffer *file = POOL_NEW(run->in.memory, buffer);
    file->memory = run->in.memory;
    buffer_append(file, (const char *)out.data, out.size);
    tell_bytes(run, step, file);
    return file;
}

static bool is_same_file(const buffer *a, const buffer *b) {
    return a && a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

typedef struct placed {
    const member *field;
    uint64_t read_at;
    bool pinned;
} placed;

typedef VECTOR(placed) placed_list;

static bool list_run(scope at, const member *field, slot *place, void *user) {
    if (field->place != PLACE_MOVABLE || !place->present || is_empty(field, place))
        return place->present;
    placed *run = POOL_NEW(at.in->memory, placed);
    const bool failed = at.in->failed;
    *run = (placed){field, at.object->origin ? place->read_at : 0,
                    field->pinned && number_of(at, field->pinned)};
    at.in->failed = failed;
    PUSH(at.in->memory, *(placed_list *)user, run);
    return true;
}

/* A run that is pinned stays, and one that moves is aligned. */
static const char *misplaced_run(trial *run, datum *read, datum *meant) {
    world *in = &run->in;
    placed_list now = {0}, before = {0};
    walk(in, read, list_run, &now);
    walk(in, meant, list_run, &before);
    EACH(const placed, next, now) {
        const uint64_t was = now.count == before.count ? before.items[next_index]->read_at : 0;
        if (!next->read_at || next->read_at == was)
            continue;
        if (next->pinned && was && run->as_read)
            return pool_format(in->memory, "`%s` is pinned, and has moved", next->field->id);
        if (next->field->alignment && (next->read_at - 1) % next->field->alignment != 0)
            return pool_format(in->memory, "`%s` is not aligned", next->field->id);
    }
    return NULL;
}

static bool check_accepted(trial *run, void *tree, datum *meant, const buffer *file, likeness how) {
    subject *product = &run->product;
    datum *read = read_model(&run->in, file);
    const char *found =
        read ? difference(run->in.memory, read, meant, how) : "the file is not valid";
    found = found ? found : misplaced_run(run, read, meant);
    run->as_read = false;
    if (found)
        return report(run, FAULT_UNSOUND, "%s", found);
    void *again = NULL;
    found = product->format->read(&again, file->data, file->size, &product->arena,
                                  &product->error) == BW_OK
                ? tree_difference(product, &run->in, again, read, ALL_INSTANCES)
                : product->error.message;
    if (found)
        return report(run, FAULT_READ, "%s", found);
    found = tree_difference(product, &run->in, tree, read,
                            one_in(&run->luck, 2) ? ALL_INSTANCES : OPENED_VIEWS);
    if (found)
        return report(run, FAULT_STALE_TREE, "%s", found);
    return !one_in(&run->luck, 2) || is_same_file(write_tree(run, tree, how), file) ||
           report(run, FAULT_STALE_TREE, "a second write differs");
}

static bool forget_origin(scope at, const member *field, slot *place, void *user) {
    (void)at;
    (void)field;
    (void)user;
    place->read_at = 0;
    EACH(datum, item, place->items)
        item->origin = 0;
    return true;
}

void check_built(trial *run, const buffer *file) {
    subject *product = &run->product;
    datum *values = read_model(&run->in, file);
    walk(&run->in, values, forget_origin, NULL);
    run->story = (buffer){.memory = run->in.memory};
    tell_bytes(run, "a new tree with the values of", file);
    void *tree = bw_arena_alloc(&product->arena, product->format->root->size);
    const likeness how = one_in(&run->luck, 2) ? LIKE_WRITE : LIKE_STRICT_WRITE;
    if (!tree || !store_values(product, &run->in, tree, values, how, &(memos){0}))
        broken("a tree cannot hold valid values");
    const buffer *written = write_tree(run, tree, how);
    if (!written)
        report(run, FAULT_INCOMPLETE, "%s", product->error.message);
    /* Where movable data goes is up to the writer. */
    else if (check_accepted(run, tree, values, written, LIKE_STRICT_WRITE) &&
             run->whole.area == AREA_NONE && !is_same_file(written, file))
        report(run, FAULT_OTHER_BYTES, "a new tree is written in another way");
}

static bool open_view(scope at, const member *field, slot *place, void *user) {
    if (field->place != PLACE_VIEW)
        return true;
    if (!place->loose && place->present && !one_in(user, 3)) {
        place->opened = POOL_NEW(at.in->memory, slot);
        *place->opened = read_positioned(at, field);
    }
    return false;
}

/* Sums up where everything lies, and notes any edit that bears on where a view looks. */
static bool add_layout(scope at, const member *field, slot *place, void *user) {
    uint64_t *sum = user;
    if (field->fill == FILL_OVERLAP) {
        /* A writer cannot tell it from a neighbour that an edited view grows over. */
        EACH(const datum, item, place->items)
            *sum = *sum * 31 + (uint64_t)item->number;
        return false;
    }
    *sum = (*sum * 31 + place->start) * 31 + place->end;
    if (field->place == PLACE_VIEW && place->loose)
        ++*sum;
    else if (field->place == PLACE_VIEW && place->present)
        *sum += (uint64_t)number_of(at, field->position.formula);
    EACH(const datum, item, place->items)
        *sum = (*sum * 31 + item->end) * 31 + item->bytes.size +
               (field->fill == FILL_GOVERNOR ? item->origin * 64 : 0) +
               (field->fill == FILL_GOVERNOR && (item->forced || !item->origin));
    return true;
}

static uint64_t layout_of(world *in, datum *root) {
    uint64_t sum = 0;
    walk(in, root, add_layout, &sum);
    return sum;
}

typedef enum verdict { VERDICT_VALID, VERDICT_INVALID, VERDICT_OPEN } verdict;

/* Whether the model can write the values itself. Views and pins may forbid an edit that moves
 * anything. */
static verdict judge_edit(trial *run, datum *meant, const buffer *before) {
    world *in = &run->in;
    const bool in_place = run->whole.in_place;
    const uint64_t layout = in_place ? layout_of(in, read_model(in, before)) : 0;
    if (run->whole.has_pins || (in_place && layout_of(in, meant) != layout))
        return VERDICT_OPEN;
    const sample made = write_model(in, meant);
    if (!made.root)
        return VERDICT_INVALID;
    if (in_place && layout_of(in, made.root) != layout)
        return VERDICT_OPEN;
    tell_bytes(run, "the model writes", &made.file);
    return VERDICT_VALID;
}

typedef struct attempt {
    void *tree;
    const buffer *before; /* what the tree held before the edit */
    datum *meant;
    memos undo, edited;
    bool tidy;
} attempt;

static const buffer *write_edit(trial *run, attempt *edit, likeness how) {
    note_tree(run->in.memory, &edit->edited, run->product.format->root, edit->tree);
    EACH(const memo, note, edit->undo)
        note_bytes(run->in.memory, &edit->edited, "what was edited", note->at, note->size);
    const buffer *after = write_tree(run, edit->tree, how);
    /* An edit may happen to change nothing, which is not counted. */
    run->edits += edit->undo.count > 0;
    run->refused += edit->undo.count > 0 && !after;
    return after;
}

static bool check_refused(trial *run, attempt *edit) {
    const char *changed = first_changed(&edit->edited);
    bool sound = !changed || report(run, FAULT_NOT_ATOMIC, "`%s` has changed", changed);
    const verdict found = edit->tidy ? judge_edit(run, edit->meant, edit->before) : VERDICT_OPEN;
    run->judged += edit->undo.count > 0 && found == VERDICT_INVALID;
    if (found == VERDICT_VALID)
        sound = report(run, FAULT_INCOMPLETE, "%s", run->product.error.message);
    restore(&edit->undo);
    buffer_add(&run->story, "    undo\n");
    return (is_same_file(write_tree(run, edit->tree, LIKE_STRICT_WRITE), edit->before) ||
            report(run, FAULT_NOT_ATOMIC, "the edit is undone, but the file is not as it was")) &&
           sound;
}

/* Gives the file that the tree then holds, or NULL after a fault or an edit that C cannot
 * hold. */
static const buffer *check_edit(trial *run, void *tree, const buffer *before, bool tidy) {
    subject *product = &run->product;
    world *in = &run->in;
    attempt edit = {tree, before, read_model(in, before), .tidy = tidy};
    walk(in, edit.meant, open_view, &run->luck);
    const char *found = tree_difference(product, in, tree, edit.meant, OPENED_VIEWS);
    if (found) {
        report(run, FAULT_STALE_TREE, "%s", found);
        return NULL;
    }
    const char *done = edit_values(&run->luck, in, edit.meant, one_in(&run->luck, 2));
    const likeness how = one_in(&run->luck, 2) ? LIKE_WRITE : LIKE_STRICT_WRITE;
    if (!store_values(product, in, tree, edit.meant, how, &edit.undo))
        return NULL;
    buffer_format(&run->story, "    edit %s\n", done);
    const buffer *after = write_edit(run, &edit, how);
    if (!after)
        return check_refused(run, &edit) ? before : NULL;
    return check_accepted(run, tree, edit.meant, after, how) ? after : NULL;
}

void *start_story(trial *run, const buffer *file) {
    run->story = (buffer){.memory = run->in.memory};
    run->as_read = true;
    tell_bytes(run, "read", file);
    return require_read(&run->product, "read", bw_bytes_from(file->data, file->size));
}

void check_edits(trial *run, const buffer *file, bool tidy) {
    void *tree = start_story(run, file);
    const buffer *now = file;
    run->in.aliased = false;
    for (int round = 0; now && round < ROUNDS; round++) {
        now = check_edit(run, tree, now, tidy);
        /* Another round needs a tree that holds no more than its file does: no items that share
         * memory, no memory of stale values, and no views that an edit made overlap. */
        if (run->in.aliased || (now != file && (!tidy || run->whole.in_place)))
            break;
    }
    if (now && now != file && one_in(&run->luck, 8))
        (void)check_file(&run->product, bw_bytes_from(now->data, now->size));
}

/* The bytes under the view may belong to any field, so only the view and the sums are known. */
static const char *patch_difference(world *in, const buffer *after, const member *view,
                                    int64_t number) {
    const datum *root = read_model(in, after);
    if (!root)
        return "the file is not valid";
    const slot *patch = &root->slots[view->index];
    if (patch->loose || patch->items.items[0]->number != number)
        return "the view reads as something else";
    EACH(const member, field, root->record->members) {
        const slot *place = &root->slots[field->index];
        if (field->fill == FILL_WRITTEN &&
            (place->end <= patch->start || place->start >= patch->end) &&
            place->items.items[0]->number != place->items.items[0]->due)
            return pool_format(in->memory, ".%s: is stale", field->id);
    }
    return NULL;
}

static void check_patch(trial *run, const buffer *file, const member *view) {
    subject *product = &run->product;
    pool *memory = run->in.memory;
    attempt edit = {start_story(run, file), .before = file};
    const bw_field *described = field_named(product->format->root, view->id);
    bw_items items = {0};
    require_ok(product, view->id,
               bw_field_get(described, edit.tree, &items, &product->arena, &product->error));
    const uint64_t number =
        bw_integer_get(described->shape, items.data) ^ 1U << below(&run->luck, 16);
    note_bytes(memory, &edit.undo, view->id, items.data, described->shape->size);
    bw_integer_set(described->shape, items.data, number);
    buffer_format(&run->story, "    edit %s = %#x\n", view->id, (unsigned)number);
    const buffer *after = write_edit(run, &edit, LIKE_WRITE);
    const char *found = after ? patch_difference(&run->in, after, view, (int64_t)number) : NULL;
    if (found)
        report(run, FAULT_UNSOUND, "%s", found);
    if (!after)
        (void)check_refused(run, &edit);
}

void check_patches(trial *run, const buffer *file) {
    EACH(const member, field, run->whole.root->members)
        for (int i = 0; field->fill == FILL_OVERLAP && i < ROUNDS; i++)
            check_patch(run, file, field);
}
