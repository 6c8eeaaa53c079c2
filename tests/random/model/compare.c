/* Compares what was read with what was meant. Every liberty that a writer may take is listed here.
 */
#include "values.h"

#include <inttypes.h>
#include <string.h>

bool is_zeros(const char *data, size_t size) {
    while (data && size > 0 && data[size - 1] == 0)
        size--;
    return !data || size == 0;
}

bool is_same_type(const item_type *a, const item_type *b) {
    return a->is == b->is && a->bits == b->bits && a->record == b->record;
}

bool is_there(const member *field, const slot *place) {
    return place->present &&
           (is_repeated(field) ||
            (place->items.count && place->items.items[0]->type->is != FORM_NOTHING));
}

bool is_empty(const member *field, const slot *place) {
    return !place->present ||
           (is_repeated(field) ? place->items.count : place->items.items[0]->bytes.size) == 0;
}

bool follows_governor(const formula *node) {
    if (!node)
        return false;
    const member *named = node->op == OP_MEMBER ? node->named : NULL;
    return node->op == OP_COUNT || node->op == OP_LENGTH ||
           (named && (named->governs ||
                      (named->place == PLACE_VALUE && follows_governor(named->formula)))) ||
           follows_governor(node->a) || follows_governor(node->b) || follows_governor(node->c);
}

bool may_be_padding(const member *field) {
    return field->fill == FILL_ALIGNMENT ||
           (field->cases[0].is == FORM_BYTES && field->size.kind == RULE_FORMULA &&
            !is_repeated(field) &&
            (follows_governor(field->size.formula) || follows_governor(field->condition)));
}

int filling_of(const slot *place) {
    const buffer *bytes = place->present ? &place->items.items[0]->bytes : NULL;
    if (!bytes || bytes->size == 0)
        return NO_BYTE;
    return memcmp(bytes->data, bytes->data + 1, bytes->size - 1) ? MIXED_BYTES
                                                                 : (uint8_t)*bytes->data;
}

/* Padding that is all one byte keeps that byte at any size. */
static bool is_refilled(const slot *actual, const slot *wanted) {
    const int now = filling_of(actual), before = filling_of(wanted);
    return before != MIXED_BYTES && now != MIXED_BYTES &&
           (now == NO_BYTE || before == NO_BYTE || now == before);
}

/* A value that was stale in the file stays until its expression gives something else. */
static const char *written_difference(pool *memory, const datum *actual, const datum *wanted) {
    const bool stays = wanted->stored != wanted->due && actual->due == wanted->due;
    const int64_t right = stays ? wanted->stored : actual->due;
    return actual->number == right
               ? NULL
               : pool_format(memory, ": %#" PRIx64 ", where its `-bw-write` calls for %#" PRIx64,
                             (uint64_t)actual->number, (uint64_t)right);
}

static const char *item_difference(pool *memory, const datum *actual, const datum *wanted,
                                   likeness how) {
    const form is = wanted->type->is;
    if (wanted->blank || (is == FORM_NOTHING && how == LIKE_WRITE))
        return NULL;
    /* A switch of integers is one member in C, whichever case is taken. */
    if (actual->record != wanted->record || is_string(actual->type) != is_string(wanted->type) ||
        (actual->type->is == FORM_NOTHING) != (is == FORM_NOTHING))
        return ": another case";
    if (actual->record)
        return difference(memory, actual, wanted, how);
    const buffer *ours = &actual->bytes, *theirs = &wanted->bytes;
    if (ours->size != theirs->size ||
        memcmp(buffer_text(ours), buffer_text(theirs), ours->size) != 0)
        return pool_format(memory, ": bytes `%.80s` for `%.80s`",
                           hex_of(memory, ours->data, ours->size),
                           hex_of(memory, theirs->data, theirs->size));
    if (how != LIKE_EXACTLY && wanted->tight && !actual->tight && ours->size > 0)
        return ": is padded, where its length could have followed";
    return actual->number == wanted->number
               ? NULL
               : pool_format(memory, ": %" PRId64 " for %" PRId64, actual->number, wanted->number);
}

static bool may_differ(const member *field, const slot *actual, const slot *wanted, likeness how) {
    if (field->place == PLACE_PARAMETER || field->place == PLACE_VALUE ||
        field->fill == FILL_OVERLAP)
        return true;
    if (how == LIKE_EXACTLY)
        return false;
    if (wanted->loose || (field->gated && is_empty(field, actual) && is_empty(field, wanted)))
        return true;
    if (may_be_padding(field) && !actual->loose && is_refilled(actual, wanted))
        return true;
    /* A switch that may match no case can always be added, as it need not hold anything. */
    const bool can_be_added =
        how == LIKE_WRITE || field->has_default ||
        (field->selector && !wanted->present && field->cases[CASE_COUNT].is == FORM_NOTHING);
    if (!is_there(field, wanted) && can_be_added)
        return true;
    if (field->width)
        return ((actual->items.items[0]->number ^ wanted->items.items[0]->number) &
                ~(int64_t)(((1 << field->width) - 1) << field->shift)) == 0;
    return field->governs || field->fill == FILL_GOVERNOR || field->fill == FILL_CONSTANT ||
           field->fill == FILL_POOL;
}

const char *slot_difference(pool *memory, const member *field, const slot *actual,
                            const slot *wanted, likeness how) {
    if (may_differ(field, actual, wanted, how))
        return NULL;
    if (actual->loose)
        return ": cannot be read";
    if (is_there(field, actual) != is_there(field, wanted))
        return is_there(field, actual) ? ": is there" : ": is absent";
    if (!is_there(field, actual))
        return NULL;
    if (actual->items.count != wanted->items.count)
        return pool_format(memory, ": %zu items for %zu", actual->items.count, wanted->items.count);
    EACH(const datum, item, actual->items) {
        const datum *meant = wanted->items.items[item_index];
        const char *found = field->fill == FILL_WRITTEN && how != LIKE_EXACTLY
                                ? written_difference(memory, item, meant)
                                : item_difference(memory, item, meant, how);
        if (found)
            return is_repeated(field) ? pool_format(memory, "[%zu]%s", item_index, found) : found;
    }
    return NULL;
}

const char *difference(pool *memory, const datum *actual, const datum *wanted, likeness how) {
    EACH(const member, field, wanted->record->members) {
        const char *found = slot_difference(memory, field, &actual->slots[field->index],
                                            &wanted->slots[field->index], how);
        if (found)
            return pool_format(memory, ".%s%s", field->id, found);
    }
    return NULL;
}
