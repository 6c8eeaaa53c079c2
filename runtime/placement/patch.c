/* Puts the edits of views into the fields that cover them, where the file then reads the same in
 * every other way. docs/views.md gives the rules. */
#include "patch.h"

#include <stdlib.h>

typedef struct patch {
    const bw_io *io;
    const bw_view_rule *rule;
    size_t position, size;
    size_t old_size; /* another only for a view that `resizes` */
    const uint8_t *bytes;
    bw_bytes stream; /* as the view read it */
    bool stretched;
} patch;

/* A patch that changes its stream's size has one change, here, where no field lies. */
#define RESIZING (SIZE_MAX - 1)

/* Neighbouring bytes that one patch changes. */
typedef struct change {
    const patch *of;
    size_t from, to;
    size_t reach; /* the furthest `to` in its stream, up to this change */
    bool first;   /* of its patch */
} change;

typedef struct patches {
    bw_patch_hooks hooks;
    bw_list collected, active; /* of patch: from this pass, and from the last */
    bw_list changes;           /* those of `active`, by stream and place */
} patches;

static const uint8_t *old_bytes(const change *next, size_t at) {
    return next->of->stream.data + at;
}

static const uint8_t *new_bytes(const change *next, size_t at) {
    return next->of->bytes + (at - next->of->position);
}

/* A search for the changes to the bytes `from` up to `to` of a stream. */
typedef struct search {
    const change *found, *next, *end;
    const bw_io *io;
    size_t from, to;
    size_t at, size; /* the part of `found` that lies within them */
} search;

static search start_search(const bw_writer *w, const bw_io *io, size_t from, size_t to) {
    const bw_list *changes = &((const patches *)w->patches)->changes;
    const change *low = changes->items, *end = low + changes->count;
    for (const change *high = end; low < high;) {
        const change *middle = low + (high - low) / 2;
        if (middle->of->io == io ? middle->reach <= from
                                 : (uintptr_t)middle->of->io < (uintptr_t)io)
            low = middle + 1;
        else
            high = middle;
    }
    return (search){.next = low, .end = end, .io = io, .from = from, .to = to};
}

static bool find_change(search *s) {
    while (s->next < s->end && s->next->of->io == s->io && s->next->from < s->to) {
        s->found = s->next++;
        s->at = s->found->from > s->from ? s->found->from : s->from;
        const size_t to = s->found->to < s->to ? s->found->to : s->to;
        s->size = to - s->at;
        if (s->at < to)
            return true;
    }
    return false;
}

/* `data` holds the bytes that the search is over. */
static bool is_in_place(const search *s, const uint8_t *data) {
    return memcmp(data + (s->at - s->from), new_bytes(s->found, s->at), s->size) == 0;
}

/* A view that may have been given a larger size must not have grown over other data. */
static bool overruns(const search *s) {
    const patch *edit = s->found->of;
    return edit->stretched || (edit->rule->sized_by_data &&
                               (edit->position < s->from || edit->position + edit->size > s->to));
}

static bool is_framing(uint8_t byte, const bw_framing *framing) {
    return memchr(framing->terminator, byte, framing->terminator_size) ||
           (framing->padded && byte == framing->pad);
}

static bool steers(const search *s, const bw_field_rule *rule) {
    for (size_t at = s->at; rule->framing && at < s->at + s->size; at++)
        if (is_framing(*old_bytes(s->found, at), rule->framing) ||
            is_framing(*new_bytes(s->found, at), rule->framing))
            return true;
    return rule->use >= BW_USE_STEERING;
}

/* Whether a field still gives the bytes that its views saw. The search has not begun. */
static bool is_unedited(search s, bw_bytes stream, const uint8_t *data) {
    size_t at = s.from;
    bool same = s.to <= stream.size;
    while (same && find_change(&s)) {
        same = (s.at <= at || memcmp(data + (at - s.from), stream.data + at, s.at - at) == 0) &&
               memcmp(data + (s.at - s.from), old_bytes(s.found, s.at), s.size) == 0;
        at = s.at + s.size > at ? s.at + s.size : at;
    }
    return same && memcmp(data + (at - s.from), stream.data + at, s.to - at) == 0;
}

/* The next two count as edits, so that they stand even within a view that has none. */
static bool refuse_steering(bw_writer *w, const search *s) {
    w->edits++;
    return bw_doubt(w,
                    "would change with the edit of `%s`, but other data depends on it or a rule "
                    "governs it; edit this field instead",
                    s->found->of->rule->id);
}

static bool refuse_overrun(bw_writer *w, const search *s) {
    const bw_view_rule *rule = s->found->of->rule;
    w->edits++;
    return bw_doubt(w, "would be overwritten by the edit of `%s`; %s", rule->id,
                    rule->can_move ? "mark that `-bw-movable`, or edit both alike"
                                   : "edit both alike");
}

