/* Works out what a claim gives, at one number or at every occurrence of its field. */
#include "claim.h"

#include "reflect/map.h"

#include <stdlib.h>

enum { MOST_JOINED = 8, MOST_DIGITS = 24, DEEPEST_VIEW = 8 };

/* --- Numbers --- */

/* How many integers a value is made of, or more than `room` if it has anything else. */
static size_t count_integers(const bw_shape *shape, size_t room) {
    if (shape->kind != BW_KIND_STRUCT || shape->indirect)
        return bw_is_integer(shape) || shape->kind == BW_KIND_BOOL ? 1 : room + 1;
    size_t count = 0;
    BW_EACH_FIELD(field, shape->type)
        if (count <= room && field->role != BW_ROLE_VALUE && field->role != BW_ROLE_HINT)
            count += field->repeat == BW_SINGLE && field->role == BW_ROLE_DATA
                         ? count_integers(field->shape, room - count)
                         : room + 1;
    return count;
}

const bw_field *bw_joined_value(const bw_shape *shape) {
    if (shape->kind != BW_KIND_STRUCT)
        return NULL;
    const bw_field *found = NULL;
    BW_EACH_FIELD(field, shape->type)
        if (field->role == BW_ROLE_VALUE) {
            if (found || field->repeat != BW_SINGLE || !bw_is_integer(field->shape))
                return NULL;
            found = field;
        }
    return found && count_integers(shape, MOST_JOINED) <= MOST_JOINED ? found : NULL;
}

bool bw_may_be_number(const bw_field *field, unsigned radix) {
    const bw_shape *shape = field->shape;
    if (field->role != BW_ROLE_DATA || field->flags & (BW_FIELD_PLAIN | BW_FIELD_SELECTOR))
        return false;
    if (radix)
        return shape->kind == BW_KIND_STRING && shape->fixed_size - 1 < MOST_DIGITS;
    return bw_is_integer(shape) ? !shape->enumeration : bw_joined_value(shape) != NULL;
}

static bool digits_of(bw_str text, unsigned radix, uint64_t *value) {
    char digits[MOST_DIGITS + 1] = "", *end = NULL;
    if (text.size - 1 >= MOST_DIGITS)
        return false;
    memcpy(digits, text.data, text.size);
    *value = strtoull(digits, &end, (int)radix);
    return end > digits && end[strspn(end, " ")] == '\0' && !strpbrk(digits, "+-xX");
}

bool bw_number_of(const bw_part *part, unsigned radix, uint64_t *value) {
    bw_value held = part->value;
    if (!held.data)
        return false;
    if (radix)
        return digits_of(bw_scalar_bytes(held), radix, value);
    const bw_field *joined = bw_joined_value(held.shape);
    if (joined) {
        bw_items items;
        const bw_status status = bw_field_get(joined, held.data, &items, part->chart->arena, NULL);
        part->chart->exhausted |= status == BW_ERROR_MEMORY;
        if (status != BW_OK)
            return false;
        held = (bw_value){joined->shape, items.data};
    }
    *value = bw_integer_get(held.shape, held.data);
    return true;
}

/* --- One occurrence --- */

uint64_t bw_measure_between(bw_measure measure, const bw_part *first, const bw_part *last) {
    return measure == BW_MEASURE_SIZE     ? last->end - first->start
           : measure == BW_MEASURE_OFFSET ? first->start - last->start
                                          : bw_part_count(first);
}

uint64_t bw_checksum_between(const bw_checksum *algorithm, const bw_part *first,
                             const bw_part *last, const bw_part *number) {
    const uint8_t *file = first->chart->file.data;
    if (first == last && bw_part_is_unpacked(first))
        return bw_checksum_of(algorithm, bw_scalar_bytes(first->value).data, bw_part_count(first));
    bw_sum sum = bw_sum_start(algorithm);
    size_t at = first->start;
    if (number->start >= at && number->end <= last->end) {
        bw_sum_add(&sum, file + at, number->start - at);
        bw_sum_add_zeros(&sum, number->end - number->start);
        at = number->end;
    }
    bw_sum_add(&sum, file + at, last->end - at);
    return bw_sum_finish(&sum);
}

static bool is_named(const char *id, const char *name, size_t size) {
    return *id == *name && strncmp(id, name, size) == 0 && id[size] == '\0';
}

