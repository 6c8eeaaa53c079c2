/* Works out the places of parts from the pointers and widths in a tree. */
#include "parts.h"

#include <bytewright/internal/members.h>
#include <bytewright/internal/placement.h>
#include <bytewright/internal/varint.h>
#include <bytewright/internal/varint_form.h>

enum { BASE_WORK = 1 << 24, WORK_PER_BYTE = 64, WORK_PER_VALUE = 4 };

/* A position in bits. Until it is anchored, it is the distance from where the measuring began. */
typedef struct cursor {
    uint64_t bits;
    bool anchored;
    bool varies; /* another value of the same shape could have another size */
} cursor;

void bw_chart_refresh(bw_chart *chart) {
    chart->work = BASE_WORK + (uint64_t)WORK_PER_BYTE * chart->file.size;
}

bool bw_chart_spend(bw_chart *chart, uint64_t work) {
    chart->work -= work < chart->work ? work : chart->work;
    return chart->work > 0;
}

bw_part bw_chart_start(bw_chart *chart, const bw_type *type, bw_tree tree, bw_bytes file,
                       const bw_changes *changes) {
    *chart = (bw_chart){
        .file = file, .changes = changes, .arena = tree.arena, .shape = bw_type_shape(type)};
    bw_chart_refresh(chart);
    return (bw_part){.chart = chart,
                     .items = {tree.root, 1},
                     .value = {&chart->shape, tree.root},
                     .end = file.size};
}

/* --- Measuring --- */

static bool lies_in_file(const bw_chart *chart, const void *data, size_t size) {
    const uintptr_t at = (uintptr_t)data - (uintptr_t)chart->file.data;
    return data && at <= chart->file.size && size <= chart->file.size - at;
}

static size_t offset_of(const bw_chart *chart, const void *data) {
    return (size_t)((const uint8_t *)data - chart->file.data);
}

static void anchor(const bw_chart *chart, const void *data, cursor *at) {
    at->bits = 8 * (uint64_t)offset_of(chart, data);
    at->anchored = true;
}

static void align(cursor *at) {
    at->bits = (at->bits + 7) / 8 * 8;
}

static const bw_field *pass_field(bw_chart *chart, const bw_type *type, const bw_field *field,
                                  void *owner, cursor *at);

/* A number that is always there, and has no hints. Most fields are. */
static inline bool is_simple(const bw_type *type, const bw_field *field) {
    return field->role <= BW_ROLE_COMPUTED && field->repeat == BW_SINGLE &&
           !(field->flags & BW_FIELD_OPTIONAL) && bw_is_numeric(field->shape) &&
           !field->shape->varint &&
           (field + 1 == type->fields + type->field_count || field[1].role != BW_ROLE_HINT);
}

static void pass_item(bw_chart *chart, const bw_shape *shape, void *item, cursor *at) {
    if (bw_is_numeric(shape) && !shape->varint) {
        at->bits += shape->bits;
        return;
    }
    const bw_value value = bw_resolve(shape, item);
    at->varies |= shape->kind != BW_KIND_STRUCT;
    if (!value.data || !bw_chart_spend(chart, WORK_PER_VALUE))
        return;
    if (bw_is_sized(value.shape)) {
        const bw_str bytes = bw_scalar_bytes(value);
        align(at);
        if (lies_in_file(chart, bytes.data, bytes.size))
            anchor(chart, bytes.data, at);
        at->bits += 8 * (uint64_t)(value.shape->fixed_size ? value.shape->fixed_size
                                                           : bytes.size + value.shape->terminator);
    } else if (value.shape->kind == BW_KIND_STRUCT) {
        const bw_type *type = value.shape->type;
        for (const bw_field *field = type->fields;
             field && field < type->fields + type->field_count;)
            if (is_simple(type, field))
                at->bits += field++->shape->bits;
            else
                field = pass_field(chart, type, field, value.data, at);
    } else if (value.shape->varint) {
        uint8_t bytes[BW_LONGEST_VARINT];
        at->bits += 8 * bw_varint_bytes(value.shape->varint,
                                        bw_integer_get(value.shape, value.data), 0, bytes);
    } else if (value.shape->varint) {
        uint8_t bytes[BW_LONGEST_VARINT];
        at->bits += 8 * bw_varint_bytes(value.shape->varint,
                                        bw_integer_get(value.shape, value.data), 0, bytes);
    } else {
        at->bits += value.shape->bits;
    }
}

