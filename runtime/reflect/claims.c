/* Shares the unread ends of streams out among views. It goes in rounds, since a view that is
 * claimed brings more views and more unread ends. Bytes are known by their addresses, in the file
 * or in the output of a `process`. */
#include "claims.h"

#include <bytewright/internal/memo.h>

#include <bytewright/internal/members.h>
#include <bytewright/reader.h>

#include <stdlib.h>

enum {
    DEEPEST_CLAIM = BW_MAX_DEPTH / 2, /* in structs, which leaves room for those inside */
    MANY_ZEROS = 16,                  /* are counted, not spelt out */
    TRIES = 4                         /* a view may lie in the unread end of a neighbour */
};

/* A view that has been read. */
typedef struct candidate {
    const bw_field *field;
    char *owner;
    const struct candidate *outer; /* the claimed view that it is in */
    bw_bytes source;
    size_t order, depth;
    unsigned tries;
} candidate;

/* Bytes of an unread end that no view has claimed. */
typedef struct stretch {
    bw_bytes bytes;
    bw_bytes *rest; /* the member */
    bw_list *gaps;
    const candidate *outer; /* the claimed view that it is in */
} stretch;

typedef struct claimer {
    bw_claiming *claiming;
    bw_arena *arena, scratch;
    bw_error *error;
    bw_list candidates; /* of pointers */
    bw_list stretches;
    size_t met;
} claimer;

static bw_view *view_of(const candidate *each) {
    return (bw_view *)(void *)(each->owner + each->field->view);
}

static bw_status enlist(claimer *self, bw_list *list, const void *item, size_t size) {
    void *room = bw_list_insert(list, list->count, size, &self->scratch);
    if (!room)
        return bw_arena_exhausted(&self->scratch, self->error);
    memcpy(room, item, size);
    return BW_OK;
}

/* An empty view claims nothing, so only this ends a chain of them. */
static bool repeats_emptily(const candidate *each) {
    for (const candidate *outer = each->outer; outer && !each->source.size; outer = outer->outer)
        if (outer->field == each->field)
            return true;
    return false;
}

static bw_status meet_view(claimer *self, candidate found) {
    const bw_claiming *claiming = self->claiming;
    bw_items items;
    if (found.depth > DEEPEST_CLAIM ||
        (claiming->allows && !claiming->allows(claiming->user, found.field)))
        return BW_OK;
    const bw_status status =
        bw_field_get(found.field, found.owner, &items, self->arena, self->error);
    if (status != BW_OK)
        return status == BW_ERROR_LIMIT || status == BW_ERROR_MEMORY ? status : BW_OK;
    found.source = view_of(&found)->source;
    found.order = self->met++;
    if (repeats_emptily(&found))
        return BW_OK;
    const candidate *kept = bw_arena_copy(&self->scratch, &found, sizeof found);
    return kept ? enlist(self, &self->candidates, (const void *)&kept, sizeof(candidate *))
                : bw_arena_exhausted(&self->scratch, self->error);
}

static bool holds_structs(const bw_field *field) {
    return bw_is_data(field) && !bw_is_scalar(field->shape);
}

static bool is_of_interest(const bw_field *field) {
    return holds_structs(field) || field->role == BW_ROLE_VIEW || (field->flags & BW_FIELD_HOLED);
}

static bool is_plain_record(const bw_shape *shape) {
    if (shape->kind != BW_KIND_STRUCT)
        return false;
    BW_EACH_FIELD(field, shape->type)
        if (is_of_interest(field))
            return false;
    return true;
}

static bw_status explore(claimer *self, const bw_type *type, char *owner, const candidate *outer,
                         size_t depth);

static bw_status explore_field(claimer *self, const bw_field *field, char *owner,
                               const candidate *outer, size_t depth) {
    if (!holds_structs(field) || !bw_member_present(field, owner) || is_plain_record(field->shape))
        return BW_OK;
    const bw_items items = bw_member_items(field, owner);
    for (size_t i = 0; i < items.count; i++) {
        const bw_value value = bw_item_value(field->shape, items, i);
        if (bw_holds_struct(value))
            BW_PASS(explore(self, value.shape->type, value.data, outer, depth + 1));
    }
    return BW_OK;
}