/* Takes the `[...]` of a route. */
static bool choose_items(bw_part *list, const char *choice, const bw_part *number) {
    const bw_part whole = *list;
    if (!bw_part_is_list(list))
        return false;
    if (*choice != '_') {
        const bw_field *selector = bw_part_selector(list);
        return selector && bw_part_select(&whole, selector, strtoull(choice, NULL, 10), list);
    }
    while (number->owner && number->path.index == BW_NONE)
        number = number->owner;
    if (!number->owner || number->path.index >= list->items.count)
        return false;
    *list = bw_part_item(&whole, number->path.index);
    return true;
}

/* `steps` has room for BW_LONGEST_ROUTE parts. */
static const bw_part *follow(const char *route, const bw_part *number, bw_part *steps) {
    const bw_part *at = number->owner;
    for (size_t taken = 0; at && *route; route += strcspn(route, "."), route += *route == '.') {
        const size_t size = strcspn(route, ".[");
        if (is_named("_parent", route, size)) {
            at = at->owner;
        } else if (is_named("_root", route, size)) {
            while (at->owner)
                at = at->owner;
        } else if (!is_named("_self", route, size)) {
            if (taken == BW_LONGEST_ROUTE || !bw_holds_struct(at->value))
                return NULL;
            bw_part *step = &steps[taken++];
            step->next = NULL;
            bool found = false;
            for (size_t i = 0; i < at->part_count && !found; i++) {
                found = is_named(at->parts[i].path.field->id, route, size);
                if (found)
                    *step = at->parts[i];
            }
            while (!found && !at->parts && bw_part_next(at, step))
                found = is_named(step->path.field->id, route, size);
            if (!found || !bw_part_open(step) ||
                (route[size] == '[' && !choose_items(step, route + size + 1, number)))
                return NULL;
            at = step;
        }
    }
    return at;
}

bool bw_claim_gives(const bw_claim *claim, const bw_part *number, bw_outcome *outcome) {
    bw_part to_first[BW_LONGEST_ROUTE], to_last[BW_LONGEST_ROUTE];
    const bw_part *first = follow(claim->first, number, to_first);
    const bw_part *last =
        strcmp(claim->first, claim->last) == 0 ? first : follow(claim->last, number, to_last);
    if (!first || !last || first->start > last->end)
        return false;
    *outcome = (bw_outcome){0, first->start, last->end};
    uint64_t *value = &outcome->value;
    if (claim->measure == BW_MEASURE_CHECKSUM) {
        if (!bw_chart_spend(number->chart, last->end - first->start + bw_part_count(first) / 64))
            return false;
        *value = bw_checksum_between(&claim->checksum->algorithm, first, last, number);
        /* A signed field has the same bits. */
        const unsigned bits = number->value.shape->bits;
        if (number->value.shape->kind == BW_KIND_SIGNED && *value >> (bits - 1) == 1)
            *value |= UINT64_MAX << (bits - 1);
    } else {
        *value = bw_measure_between(claim->measure, first, last) + (uint64_t)claim->addend;
    }
    return number->chart->work > 0;
}

/* --- Every occurrence --- */

typedef struct tour {
    const bw_claim *claim;
    bw_claim_visitor *visit;
    void *user;
    bw_arena *scratch;
    bw_map leads; /* for a type: whether the claim's can lie in it */
    bool changed, exhausted, met;
    unsigned views; /* how many more may be entered, one within another */
} tour;

static bool leads_on(tour *self, const bw_shape *shape) {
    for (size_t i = 0; shape->kind == BW_KIND_SWITCH && i < shape->case_count; i++)
        if (leads_on(self, shape->cases[i].shape))
            return true;
    if (shape->kind != BW_KIND_STRUCT)
        return false;
    const bw_str key = {(const char *)&shape->type, sizeof(const bw_type *)};
    size_t *known = bw_map_put(&self->leads, key, self->scratch);
    self->exhausted |= !known;
    if (!known || *known != BW_NONE)
        return known && *known;
    *known = true; /* for a type that holds itself */
    bool leads = strcmp(shape->type->id, self->claim->type_id) == 0;
    BW_EACH_FIELD(field, shape->type)
        leads = leads || (field->role != BW_ROLE_VALUE && leads_on(self, field->shape));
    known = bw_map_put(&self->leads, key, self->scratch);
    if (known)
        *known = leads;
    return leads;
}

