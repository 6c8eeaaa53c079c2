/* Areas: reading them, and gathering their runs during a write. */
#include "area.h"
#include "stream.h"

#include "../core/error.h"

#include <bytewright/internal/evaluate.h>

bool bw_read_area(bw_context *c, const bw_io *io, bw_area *area) {
    bw_cover *cover = bw_alloc(c, sizeof *cover);
    if (!cover)
        return false;
    *cover =
        (bw_cover){.stream = *io, .end = &cover->first, .next = io->position, .in_order = true};
    cover->stream.kept = NULL;
    cover->stream.bits_left = 0;
    *area = (bw_area){.cover = cover};
    return true;
}

bool bw_outside_area(bw_context *c, const bw_area *area, int64_t position) {
    const bw_io *io = area->cover ? &area->cover->stream : NULL;
    (void)bw_fail(c, BW_ERROR_TRUNCATED, "starts at %lld, outside its area of %llu bytes",
                  (long long)position, io ? (unsigned long long)io->size : 0);
    bw_locate(c, io ? bw_offset(io, io->size) : 0);
    return false;
}

BW_FOLLOWS_RUNS void bw_lose_order(bw_cover *cover) {
    for (bw_run *run = cover->first; run && cover->in_order; run = run->next)
        run->implied = false;
    cover->in_order = false;
}

void bw_run_classify(bw_cover *cover, bw_run *run, bw_run_kind kind) {
    run->reserved = kind == BW_RUN_TERMINATED && run->position == 0 && run->size == 1 &&
                    cover->stream.position == 0;
    if (run->reserved || kind == BW_RUN_PLACED || (kind == BW_RUN_FIXED && run != cover->first))
        bw_lose_order(cover);
}

static bool finish_areas(bw_writer *w, bool succeeded) {
    const bool settled = !w->changed;
    for (bw_layout *layout = w->layouts; layout && succeeded; layout = layout->next) {
        bw_area *area = layout->area;
        if (layout->met > 0 && !layout->written)
            succeeded = bw_doubt(w, "movable data lies in a field that is not stored");
        if (!layout->collecting) {
            layout->collecting = layout->stale |= area->expected != NULL || !layout->written;
            if (layout->collecting)
                bw_changed(w, layout);
            area->expected = layout->collecting ? NULL : area->cover->first;
        } else if (layout->stale || (layout->provisional && settled) ||
                   layout->met != layout->pieces.count) {
            layout->pieces.count = layout->met;
            layout->stale = false;
            bw_changed(w, layout);
            succeeded = succeeded && bw_lay_out(w, layout, settled);
        }
        layout->met = 0;
        layout->written = false;
    }
    return succeeded;
}

/* The tree keeps no pointer into the writer's memory. */
static void release_areas(bw_writer *w) {
    for (const bw_layout *layout = w->layouts; layout; layout = layout->next) {
        layout->area->layout = NULL;
        layout->area->expected = NULL;
    }
}

/* Whether a run starts before the area does, among the stream's fields. */
BW_FOLLOWS_RUNS static bool has_foreign_run(const bw_cover *cover) {
    for (const bw_run *run = cover->first; run && cover->stream.position > 0; run = run->next)
        if (run->size > 0 && run->position < cover->stream.position)
            return true;
    return false;
}

static bw_layout *start_layout(bw_writer *w, bw_area *area) {
    bw_layout *layout = bw_alloc(&w->context, sizeof *layout);
    if (!layout)
        return NULL;
    const bw_cover *cover = area->cover;
    *layout = (bw_layout){.area = area, .next = w->layouts};
    layout->collecting = layout->stale = !cover || has_foreign_run(cover) || area->gaps.count > 0;
    if (cover) {
        const bw_io *io = &cover->stream;
        area->expected = layout->collecting ? NULL : cover->first;
        layout->fields = (bw_bytes){io->data, io->position};
        layout->size = layout->used = bw_left(io);
    }
    w->finish_areas = finish_areas;
    w->release_areas = release_areas;
    return area->layout = w->layouts = layout;
}

/* Makes `*kept` equal to `bytes`, which may change. It is a copy, unless they are as `hint` says.
 */
static bool refresh(bw_writer *w, bw_layout *layout, bw_bytes *kept, bw_bytes bytes,
                    const bw_run *hint) {
    if (bw_same(*kept, bytes))
        return true;
    layout->stale = true;
    const bw_io *old = hint && layout->area->cover ? &layout->area->cover->stream : NULL;
    if (old && hint->position <= old->size && bytes.size <= old->size - hint->position) {
        *kept = (bw_bytes){old->data + hint->position, bytes.size};
        if (bw_same(*kept, bytes))
            return true;
    }
    uint8_t *copy = bw_alloc(&w->context, bytes.size);
    *kept = (bw_bytes){copy, bytes.size};
    if (copy)
        bw_copy(copy, bytes.data, bytes.size);
    return copy != NULL;
}

/* As a rule nothing else is allocated while an area's pieces are collected. They then grow where
 * they are, and leave no outgrown copies in the arena. */
static bool add_room(bw_context *c, bw_list *pieces) {
    if (!pieces->items ||
        (uint8_t *)pieces->items + pieces->capacity * sizeof(bw_piece) != c->arena->next ||
        bw_at_hand(c->arena) <= sizeof(bw_piece))
        return bw_grow(c, pieces, sizeof(bw_piece));
    (void)bw_bump(c->arena, sizeof(bw_piece));
    pieces->capacity++;
    return true;
}