/* Passes the first `count` items. It goes backwards, to the first one that has an anchor. */
static void pass_items(bw_chart *chart, const bw_shape *shape, bw_items items, size_t count,
                       cursor *at) {
    struct bw_chart_note *note =
        &chart->notes[((uintptr_t)items.data / 8 % 61 * 2 + (count == items.count)) %
                      BW_CHART_NOTES];
    cursor passed = {0};
    for (size_t i = count; i > 0 && !passed.anchored && chart->work > 0; i--) {
        cursor item = {0};
        if (note->items == items.data && note->count == i)
            item = (cursor){note->end, true, true};
        else
            pass_item(chart, shape, bw_item_at(shape, items, i - 1), &item);
        passed = (cursor){passed.bits + item.bits, item.anchored, item.varies || passed.varies};
        if (!passed.varies) {
            passed.bits *= count;
            break;
        }
    }
    *at = (cursor){passed.anchored ? passed.bits : at->bits + passed.bits,
                   passed.anchored || at->anchored, passed.varies || at->varies};
    if (at->anchored && passed.varies && count > BW_CHART_NOTES)
        *note = (struct bw_chart_note){items.data, count, at->bits};
}

static void pass_hint(bw_chart *chart, const bw_field *hint, void *owner, cursor *at) {
    const bw_cover *area =
        hint->hint == BW_HINT_GAPS ? ((const bw_area *)bw_member(hint, owner))->cover : NULL;
    if (area && lies_in_file(chart, area->stream.data, area->stream.size)) {
        anchor(chart, area->stream.data + area->stream.size, at);
        at->varies = true;
    }
    if (hint->hint != BW_HINT_BYTES && hint->hint != BW_HINT_TAIL && hint->hint != BW_HINT_FORM)
        return;
    const bw_items items = bw_member_items(hint, owner);
    if (hint->shape->kind != BW_KIND_BYTES) {
        if (hint->hint == BW_HINT_BYTES && hint->repeat == BW_SINGLE)
            align(at); /* spare bits */
        else if (hint->hint == BW_HINT_BYTES)
            pass_items(chart, hint->shape, items, items.count, at); /* a list's terminator */
        return;
    }
    at->varies = true;
    const bw_bytes *last = items.count ? bw_item_at(hint->shape, items, items.count - 1) : NULL;
    if (last && lies_in_file(chart, last->data, last->size))
        anchor(chart, last->data + last->size, at);
    else if (last && hint->hint == BW_HINT_BYTES)
        at->bits += 8 * (uint64_t)last->size;
}

static bool is_rest(const bw_field *field) {
    return field->role == BW_ROLE_HINT && strcmp(field->id, "_rest") == 0;
}

/* The field after this one and its hints. `*run` becomes that of a movable instance. */
static const bw_field *after_hints(const bw_type *type, const bw_field *field,
                                   const bw_field **run) {
    const bw_field *end = type->fields + type->field_count;
    *run = NULL;
    for (field++; field < end && field->role == BW_ROLE_HINT && !is_rest(field); field++)
        *run = field->hint == BW_HINT_RUN ? field : *run;
    return field;
}

