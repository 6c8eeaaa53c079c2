/* Takes a few samples of each plain number: from every kind of record, and from those that an edit
 * has changed. */
#include "../common/governed.h"
#include "search.h"

#include "reflect/map.h"

enum {
    QUICK_VISITS = 6,     /* to each kind of struct */
    CHANGED_VISITS = 2,   /* more, to changed ones */
    MOST_CHANGES = 32,    /* that are looked up in one list */
    MOST_LOOKED_AT = 512, /* items of one list, for their kind */
    QUICK_FIELDS = 256,   /* fewer visits to a struct that would come to more fields than this */
    RADIXES = 4,
    MOST_KINDS = 16,
    DEEPEST_SURVEY = 32
};

/* A number that the search keeps for a descriptor. It starts as BW_NONE, and moves. */
static size_t *known_about(bw_search *search, const void *descriptor, uint64_t detail) {
    const uint64_t parts[] = {(uintptr_t)descriptor, detail};
    bw_str key = {(const char *)parts, sizeof parts};
    if (bw_map_get(&search->known, key) == BW_NONE)
        key.data = bw_arena_copy(search->arena, parts, sizeof parts);
    size_t *known = key.data ? bw_map_put(&search->known, key, search->arena) : NULL;
    search->exhausted |= !known;
    return known;
}

static void list_kinds(const bw_part *list, bw_part *kinds, size_t *count) {
    const bw_field *selector = bw_part_selector(list);
    for (size_t i = 0; i < list->items.count && *count < MOST_KINDS; i++) {
        const uint64_t kind = bw_part_kind(list, selector, i);
        size_t known = 0;
        while (known < *count && kinds[known].kind != kind)
            known++;
        if (known == *count && !bw_part_select(list, selector, kind, &kinds[*count]))
            return;
        *count += known == *count;
    }
}

bool bw_survey_expand(bw_search *search, bw_part *part) {
    if (part->parts || !bw_part_open(part))
        return part->parts != NULL;
    const bool is_struct = bw_holds_struct(part->value);
    if (!is_struct && (!bw_part_is_list(part) || part->selector || !bw_part_selector(part) ||
                       (part->items.count > MOST_LOOKED_AT * MOST_KINDS && !search->thorough)))
        return false;
    const size_t room = is_struct ? part->value.shape->type->field_count : MOST_KINDS;
    part->parts = bw_arena_items(search->arena, room, sizeof(bw_part));
    search->exhausted |= !part->parts;
    if (part->parts && !is_struct)
        list_kinds(part, part->parts, &part->part_count);
    for (bw_part inner = {0}; part->parts && is_struct && bw_part_next(part, &inner);) {
        /* The unread end of a stream goes before the instances, beside the seq. */
        size_t at = part->part_count++;
        for (; at > 0 && !inner.positioned && part->parts[at - 1].positioned; at--)
            part->parts[at] = part->parts[at - 1];
        part->parts[at] = inner;
    }
    return part->parts != NULL;
}

static size_t room_for_samples(const bw_search *search) {
    return search->thorough ? BW_MOST_SAMPLES : QUICK_VISITS + CHANGED_VISITS;
}

/* `known` is the field's entry in its type's table: 0 until it is met, then 2 + its index. */
static bw_suspect *suspect_of(bw_search *search, const bw_part *part, unsigned radix,
                              uint32_t *known) {
    const bw_field *field = part->path.field;
    const bw_type *type = part->owner->value.shape->type;
    if (*known == 0) {
        const unsigned named = bw_measures_named(field->id);
        *known = 1;
        if ((radix && !named && !search->thorough) || bw_is_governed(search->format, type, field))
            return NULL;
        bw_suspect *added =
            bw_list_insert(&search->suspects, search->suspects.count, sizeof *added, search->arena);
        struct bw_sample *samples =
            bw_arena_items(search->arena, room_for_samples(search), sizeof *samples);
        search->exhausted |= !added || !samples;
        if (search->exhausted)
            return NULL;
        *added = (bw_suspect){type, field, radix, named, samples, .sample_count = 0};
        *known = (uint32_t)search->suspects.count + 1;
    }
    return *known > 1 ? (bw_suspect *)search->suspects.items + (*known - 2) : NULL;
}

static uint32_t *table_of(bw_search *search, const bw_type *type) {
    size_t *index = known_about(search, type, 0);
    if (index && *index == BW_NONE) {
        uint32_t **added =
            bw_list_insert(&search->tables, search->tables.count, sizeof *added, search->arena);
        if (added)
            *added = bw_arena_items(search->arena, type->field_count, RADIXES * sizeof **added);
        search->exhausted |= !added || !*added;
        *index = search->tables.count - 1;
    }
    return index && !search->exhausted ? ((uint32_t **)search->tables.items)[*index] : NULL;
}