static bool patch_in_stream(bw_writer *w, search all, uint8_t *data, const bw_field_rule *rule) {
    bool is_checked = rule->use == BW_USE_PARTS;
    for (search s = all; find_change(&s);) {
        if (is_in_place(&s, data))
            continue;
        if (rule->use == BW_USE_MOVABLE)
            return bw_doubt(w, "has movable data where `%s` is edited; edit that data instead",
                            s.found->of->rule->id);
        if (steers(&s, rule))
            return refuse_steering(w, &s);
        if (rule->use != BW_USE_PARTS && overruns(&s))
            return refuse_overrun(w, &s);
        if (!is_checked && !is_unedited(all, s.found->of->stream, data))
            return bw_doubt(w, "is edited, and so is `%s`, which lies in it; " BW_ONE_AT_A_TIME,
                            s.found->of->rule->id);
        is_checked = true;
        /* Bytes that another edit has changed stay, for close_stream to find. */
        if (memcmp(data + (s.at - s.from), old_bytes(s.found, s.at), s.size) == 0)
            memcpy(data + (s.at - s.from), new_bytes(s.found, s.at), s.size);
    }
    return true;
}

/* A view's own bytes take no edits from others, so a checksum in it cannot follow them. */
static bool check_in_view(bw_writer *w, search s, const uint8_t *data, const bw_field_rule *rule) {
    const bw_view *view = w->trial->view;
    while (!w->trial->looped && find_change(&s))
        if (s.found->of->bytes != view->patch.data &&
            !(view->patch.data && is_in_place(&s, data)) && (rule->summed || steers(&s, rule)))
            return refuse_steering(w, &s);
    return true;
}

static bool patch_field(bw_writer *w, size_t from, size_t to, const bw_field_rule *rule) {
    for (const bw_out *out = w->out; out; out = bw_enclosing(out)) {
        if (!out->io)
            continue;
        const search s = start_search(w, out->io, from - out->start, to - out->start);
        if (!(out->whole ? patch_in_stream(w, s, w->data + from, rule)
                         : check_in_view(w, s, w->data + from, rule)))
            return false;
    }
    return true;
}

/* One search serves all the fields of a batch, as few of them have a change. */
static bool has_change(const bw_writer *w, size_t from, size_t to) {
    for (const bw_out *out = w->out; out; out = bw_enclosing(out)) {
        search s = start_search(w, out->io, from - out->start, to - out->start);
        if (out->io && find_change(&s))
            return true;
    }
    return false;
}

bool bw_patch_fields(bw_writer *w, size_t start, const bw_field_rule *rules, size_t count) {
    size_t end = start;
    for (size_t i = 0; i < count; i++)
        end += rules[i].size;
    if (!has_change(w, start, end > w->size ? end : w->size))
        return true;
    for (const bw_field_rule *rule = rules; rule < rules + count; start += rule++->size)
        if (!patch_field(w, start, rule->size ? start + rule->size : w->size, rule))
            return bw_refused(w, rule->id);
    return true;
}

/* Puts a patch in place of the bytes that start its stream. What follows them has moved. */
static bool resize_stream(bw_writer *w, const patch *edit) {
    bw_out *out = w->out;
    if (!bw_same(bw_written(w, out->start), edit->stream))
        return bw_doubt(
            w, "is edited, and so is the size of `%s`, which lies in it; " BW_ONE_AT_A_TIME,
            edit->rule->id);
    const bool sealed = out->sealed != SIZE_MAX;
    w->size = out->start;
    if (!bw_put(w, (bw_bytes){edit->bytes, edit->size}) ||
        !bw_put(w,
                (bw_bytes){edit->stream.data + edit->old_size, edit->stream.size - edit->old_size}))
        return false;
    out->sealed = sealed ? w->size : SIZE_MAX;
    out->io->kept->moved = true;
    out->io->kept->matched = 0;
    return true;
}

static bool close_stream(bw_writer *w) {
    static const bw_field_rule rest = {.use = BW_USE_PARTS};
    const bw_bytes written = bw_written(w, w->out->start);
    if (!patch_field(w, w->out->start, w->size, &rest))
        return false;
    search resizing = start_search(w, w->out->io, RESIZING, SIZE_MAX);
    if (find_change(&resizing))
        return resize_stream(w, resizing.found->of);
    for (search s = start_search(w, w->out->io, 0, RESIZING); find_change(&s);) {
        const patch *edit = s.found->of;
        if (edit->position + edit->size > written.size)
            return bw_doubt(w, "no longer reaches `%s`, which is edited", edit->rule->id);
        if (s.found->first && memcmp(written.data + edit->position, edit->bytes, edit->size) != 0)
            return bw_doubt(w, "has two edits that change the bytes of `%s`; " BW_ONE_AT_A_TIME,
                            edit->rule->id);
    }
    return true;
}

