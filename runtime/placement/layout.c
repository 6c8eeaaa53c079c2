/* Lays out an area. Runs and gaps go back to back in the order that they had, so an unedited area
 * comes out as it was. Runs that overlapped still do where their bytes agree; one that no longer
 * agrees moves to the end, where new runs go too. */
#include "area.h"

#include <stdlib.h>

/* Runs that are moved to the end may still share with each other, for this many rounds. */
enum { SHARING_ROUNDS = 3 };

static int by_position(const void *a, const void *b) {
    const bw_run *first = *(const bw_run *const *)a;
    const bw_run *second = *(const bw_run *const *)b;
    return (first->position > second->position) - (first->position < second->position);
}

static bool add_gap(bw_context *c, bw_list *gaps, const bw_io *io, uint64_t from, uint64_t to) {
    if (from >= to)
        return true;
    if (gaps->count == gaps->capacity && !bw_grow(c, gaps, sizeof(bw_gap)))
        return false;
    ((bw_gap *)gaps->items)[gaps->count++] = (bw_gap){from, {io->data + from, (size_t)(to - from)}};
    return true;
}

bool bw_list_gaps(bw_context *c, const bw_cover *cover, bw_list *gaps) {
    const bw_io *io = &cover->stream;
    if (cover->in_order)
        return add_gap(c, gaps, io, cover->next, io->size);
    size_t count = 0;
    for (const bw_run *run = cover->first; run; run = run->next)
        count++;
    const bw_run **runs = malloc((count + 1) * sizeof(bw_run *));
    if (!runs)
        return bw_fail(c, BW_ERROR_MEMORY, "out of memory");
    count = 0;
    for (const bw_run *run = cover->first; run; run = run->next)
        if (run->size > 0)
            runs[count++] = run;
    qsort(runs, count, sizeof(bw_run *), by_position);
    uint64_t covered = io->position;
    bool listed = true;
    for (size_t i = 0; i < count && listed; i++) {
        listed = add_gap(c, gaps, io, covered, runs[i]->position);
        if (runs[i]->position + runs[i]->size > covered)
            covered = runs[i]->position + runs[i]->size;
    }
    free(runs);
    return listed && add_gap(c, gaps, io, covered, io->size);
}

/* A run or a gap, with the place that it had. */
typedef struct entry {
    uint64_t position, size;
    bw_bytes bytes;
    bw_piece *piece; /* NULL for a gap */
    size_t order;
} entry;

/* The output, and the latest stretch of it whose old place is known. */
typedef struct sweep {
    uint8_t *data;
    size_t size, used, fields;
    uint64_t old_start, old_end;
    uint64_t old_size; /* of the whole stream, as far as that is known */
    size_t new_start;
    bool settled, provisional;
} sweep;

static int by_old_place(const void *a, const void *b) {
    const entry *first = a;
    const entry *second = b;
    if (first->position != second->position)
        return first->position > second->position ? 1 : -1;
    return first->order > second->order ? 1 : -1;
}

static void sort_entries(entry *entries, size_t count) {
    size_t sorted = 1;
    while (sorted < count && by_old_place(&entries[sorted - 1], &entries[sorted]) < 0)
        sorted++;
    if (sorted < count)
        qsort(entries, count, sizeof *entries, by_old_place);
}

static void append(sweep *s, const uint8_t *data, size_t size) {
    if (data)
        memcpy(s->data + s->size, data, size);
    else
        memset(s->data + s->size, 0, size);
    s->size += size;
}

static bool share(sweep *s, const entry *run) {
    const size_t target = s->new_start + (size_t)(run->position - s->old_start);
    const size_t size = run->bytes.size;
    const size_t common = s->size - target < size ? s->size - target : size;
    if (size != run->size || target % run->piece->unit != run->piece->phase)
        return false;
    const bool differs = memcmp(s->data + target, run->bytes.data, common) != 0;
    /* Its new position may change the fields, and must not bring it back. */
    run->piece->evicted |= differs && s->settled;
    if (run->piece->evicted && (differs || target < s->fields))
        return false;
    s->provisional |= differs;
    append(s, run->bytes.data + common, size - common);
    s->old_end += size - common;
    run->piece->target = target;
    return true;
}