/* With no room left, a new value takes the place of a repeated one. */
static void add_sample(const bw_search *search, bw_suspect *suspect, struct bw_sample sample) {
    struct bw_sample *samples = suspect->samples;
    const size_t room = room_for_samples(search);
    size_t spare = sample.changed && !samples[room - 1].changed ? room - 1 : BW_NONE;
    for (size_t i = 0; i < suspect->sample_count; i++)
        if (samples[i].part->start == sample.part->start &&
            samples[i].part->chart == sample.part->chart)
            return;
    if (suspect->sample_count < room) {
        samples[suspect->sample_count++] = sample;
        return;
    }
    for (size_t i = 1; i < room && search->thorough; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            spare = samples[earlier].value == samples[i].value ? i : spare;
    if (spare != BW_NONE)
        samples[spare] = sample;
}

static void survey_struct(bw_search *search, bw_part *owner, bool changed, unsigned depth);

/* `known` is the field's part of its type's table. */
static void survey_value(bw_search *search, bw_part *part, uint32_t *known, bool changed,
                         unsigned depth) {
    static const unsigned radixes[RADIXES] = {0, 8, 10, 16};
    const bw_field *field = part->path.field;
    for (size_t i = 0; i < (field->shape->kind == BW_KIND_STRING ? RADIXES : 1); i++) {
        uint64_t value;
        if (!bw_may_be_number(field, radixes[i]) || !bw_number_of(part, radixes[i], &value))
            continue;
        bw_suspect *suspect = suspect_of(search, part, radixes[i], &known[i]);
        if (suspect)
            add_sample(search, suspect, (struct bw_sample){part, value, changed});
    }
    if (bw_holds_struct(part->value) && !bw_joined_value(field->shape))
        survey_struct(search, part, changed, depth + 1);
}

static size_t visits_for(const bw_search *search, const bw_shape *shape) {
    const size_t width = shape->kind == BW_KIND_STRUCT ? shape->type->field_count : 0;
    return search->thorough                       ? BW_MOST_SAMPLES
           : QUICK_VISITS * width <= QUICK_FIELDS ? QUICK_VISITS
                                                  : 1 + QUICK_FIELDS / width;
}

/* Counts a visit to an item, unless there were enough to others of its kind. */
static bool may_visit(bw_search *search, const bw_part *list, size_t index, const bw_field *choice,
                      bool changed) {
    const bw_value item = bw_item_value(list->path.field->shape, list->items, index);
    if (!item.data)
        return false;
    const uint32_t tag = choice ? *(const uint32_t *)bw_member(choice, item.data) : 0;
    const uint64_t kind = (uint64_t)search->file_count << 33 | (uint64_t)tag << 1 | changed;
    const void *key = bw_holds_struct(item) ? (const void *)item.shape : &list->path.field->shape;
    size_t *visits = known_about(search, key, kind);
    if (!visits)
        return false;
    *visits = *visits == BW_NONE ? 1 : *visits + 1;
    return *visits <= (changed ? CHANGED_VISITS : visits_for(search, item.shape));
}

static void survey_item(bw_search *search, const bw_part *list, size_t index, uint32_t *known,
                        bool changed, unsigned depth) {
    bw_part *item = bw_arena_alloc(search->arena, sizeof *item);
    search->exhausted |= !item;
    if (!item)
        return;
    *item = bw_part_item(list, index);
    survey_value(search, item, known, changed, depth);
}

static const bw_field *first_switch(const bw_shape *shape) {
    if (shape->kind != BW_KIND_STRUCT)
        return NULL;
    BW_EACH_FIELD(field, shape->type)
        if (field->shape->kind == BW_KIND_SWITCH && field->repeat == BW_SINGLE &&
            !bw_is_instance(field))
            return field;
    return NULL;
}

static void survey_list(bw_search *search, const bw_part *list, uint32_t *known, unsigned depth) {
    const bw_shape *shape = list->path.field->shape;
    const bw_field *choice = first_switch(shape);
    const size_t count = list->items.count;
    if (bw_is_scalar(shape) && !bw_may_be_number(list->path.field, 0))
        return;
    size_t visited[MOST_CHANGES], changes = 0;
    for (size_t i = 0, found = 0; list->chart->changes && found < MOST_CHANGES; i++, found++) {
        i = bw_part_changed_item(list, i);
        if (i == BW_NONE)
            break;
        if (may_visit(search, list, i, choice, true))
            survey_item(search, list, visited[changes++] = i, known, true, depth);
    }
    const bool mixed = choice || shape->kind == BW_KIND_SWITCH;
    const size_t most = mixed ? MOST_LOOKED_AT : visits_for(search, shape);
    const size_t taken = count < most ? count : most;
    for (size_t i = 0, passed = 0; i < taken; i++) {
        const size_t index = taken == count ? i : (size_t)((uint64_t)i * count / taken);
        while (passed < changes && visited[passed] < index)
            passed++;
        if ((passed == changes || visited[passed] != index) &&
            may_visit(search, list, index, choice, false))
            survey_item(search, list, index, known, false, depth);
    }
}

/* Views can lead in circles, so each is entered only a few times. */
static bool may_enter(bw_search *search, bw_part *view) {
    size_t *visits =
        search->views ? known_about(search, view->path.field, 17 + search->file_count) : NULL;
    if (!visits)
        return false;
    *visits = *visits == BW_NONE ? 1 : *visits + 1;
    return *visits <= BW_MOST_SAMPLES && bw_part_open(view);
}

static void survey_struct(bw_search *search, bw_part *owner, bool changed, unsigned depth) {
    const bw_type *type = owner->value.shape->type;
    uint32_t *table = table_of(search, type);
    if (depth > DEEPEST_SURVEY || !table || !bw_survey_expand(search, owner))
        return;
    for (bw_part *part = owner->parts; part < owner->parts + owner->part_count; part++) {
        if (part->path.field->role == BW_ROLE_HINT ||
            (part->closed && (bw_is_scalar(part->path.field->shape) || !may_enter(search, part))))
            continue;
        uint32_t *known = table + RADIXES * (part->path.field - type->fields);
        if (bw_part_is_list(part))
            survey_list(search, part, known, depth);
        else
            survey_value(search, part, known, changed, depth);
    }
}

void bw_survey(bw_search *search, bw_part *root) {
    search->file_count++;
    search->total_size += root->chart->file.size;
    survey_struct(search, root, true, 0);
    search->exhausted |= root->chart->exhausted;
}