static bw_status explore(claimer *self, const bw_type *type, char *owner, const candidate *outer,
                         size_t depth) {
    BW_EACH_FIELD(field, type) {
        if (field->role == BW_ROLE_VIEW) {
            BW_PASS(meet_view(
                self, (candidate){.field = field, .owner = owner, .outer = outer, .depth = depth}));
        } else if (field->flags & BW_FIELD_HOLED) {
            bw_bytes *rest = bw_member(field - 1, owner);
            const stretch all = {*rest, rest, bw_member(field, owner), outer};
            BW_PASS(rest->size > 0 ? enlist(self, &self->stretches, &all, sizeof all) : BW_OK);
        } else {
            BW_PASS(explore_field(self, field, owner, outer, depth));
        }
    }
    return BW_OK;
}

static uintptr_t start_of(bw_bytes bytes) {
    return (uintptr_t)bytes.data;
}

static uintptr_t end_of(bw_bytes bytes) {
    return (uintptr_t)bytes.data + bytes.size;
}

static int by_start(const void *a, const void *b) {
    const uintptr_t first = start_of(((const stretch *)a)->bytes);
    const uintptr_t second = start_of(((const stretch *)b)->bytes);
    return (first > second) - (first < second);
}

/* Of views that overlap, the first one wins; then the largest; then one that has fields. */
static int by_precedence(const void *a, const void *b) {
    const candidate *first = *(candidate *const *)a, *second = *(candidate *const *)b;
    const bool plain = bw_is_sized(first->field->shape);
    if (first->source.data != second->source.data)
        return start_of(first->source) < start_of(second->source) ? -1 : 1;
    if (first->source.size != second->source.size)
        return first->source.size > second->source.size ? -1 : 1;
    if (plain != bw_is_sized(second->field->shape))
        return plain ? 1 : -1;
    return first->order < second->order ? -1 : first->order > second->order;
}

/* Keeps the first `size` bytes of a stretch for the next round. An empty one is kept at the end of
 * its stream, where it tells how far the last hole goes. */
static bw_status keep_stretch(claimer *self, stretch from, size_t size) {
    from.bytes.size = size;
    return size > 0 || end_of(from.bytes) == end_of(*from.rest)
               ? enlist(self, &self->stretches, &from, sizeof from)
               : BW_OK;
}

/* Within another view, it has to be in one of that view's own streams. */
static bool can_claim(const candidate *each, const stretch *from) {
    const bw_io *io = view_of(each)->io;
    if (start_of(each->source) < start_of(from->bytes) ||
        end_of(each->source) > end_of(from->bytes))
        return false;
    return !from->outer || (io != view_of(from->outer)->io &&
                            (io->processed || io->size <= from->outer->source.size));
}

static void sort_list(const bw_list *list, size_t size, int (*order)(const void *, const void *)) {
    if (list->count > 1)
        qsort(list->items, list->count, size, order);
}

static bool brings_more(const candidate *each) {
    const bw_field *field = each->field;
    if (field->shape->kind != BW_KIND_SWITCH || field->repeat != BW_SINGLE)
        return !bw_is_scalar(field->shape);
    return bw_holds_struct(bw_resolve(field->shape, bw_member(field, each->owner)));
}

static bw_status postpone(claimer *self, candidate *each) {
    return enlist(self, &self->candidates, (void *)&each, sizeof(candidate *));
}

/* `from` may be NULL for an empty view. */
static bw_status take_claim(claimer *self, candidate *each, stretch *from) {
    const bw_bytes source = each->source;
    if (source.size > 0) {
        BW_PASS(keep_stretch(self, *from, start_of(source) - start_of(from->bytes)));
        from->bytes = (bw_bytes){source.data + source.size, end_of(from->bytes) - end_of(source)};
    }
    view_of(each)->claimed = true;
    self->claiming->count++;
    return explore_field(self, each->field, each->owner, each, each->depth);
}

/* A view without parts only keeps its rivals away until the last round, since a later one may bring
 * a view that has a better claim. */