/* Only a view that lies within it, or that was edited alike, is safe from a change of size. */
static bool is_safe_from(const bw_writer *w, const bw_view *view, const patch *edit) {
    for (const bw_trial *outer = w->trial; outer; outer = outer->outer)
        if (outer->view->patch.data == edit->bytes)
            return true;
    return view->source.size == 0 || bw_same(view->patch, (bw_bytes){edit->bytes, edit->size});
}

bool bw_check_neighbours(bw_writer *w, const bw_view *view, const bw_view_rule *rule,
                         bw_bytes written) {
    const size_t end = view->position + view->source.size;
    for (search s = start_search(w, view->io, RESIZING, SIZE_MAX); find_change(&s);)
        if (!is_safe_from(w, view, s.found->of))
            return refuse_overrun(w, &s);
    if (written.size != view->source.size)
        return true;
    for (search s = start_search(w, view->io, view->position, end); find_change(&s);) {
        const bool agrees = view->patch.data && (s.found->of->bytes == view->patch.data ||
                                                 is_in_place(&s, written.data));
        if (!agrees &&
            (s.found->of->rule == rule || s.found->of->rule->may_stretch || overruns(&s)))
            return refuse_overrun(w, &s);
    }
    return true;
}

static void *push_item(bw_writer *w, bw_list *list, size_t size) {
    if (list->count == list->capacity && !bw_grow(&w->context, list, size))
        return NULL;
    return (uint8_t *)list->items + size * list->count++;
}

static bool add_change(bw_writer *w, bw_list *changes, change made) {
    change *next = push_item(w, changes, sizeof *next);
    if (next)
        *next = made;
    return next != NULL;
}

static bool list_changes(bw_writer *w, const patch *edit, bw_list *changes) {
    if (edit->size != edit->old_size)
        return add_change(w, changes, (change){edit, RESIZING, SIZE_MAX, SIZE_MAX, true});
    const uint8_t *old = edit->stream.data + edit->position;
    const size_t earlier = changes->count, start = edit->position;
    for (size_t from = 0, to = 0; from < edit->size; from = ++to) {
        while (to < edit->size && old[to] != edit->bytes[to])
            to++;
        if (to > from && !add_change(w, changes,
                                     (change){edit, start + from, start + to, start + to,
                                              changes->count == earlier}))
            return false;
    }
    return true;
}

static int by_place(const void *a, const void *b) {
    const change *first = a, *second = b;
    if (first->of->io != second->of->io)
        return (uintptr_t)first->of->io < (uintptr_t)second->of->io ? -1 : 1;
    if (first->from != second->from)
        return first->from < second->from ? -1 : 1;
    return (first->of > second->of) - (first->of < second->of);
}

static bool finish_pass(bw_writer *w, bool *changed) {
    patches *all = (patches *)w->patches;
    const bw_list collected = all->collected;
    const patch *now = collected.items, *before = all->active.items;
    all->collected.count = 0;
    *changed = collected.count != all->active.count;
    for (size_t i = 0; i < collected.count && !*changed; i++)
        *changed = now[i].bytes != before[i].bytes;
    if (!*changed)
        return true;
    all->collected = (bw_list){all->active.items, 0, all->active.capacity};
    all->active = collected;
    all->changes.count = 0;
    for (size_t i = 0; i < collected.count; i++)
        if (!list_changes(w, &now[i], &all->changes))
            return false;
    change *changes = all->changes.items;
    w->patched = all->changes.count > 0;
    if (w->patched)
        qsort(changes, all->changes.count, sizeof *changes, by_place);
    for (size_t i = 1; i < all->changes.count; i++)
        if (changes[i - 1].of->io == changes[i].of->io && changes[i - 1].reach > changes[i].reach)
            changes[i].reach = changes[i - 1].reach;
    bw_changed(w, all);
    return true;
}

bool bw_collect_patch(bw_writer *w, const bw_view *view, const bw_view_rule *rule) {
    if (!w->patches) {
        patches *all = bw_alloc(&w->context, sizeof *all);
        if (!all)
            return false;
        *all = (patches){.hooks = {patch_field, close_stream, finish_pass}};
        w->patches = &all->hooks;
    }
    patch *edit = push_item(w, &((patches *)w->patches)->collected, sizeof *edit);
    if (edit)
        *edit = (patch){view->io,
                        rule,
                        view->position,
                        view->patch.size,
                        view->source.size,
                        view->patch.data,
                        {view->source.data - view->position, view->stream_size},
                        view->stretched};
    return edit != NULL;
}