static void place(sweep *s, const entry *next, bool sharing) {
    bw_piece *piece = next->piece;
    if (piece) {
        append(s, NULL, (piece->phase + piece->unit - s->size % piece->unit) % piece->unit);
        piece->target = s->size;
    }
    s->old_start = s->old_end = next->position;
    s->new_start = s->size;
    if (sharing && next->bytes.size == next->size)
        s->old_end += next->size;
    append(s, next->bytes.data, next->bytes.size);
}

/* Places what it can, and leaves the others at the front of `entries`. */
static size_t sweep_once(sweep *s, entry *entries, size_t count, bool sharing) {
    size_t deferred = 0;
    for (size_t i = 0; i < count; i++) {
        const entry *next = &entries[i];
        const bool overlaps = next->position < s->old_end;
        if (next->piece && next->bytes.size == 0) {
            /* An empty run follows its neighbours if it has any, and else stays as it is. */
            const bw_run *hint = next->piece->hint;
            uint64_t target = overlaps ? s->new_start + (next->position - s->old_start) : s->size;
            if (hint && hint->size == 0 && next->position > s->old_size)
                target = hint->position;
            if (target >= next->piece->phase)
                next->piece->target = target - (target - next->piece->phase) % next->piece->unit;
        } else if (!next->piece || !overlaps) {
            place(s, next, sharing);
        } else if (!share(s, next)) {
            entries[deferred++] = *next;
        }
        if (next->piece)
            s->used = s->size;
    }
    s->old_start = s->old_end = 0;
    return deferred;
}

/* Fills `entries`, and gives the most bytes that they can take. */
static uint64_t list_entries(const bw_layout *layout, const bw_list *gaps, entry *entries) {
    bw_piece *pieces = layout->pieces.items;
    const size_t count = layout->pieces.count;
    bool hinted = false;
    for (size_t i = 0; i < count; i++)
        hinted |= pieces[i].hint != NULL;
    uint64_t room = layout->fields.size;
    for (size_t i = 0; i < count; i++) {
        const bw_run *hint = pieces[i].hint;
        /* Where text gives no positions at all, the runs lay in order before any gap. */
        const uint64_t unknown = hinted ? UINT64_MAX : layout->fields.size;
        entries[i] = (entry){hint ? hint->position : unknown, hint ? hint->size : 0,
                             pieces[i].bytes, &pieces[i], i};
        room += pieces[i].bytes.size + pieces[i].unit - 1;
    }
    for (size_t i = 0; i < gaps->count; i++) {
        const bw_gap *gap = (const bw_gap *)gaps->items + i;
        const uint64_t position = hinted ? gap->position : UINT64_MAX - gap->bytes.size;
        entries[count + i] = (entry){position, gap->bytes.size, gap->bytes, NULL, count + i};
        room += gap->bytes.size;
    }
    return room;
}

bool bw_lay_out(bw_context *c, bw_layout *layout, bool settled) {
    bw_list gaps = layout->area->gaps;
    if (layout->area->cover && gaps.count == 0 && !bw_list_gaps(c, layout->area->cover, &gaps))
        return false;
    size_t count = layout->pieces.count + gaps.count;
    entry *entries = calloc(count + 1, sizeof *entries);
    if (!entries)
        return bw_fail(c, BW_ERROR_MEMORY, "out of memory");
    const bw_cover *cover = layout->area->cover;
    const size_t start = layout->fields.size;
    sweep s = {.data = bw_alloc_items(c, list_entries(layout, &gaps, entries), 1),
               .used = start,
               .fields = start,
               .old_end = cover && cover->stream.position < start ? cover->stream.position : start,
               .settled = settled};
    if (s.data) {
        s.old_size = cover ? cover->stream.size : start;
        for (const entry *next = entries; !cover && next < entries + count; next++)
            if (next->size > 0 && next->position + next->size > s.old_size)
                s.old_size = next->position + next->size;
        sort_entries(entries, count);
        append(&s, layout->fields.data, start);
        for (int round = 0; count > 0; round++)
            count = sweep_once(&s, entries, count, round < SHARING_ROUNDS);
        layout->bytes = (bw_bytes){s.data + start, s.size - start};
        layout->provisional = s.provisional;
        layout->used = s.used - start;
    }
    free(entries);
    return s.data != NULL;
}