static bw_status tour_struct(tour *self, const bw_part *owner, bool all);

/* With `all`, changes elsewhere may matter to what it holds. */
static bw_status tour_value(tour *self, const bw_part *part, bool is_number, bool all) {
    uint64_t has;
    bw_outcome needs;
    if (!is_number)
        return bw_holds_struct(part->value) ? tour_struct(self, part, all) : BW_OK;
    self->met = true;
    return bw_number_of(part, self->claim->relation.radix, &has) &&
                   bw_claim_gives(self->claim, part, &needs)
               ? self->visit(self->user, part, has, &needs)
               : BW_OK;
}

static bw_status tour_part(tour *self, const bw_part *part, bool is_number, bool all) {
    if (!bw_part_is_list(part))
        return tour_value(self, part, is_number, all);
    for (size_t i = 0; part->chart->work > 0; i++) {
        i = all ? i : bw_part_changed_item(part, i);
        if (i >= part->items.count)
            break;
        const bw_part item = bw_part_item(part, i);
        BW_PASS(tour_value(self, &item, is_number, all));
    }
    return BW_OK;
}

static bw_status tour_struct(tour *self, const bw_part *owner, bool all) {
    const bw_claim *claim = self->claim;
    const bool has_number = strcmp(owner->value.shape->type->id, claim->type_id) == 0;
    for (bw_part part = {0}; bw_part_next(owner, &part);) {
        const bw_field *field = part.path.field;
        const bool is_number = has_number && strcmp(field->id, claim->field_id) == 0 &&
                               bw_may_be_number(field, claim->relation.radix);
        const bool is_view = part.closed;
        if ((!is_number && !leads_on(self, field->shape)) || (is_view && self->views == 0) ||
            !bw_part_open(&part))
            continue;
        self->views -= is_view;
        BW_PASS(tour_part(self, &part, is_number, all));
        self->views += is_view;
    }
    return BW_OK;
}

/* Views often look at what a field has too, so they are entered only if nothing else has it. */
bw_status bw_claim_visit(const bw_claim *claim, const bw_part *root, bool changed,
                         bw_claim_visitor *visit, void *user, bw_arena *scratch) {
    tour self = {.claim = claim, .visit = visit, .user = user, .scratch = scratch};
    const bool all = !changed || !claim->local;
    bw_chart_refresh(root->chart);
    BW_PASS(tour_struct(&self, root, all));
    self.views = DEEPEST_VIEW;
    if (!self.met && all)
        BW_PASS(tour_struct(&self, root, all));
    return self.exhausted || root->chart->exhausted ? BW_ERROR_MEMORY : BW_OK;
}

typedef struct tally {
    bw_list held, failed; /* of uint64_t */
    bw_arena *arena;
    size_t enough;
} tally;

static bw_status count_occurrence(void *user, const bw_part *number, uint64_t has,
                                  const bw_outcome *needs) {
    tally *self = user;
    (void)number;
    if (self->held.count == self->enough && self->failed.count == 0)
        return BW_ABSENT;
    return bw_values_add(has == needs->value ? &self->held : &self->failed, has, self->arena);
}

bw_status bw_claim_tally(bw_claim *claim, const bw_part *roots, size_t count, size_t enough,
                         bw_arena *arena) {
    tally self = {.arena = arena, .enough = enough};
    for (size_t i = 0; i < count; i++) {
        const bw_status status =
            bw_claim_visit(claim, &roots[i], false, count_occurrence, &self, arena);
        if (status != BW_ABSENT)
            BW_PASS(status);
        if (roots[i].chart->work == 0)
            return BW_ABSENT;
    }
    if (self.held.count == 0 || (!claim->telling && self.failed.count > self.held.count))
        return BW_ABSENT;
    claim->relation.held = self.held.count;
    claim->relation.failed = self.failed.count;
    uint64_t *values = self.held.items;
    bw_values_sort(&self.held);
    bw_values_sort(&self.failed);
    size_t kept = 0;
    for (size_t i = 0; i < self.held.count; i++)
        if ((kept == 0 || values[kept - 1] != values[i]) &&
            !bw_values_have(&self.failed, values[i]))
            values[kept++] = values[i];
    claim->values = (bw_list){values, kept, kept};
    claim->tallied = true;
    return kept > 0 ? BW_OK : BW_ABSENT;
}
