/* Lists what a number might measure: first in its own struct, and then in each one around that. */
#include "search.h"

enum { MOST_LEVELS = 6, QUICK_RUNS = 4, THOROUGH_RUNS = 24 };

typedef struct lister {
    bw_search *search;
    const bw_suspect *suspect;
    const bw_part *number;
    bool checksums;
    bw_guess_visitor *visit;
    void *user;
} lister;

static void offer(const lister *self, bw_measure measure, const bw_part *first, const bw_part *last,
                  int64_t addend) {
    if ((measure == BW_MEASURE_CHECKSUM) == self->checksums && first->start <= last->end)
        self->visit(self->user, &(bw_guess){measure, first, last, addend, NULL});
}

static void offer_range(const lister *self, const bw_part *first, const bw_part *last) {
    if (first != last && first->start == first->end && bw_holds_struct(first->value))
        return;
    offer(self, self->checksums ? BW_MEASURE_CHECKSUM : BW_MEASURE_SIZE, first, last, 0);
}

/* From the start of the file, and from that of the part's own stream. */
static void offer_offsets(const lister *self, const bw_part *part) {
    const bw_part *stream = NULL, *root = part->owner;
    for (; root->owner; root = root->owner)
        stream = !stream && root->path.field->flags & BW_FIELD_SIZED ? root : stream;
    offer(self, BW_MEASURE_OFFSET, part, root, 0);
    if (stream)
        offer(self, BW_MEASURE_OFFSET, part, stream, 0);
}

static const bw_part *own_item(const bw_part *number) {
    while (number->owner && number->path.index == BW_NONE)
        number = number->owner;
    return number->owner ? number : NULL;
}

/* A table that describes a list has an entry for each of its items, and perhaps one more. */
static void offer_parallel(const lister *self, const bw_part *list) {
    const bw_part *own = own_item(self->number);
    if (!own || own->path.field == list->path.field || bw_is_numeric(list->path.field->shape) ||
        own->path.index >= list->items.count ||
        bw_member_items(own->path.field, own->owner->value.data).count - list->items.count > 1)
        return;
    bw_part *item = bw_arena_alloc(self->search->arena, sizeof *item);
    self->search->exhausted |= !item;
    if (!item)
        return;
    *item = bw_part_item(list, own->path.index);
    item->parallel = true;
    offer_range(self, item, item);
    offer_offsets(self, item);
}

static void offer_list(const lister *self, bw_part *list) {
    offer(self, BW_MEASURE_COUNT, list, list, 0);
    offer_parallel(self, list);
    if (self->suspect->sample_count > self->search->file_count || self->checksums ||
        !bw_survey_expand(self->search, list) || list->part_count < 2)
        return;
    for (const bw_part *kind = list->parts; kind < list->parts + list->part_count; kind++) {
        offer(self, BW_MEASURE_COUNT, kind, kind, 0);
        offer_range(self, kind, kind);
        offer_offsets(self, kind);
    }
}

static inline bool is_single_number(const bw_part *part) {
    return part->path.field->repeat == BW_SINGLE && bw_is_numeric(part->path.field->shape);
}

/* A view takes its place, and often its size, from a number; that is no news. */
static void offer_part(const lister *self, bw_part *part, const bw_part *view, unsigned depth) {
    const bw_field *field = part->path.field;
    if (field->role == BW_ROLE_VIEW) {
        const bool wanted = self->checksums || self->search->thorough ||
                            (self->suspect->named >> BW_MEASURE_SIZE & 1 &&
                             field->repeat == BW_SINGLE && !(field->flags & BW_FIELD_SIZED));
        if (view || !wanted || !bw_part_open(part))
            return;
        view = part;
        depth += 2;
    } else if (part->positioned && self->search->thorough) {
        depth++;
    }
    const bool constant = field->repeat == BW_SINGLE && field->shape->fixed_size > 0;
    if (self->checksums ||
        (!constant && (!view || part->end - part->start != view->end - view->start)))
        offer_range(self, part, part);
    if (!view)
        offer_offsets(self, part);
    if (bw_part_is_unpacked(part))
        offer(self, BW_MEASURE_COUNT, part, part, 0);
    if (bw_part_is_list(part) && !view)
        offer_list(self, part);
    else if (depth > 0 && bw_holds_struct(part->value) && bw_survey_expand(self->search, part))
        for (size_t i = 0; i < part->part_count; i++)
            if (!is_single_number(&part->parts[i]))
                offer_part(self, &part->parts[i], view, depth - 1);
}