static bw_status claim_round(claimer *self, bool is_last) {
    const bw_list waiting = self->candidates, unclaimed = self->stretches;
    sort_list(&waiting, sizeof(candidate *), by_precedence);
    sort_list(&unclaimed, sizeof(stretch), by_start);
    self->candidates = self->stretches = (bw_list){0};
    stretch *stretches = unclaimed.items;
    size_t next = 0;
    uintptr_t reserved = 0;
    for (size_t i = 0; i < waiting.count; i++) {
        candidate *each = ((candidate **)waiting.items)[i];
        const bw_bytes source = each->source;
        for (; next < unclaimed.count && end_of(stretches[next].bytes) <= start_of(source); next++)
            BW_PASS(keep_stretch(self, stretches[next], stretches[next].bytes.size));
        stretch *from = next < unclaimed.count ? &stretches[next] : NULL;
        if (source.size > 0 && (!from || start_of(source) < reserved || !can_claim(each, from))) {
            BW_PASS(++each->tries < TRIES ? postpone(self, each) : BW_OK);
        } else if (is_last || brings_more(each)) {
            BW_PASS(take_claim(self, each, from));
        } else {
            reserved = source.size > 0 ? end_of(source) : reserved;
            BW_PASS(postpone(self, each));
        }
    }
    for (; next < unclaimed.count; next++)
        BW_PASS(keep_stretch(self, stretches[next], stretches[next].bytes.size));
    return BW_OK;
}

/* Takes a gap off the front of some bytes: up to the end of their first long run of zeros. */
static bw_leftover take_gap(bw_bytes *bytes) {
    size_t end = 0, zeros = 0;
    for (; end < bytes->size && (zeros < MANY_ZEROS || bytes->data[end] == 0); end++)
        zeros = bytes->data[end] == 0 ? zeros + 1 : 0;
    zeros = zeros < MANY_ZEROS ? 0 : zeros;
    const bw_leftover gap = {0, {bytes->data, end - zeros}, zeros};
    *bytes = (bw_bytes){bytes->data + end, bytes->size - end};
    return gap;
}

/* Moves a stretch from its `rest`, which starts where the last one ended, to its gaps. */
static bw_status add_gaps(claimer *self, stretch each) {
    size_t skip = start_of(each.bytes) - start_of(*each.rest);
    *each.rest =
        (bw_bytes){each.bytes.data + each.bytes.size, end_of(*each.rest) - end_of(each.bytes)};
    for (; skip > 0 || each.bytes.size > 0; skip = 0) {
        bw_leftover *gap = bw_list_insert(each.gaps, each.gaps->count, sizeof *gap, self->arena);
        if (!gap)
            return bw_arena_exhausted(self->arena, self->error);
        *gap = take_gap(&each.bytes);
        gap->skip = skip;
    }
    return BW_OK;
}

/* Turns each unread end that has lost bytes into gaps. */
static bw_status make_gaps(claimer *self) {
    const stretch *stretches = self->stretches.items;
    sort_list(&self->stretches, sizeof(stretch), by_start);
    for (size_t i = 0; i < self->stretches.count; i++)
        if (stretches[i].bytes.size < stretches[i].rest->size)
            BW_PASS(add_gaps(self, stretches[i]));
    return BW_OK;
}

bw_status bw_claim_views(bw_claiming *claiming, const bw_type *type, bw_tree tree,
                         bw_error *error) {
    claimer self = {.claiming = claiming,
                    .arena = tree.arena,
                    .scratch.limit = tree.arena->limit,
                    .error = error};
    bw_memo memo, *outer = bw_start_memo(tree.arena, &memo);
    bw_status status = explore(&self, type, tree.root, NULL, 0);
    for (size_t before = SIZE_MAX; status == BW_OK && before != claiming->count;) {
        before = claiming->count;
        status = claim_round(&self, false);
    }
    if (status == BW_OK)
        status = claim_round(&self, true);
    if (status == BW_OK)
        status = make_gaps(&self);
    bw_end_memo(tree.arena, outer);
    bw_arena_free(&self.scratch);
    return status;
}