static void pass_fields(bw_chart *chart, const bw_field *field, const bw_field *end, void *owner,
                        cursor *at) {
    for (; field < end; field++) {
        at->varies |= field->repeat == BW_LIST || (field->flags & BW_FIELD_OPTIONAL);
        if (field->role == BW_ROLE_HINT) {
            pass_hint(chart, field, owner, at);
        } else if (bw_member_present(field, owner)) {
            const bw_items items = bw_member_items(field, owner);
            if (field->repeat == BW_SINGLE)
                pass_item(chart, field->shape, items.data, at);
            else
                pass_items(chart, field->shape, items, items.count, at);
        }
    }
}

/* Passes a field with its hints, unless it lies elsewhere. Gives the next field. */
static const bw_field *pass_field(bw_chart *chart, const bw_type *type, const bw_field *field,
                                  void *owner, cursor *at) {
    const bw_field *run, *next = after_hints(type, field, &run);
    if (!run && !bw_is_instance(field))
        pass_fields(chart, field, next, owner, at);
    return next;
}

/* --- Parts --- */

static void set_place(bw_part *part, uint64_t from, uint64_t to) {
    const bw_chart *chart = part->chart;
    const uint64_t size = chart->file.size, end = (to + 7) / 8 < size ? (to + 7) / 8 : size;
    part->end = (size_t)end;
    part->start = (size_t)(from / 8 < end ? from / 8 : end);
    if (part->value.data && bw_is_sized(part->value.shape)) {
        const bw_str bytes = bw_scalar_bytes(part->value);
        if (lies_in_file(chart, bytes.data, bytes.size) && offset_of(chart, bytes.data) <= end)
            part->start = offset_of(chart, bytes.data);
    }
}

static void set_items(bw_part *part, bw_items items) {
    const bw_field *field = part->path.field;
    part->items = items;
    part->value = bw_part_is_list(part) ? (bw_value){field->shape, NULL}
                                        : bw_resolve(field->shape, items.data);
}

static bool place_movable(bw_part *part, const bw_field *run_hint) {
    void *owner = part->owner->value.data;
    const bw_run *run = bw_resolve(run_hint->shape, bw_member(run_hint, owner)).data;
    if (!run)
        return false;
    cursor at = {0};
    pass_fields(part->chart, part->path.field, part->next, owner, &at);
    const uint64_t end = at.anchored ? at.bits / 8 : run->position + run->size;
    set_place(part, 8 * (end - run->size), 8 * end);
    return true;
}

bool bw_part_next(const bw_part *owner, bw_part *part) {
    const bw_type *type = owner->value.shape->type;
    void *data = owner->value.data;
    cursor at = {part->next ? part->cursor : 8 * (uint64_t)owner->start, true, false};
    for (const bw_field *field = part->next ? part->next : type->fields, *run;
         field && field < type->fields + type->field_count; field = part->next) {
        *part = (bw_part){.chart = owner->chart,
                          .owner = owner,
                          .path = {owner->owner ? &owner->path : NULL, field, BW_NONE, NULL},
                          .closed = field->role == BW_ROLE_VIEW,
                          .next = after_hints(type, field, &run),
                          .cursor = at.bits};
        part->positioned = run || part->closed;
        if (part->closed)
            return bw_chart_spend(owner->chart, WORK_PER_VALUE);
        if (field->role == BW_ROLE_VALUE)
            continue;
        if (!run)
            pass_fields(owner->chart, field, part->next, data, &at);
        if (is_rest(field))
            at.bits = 8 * (uint64_t)owner->end;
        if (!bw_member_present(field, data) || (field->role == BW_ROLE_HINT && !is_rest(field)))
            continue;
        if (field->hint != BW_HINT_GAPS)
            set_items(part, bw_member_items(field, data));
        set_place(part, part->cursor, at.bits);
        part->cursor = at.bits;
        if (run ? place_movable(part, run) : !is_rest(field) || part->end > part->start)
            return bw_chart_spend(owner->chart, WORK_PER_VALUE);
    }
    return false;
}