static bw_piece *collect(bw_writer *w, bw_layout *layout, uint64_t position) {
    bw_list *pieces = &layout->pieces;
    if (layout->met == pieces->count) {
        if (pieces->count == pieces->capacity && !add_room(&w->context, pieces))
            return NULL;
        ((bw_piece *)pieces->items)[pieces->count++] = (bw_piece){.target = position};
    }
    return (bw_piece *)pieces->items + layout->met++;
}

/* No file is larger, and what the data makes of a unit or a base may be anything. */
static uint32_t clamp_to_file(int64_t value, uint32_t least) {
    return value > BW_MAX_INPUT || value < least ? least : (uint32_t)value;
}

static void take_rule(bw_layout *layout, bw_piece *piece, const bw_run *hint,
                      const bw_placing *rule, uint64_t position) {
    const uint32_t unit =
        clamp_to_file(rule->unit < 0 ? bw_subtract(0, rule->unit) : rule->unit, 1);
    const bw_leeway now = {clamp_to_file(rule->least, 0),           unit,
                           (uint32_t)bw_modulo(rule->stated, unit), clamp_to_file(rule->align, 1),
                           rule->fixed || (rule->pinned && hint),   rule->relative};
    layout->stale |=
        memcmp(&now, &piece->leeway, sizeof now) != 0 || (now.pinned && piece->target != position);
    piece->hint = hint;
    piece->leeway = now;
    piece->target = now.pinned ? position : piece->target;
}

bool bw_place(bw_writer *w, bw_area *area, const bw_run *hint, bw_bytes bytes,
              const bw_placing *rule, int64_t *target) {
    *target = rule->stated;
    if (!area)
        return true; /* the failure to find it is already a doubt */
    bw_layout *layout = area->layout ? area->layout : start_layout(w, area);
    if (!layout)
        return false;
    const uint64_t position = hint && !rule->fixed ? hint->position : (uint64_t)rule->stated;
    if (!layout->collecting) {
        layout->stale |=
            !hint || hint->position != (uint64_t)rule->stated || !bw_is_as_read(area, hint, bytes);
        return true;
    }
    bw_piece *piece = collect(w, layout, position);
    if (!piece || !refresh(w, layout, &piece->bytes, bytes, hint))
        return false;
    take_rule(layout, piece, hint, rule, position);
    /* An empty run can stay anywhere in its area, when it has no member to say where it went. */
    if (!rule->fixed && (!rule->absent || bytes.size > 0 ||
                         (uint64_t)rule->stated > layout->fields.size + layout->size))
        *target = bw_signed(piece->target);
    return !piece->blocked || bw_doubt(w, "has to stay at %llu, where it would overlap other data",
                                       (unsigned long long)piece->target);
}

bool bw_place_last(bw_writer *w, bw_area *area, int64_t position, size_t size) {
    bw_layout *layout = area ? area->layout : NULL;
    if (!layout)
        return true; /* the area is as it was read, or there will be another pass */
    layout->sealed = true;
    return (uint64_t)position + size == layout->fields.size + layout->size ||
           bw_doubt(w, "reads to the end of its area, where other data would follow it; give it a "
                       "`size`");
}

/* Tells views of the first run that moved or changed size. */
static void note_shift(const bw_writer *w, const bw_layout *layout) {
    const bw_piece *pieces = layout->pieces.items;
    uint64_t first = UINT64_MAX;
    for (size_t i = 0; i < layout->pieces.count; i++) {
        const bw_run *hint = pieces[i].hint;
        if (!hint || (hint->position == pieces[i].target && hint->size == pieces[i].bytes.size))
            continue;
        first = hint->position < first ? hint->position : first;
        first = pieces[i].target < first ? pieces[i].target : first;
    }
    if (first < bw_position(w))
        bw_note_shift(w, w->out, w->out->start + (size_t)first);
}

static bool protect_run(bw_writer *w, uint64_t position, size_t size) {
    static const bw_field_rule rule = {.use = BW_USE_MOVABLE};
    const size_t start = w->out->start + (size_t)position;
    return position + size > bw_position(w) ||
           w->patches->patch_field(w, start, start + size, &rule);
}

/* The edits of views may go into an area's gaps only. */
BW_FOLLOWS_RUNS static bool protect_runs(bw_writer *w, const bw_layout *layout) {
    const bw_piece *pieces = layout->pieces.items;
    for (size_t i = 0; i < layout->pieces.count; i++)
        if (!protect_run(w, pieces[i].target, pieces[i].bytes.size))
            return false;
    for (const bw_run *run = layout->collecting ? NULL : layout->area->cover->first; run;
         run = run->next)
        if (!protect_run(w, run->position, run->size))
            return false;
    return true;
}

static bool put_parts(bw_writer *w, const bw_layout *layout) {
    const bw_cover *cover = layout->area->cover;
    if (layout->parts.count == 0 && cover)
        return bw_put(w, (bw_bytes){cover->stream.data + cover->stream.position, layout->size});
    bool succeeded = bw_make_room(w, layout->size, 1);
    for (size_t i = 0; i < layout->parts.count && succeeded; i++)
        succeeded = bw_put(w, ((const bw_bytes *)layout->parts.items)[i]);
    return succeeded;
}

bool bw_put_area(bw_writer *w, bw_area *area) {
    bw_layout *layout = area->layout ? area->layout : start_layout(w, area);
    if (!layout)
        return false;
    const bw_bytes fields = bw_written(w, w->out->start);
    if (!layout->collecting)
        layout->stale |= fields.size != layout->fields.size;
    else if (!refresh(w, layout, &layout->fields, fields, &(bw_run){0}))
        return false;
    layout->written = true;
    w->out->slack = w->size + layout->used;
    if (!put_parts(w, layout))
        return false;
    if (layout->sealed)
        bw_seal(w);
    if (w->streams)
        note_shift(w, layout);
    return !w->patched || protect_runs(w, layout);
}