static size_t count_in_seq(const bw_part *outer) {
    size_t count = outer->part_count;
    while (count > 0 && outer->parts[count - 1].positioned)
        count--;
    return count;
}

/* Runs of the `count` neighbours in `parts`, of which `own` has the number. */
static void offer_runs(const lister *self, const bw_part *parts, size_t count, size_t own) {
    const size_t most = self->search->thorough ? THOROUGH_RUNS : QUICK_RUNS;
    const size_t tried = self->checksums ? most : 1;
    for (size_t i = 0; i < tried; i++) {
        if (own + 2 + i < count)
            offer_range(self, &parts[own + 1], &parts[count - 1 - i]);
        if (i + 1 < own)
            offer_range(self, &parts[i], &parts[own - 1]);
        if (self->checksums && own + 1 + i < count && own > 0)
            offer_range(self, parts, &parts[count - 1 - i]);
    }
    if (self->checksums && count > 1 && (own == 0 || own + 1 == count))
        offer_range(self, parts, &parts[count - 1]);
}

static void offer_all_runs(const lister *self, const bw_part *outer) {
    const bw_part *parts = outer->parts;
    const size_t count = count_in_seq(outer);
    for (size_t first = 0; count <= THOROUGH_RUNS && first < count; first++)
        for (size_t last = first + 1; last < count; last++)
            if (self->checksums || !bw_is_numeric(parts[last].path.field->shape))
                offer_range(self, &parts[first], &parts[last]);
}

/* The whole of a struct, or all of it after the number. */
static void offer_whole(const lister *self, const bw_part *outer) {
    offer(self, BW_MEASURE_SIZE, outer, outer, 0);
    if (self->number->owner != outer && self->number->end > outer->start &&
        self->number->end - outer->start <= 64)
        offer(self, BW_MEASURE_SIZE, outer, outer, -(int64_t)(self->number->end - outer->start));
}

static void offer_level(const lister *self, const bw_part *outer, const bw_part *inner) {
    bw_part *parts = outer->parts;
    const size_t count = count_in_seq(outer);
    size_t own = inner->path.index == BW_NONE ? (size_t)(inner - parts) : 0;
    while (own < outer->part_count && parts[own].path.field != inner->path.field)
        own++;
    if (own == outer->part_count)
        return;
    if (self->checksums && own < count)
        offer_runs(self, parts, count, own);
    for (size_t i = own + 1; i < outer->part_count; i++)
        if (!is_single_number(&parts[i]))
            offer_part(self, &parts[i], NULL, 1);
    if (outer->owner)
        offer_whole(self, outer);
    if (!self->checksums && own < count)
        offer_runs(self, parts, count, own);
    for (size_t i = own; i-- > 0;)
        if (!is_single_number(&parts[i]))
            offer_part(self, &parts[i], NULL, 1);
    if (bw_part_is_list(&parts[own]) && !self->checksums)
        offer_part(self, &parts[own], NULL, 0);
}

void bw_each_guess(bw_search *search, const bw_suspect *suspect, const bw_part *number,
                   bool checksums, bw_guess_visitor *visit, void *user) {
    const lister self = {search, suspect, number, checksums, visit, user};
    const bw_part *root = number;
    while (root->owner)
        root = root->owner;
    offer_whole(&self, root);
    unsigned level = 0;
    for (const bw_part *inner = number; inner->owner; inner = inner->owner)
        if (level++ < MOST_LEVELS || inner->owner == root)
            offer_level(&self, inner->owner, inner);
    level = 0;
    for (const bw_part *outer = number->owner; search->thorough && outer && level++ < MOST_LEVELS;
         outer = outer->owner)
        offer_all_runs(&self, outer);
}