bool bw_part_open(bw_part *part) {
    if (!part->closed)
        return true;
    bw_chart *chart = part->chart;
    const bw_field *field = part->path.field;
    char *owner = part->owner->value.data;
    bw_items items;
    const bw_status status = bw_field_get(field, owner, &items, chart->arena, NULL);
    chart->exhausted |= status == BW_ERROR_MEMORY;
    const bw_bytes source = ((const bw_view *)(void *)(owner + field->view))->source;
    if (status != BW_OK || !lies_in_file(chart, source.data, source.size))
        return false;
    set_items(part, items);
    part->start = offset_of(chart, source.data);
    part->end = part->start + source.size;
    part->closed = false;
    return true;
}

static uint64_t item_start(const bw_part *list, size_t index) {
    cursor at = {8 * (uint64_t)list->start, true, false};
    pass_items(list->chart, list->path.field->shape, list->items, index, &at);
    return at.bits;
}

bw_part bw_part_item(const bw_part *list, size_t index) {
    const bw_shape *shape = list->path.field->shape;
    bw_part item = {.chart = list->chart,
                    .owner = list->owner,
                    .path = list->path,
                    .positioned = list->positioned};
    item.path.index = index;
    set_items(&item, (bw_items){bw_item_at(shape, list->items, index), 1});
    const uint64_t start = item_start(list, index);
    set_place(&item, start, item_start(list, index + 1));
    return item;
}

size_t bw_part_changed_item(const bw_part *list, size_t index) {
    const bw_chart *chart = list->chart;
    if (index >= list->items.count || !chart->changes)
        return index < list->items.count ? index : BW_NONE;
    const size_t change =
        bw_first_change(chart->changes, (size_t)(item_start(list, index) / 8), list->end);
    if (change == BW_NONE)
        return BW_NONE;
    /* Steps that double find a near item at once, and a far one soon. */
    size_t step = 1;
    for (bool rising = true; step > 0; step = rising ? 2 * step : step / 2) {
        if (step < list->items.count - index && item_start(list, index + step) / 8 <= change)
            index += step;
        else
            rising = false;
    }
    return index;
}

const bw_field *bw_part_selector(const bw_part *list) {
    const bw_shape *shape = list->path.field->shape;
    if (shape->kind != BW_KIND_STRUCT || shape->indirect)
        return NULL;
    BW_EACH_FIELD(field, shape->type)
        if (field->flags & BW_FIELD_SELECTOR && field->repeat == BW_SINGLE &&
            !bw_is_instance(field) && bw_is_integer(field->shape))
            return field;
    return NULL;
}

uint64_t bw_part_kind(const bw_part *list, const bw_field *selector, size_t index) {
    void *item = bw_item_at(list->path.field->shape, list->items, index);
    return bw_integer_get(selector->shape, bw_member(selector, item));
}

bool bw_part_select(const bw_part *list, const bw_field *selector, uint64_t kind, bw_part *chosen) {
    size_t first = BW_NONE, last = 0, count = 0;
    if (!bw_chart_spend(list->chart, list->items.count))
        return false;
    for (size_t i = 0; i < list->items.count; i++)
        if (bw_part_kind(list, selector, i) == kind) {
            first = count++ ? first : i;
            last = i;
        }
    if (count == 0)
        return false;
    const size_t start = bw_part_item(list, first).start, end = bw_part_item(list, last).end;
    *chosen = (bw_part){.chart = list->chart,
                        .owner = list->owner,
                        .path = list->path,
                        .items = {bw_item_at(list->path.field->shape, list->items, first), count},
                        .start = start < end ? start : end,
                        .end = end,
                        .selector = selector,
                        .kind = kind};
    return true;
}

bool bw_part_is_unpacked(const bw_part *part) {
    const bw_bytes *bytes = part->value.data;
    return bytes && part->value.shape->kind == BW_KIND_BYTES && bytes->data &&
           !lies_in_file(part->chart, bytes->data, bytes->size);
}

size_t bw_part_count(const bw_part *part) {
    return bw_part_is_unpacked(part) ? bw_scalar_bytes(part->value).size : part->items.count;
}
