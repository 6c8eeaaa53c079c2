/* Lays out an area. Runs and gaps go back to back in the order that they had, so an unedited area
 * comes out as it was. Runs that overlapped still do where their bytes agree; one that no longer
 * agrees moves to the end, where new runs go too. Up to the last pinned run nothing shifts: there a
 * run that shrinks leaves zeros, and one that grows moves to the end. */
#include "area.h"

#include "../core/arena.h"

#include <bytewright/internal/evaluate.h>

#include <stdlib.h>

/* Runs that are moved to the end may still share with each other, for this many rounds. */
enum { SHARING_ROUNDS = 3 };

/* A run or a gap, with the place that it had. */
typedef struct entry {
    uint64_t position, size;
    bw_bytes bytes;
    bw_piece *piece; /* NULL for a gap */
    int64_t order;   /* among those at one position */
} entry;

/* The area is tried out in the writer's buffer, whose pass is over. */
typedef struct sweep {
    bw_writer *w;
    bw_layout *layout;
    bw_piece *last_pinned;
    uint64_t old_size; /* of the whole stream, as far as that is known */
    uint64_t frozen;   /* what lay before this stays where it was */

    /* The latest stretch of the output whose old place is known. */
    uint64_t old_start, old_end;
    size_t new_start;

    bw_piece *previous; /* the run that the output ends with */
    bool settled, failed;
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

/* NULL data stands for zeros. */
static void append(sweep *s, const uint8_t *data, uint64_t size) {
    bw_list *parts = &s->layout->parts;
    const bw_bytes bytes = {data, (size_t)size};
    s->failed = s->failed || !bw_make_room(s->w, size, 1) || !bw_put(s->w, bytes);
    if (s->failed || size == 0)
        return;
    bw_bytes *all = parts->items;
    const size_t last = parts->count - 1;
    if (parts->count > 0 && all[last].data && all[last].data + all[last].size == data)
        all[last].size += bytes.size;
    else if (parts->count < parts->capacity || bw_grow(&s->w->context, parts, sizeof bytes))
        ((bw_bytes *)parts->items)[parts->count++] = bytes;
    else
        s->failed = true;
}

static void pad_to(sweep *s, uint64_t position) {
    if (position > s->w->size)
        append(s, NULL, position - s->w->size);
}

static uint64_t round_up_to(uint64_t position, uint64_t unit, uint64_t phase) {
    return position + (phase + unit - position % unit) % unit;
}

static bool can_state(const bw_piece *piece, uint64_t position) {
    return position >= piece->leeway.least && position % piece->leeway.unit == piece->leeway.phase;
}

/* A file that does not keep to its alignment is left so, until a run moves. */
static uint64_t next_place(const bw_piece *piece, uint64_t from, uint64_t old) {
    if (piece->hint && from == old && can_state(piece, old))
        return old;
    from = round_up_to(from > piece->leeway.least ? from : piece->leeway.least, piece->leeway.align,
                       0);
    return round_up_to(from, piece->leeway.unit, piece->leeway.phase);
}

/* How many of an entry's bytes would lie over the output. */
static size_t overlap_at(const sweep *s, const entry *next, uint64_t target) {
    const uint64_t behind = target < s->w->size ? s->w->size - target : 0;
    return behind < next->bytes.size ? (size_t)behind : next->bytes.size;
}

static bool differs_at(const sweep *s, const entry *next, uint64_t target) {
    const size_t common = overlap_at(s, next, target);
    return common > 0 && memcmp(s->w->data + target, next->bytes.data, common) != 0;
}

static void put_at(sweep *s, const entry *next, uint64_t target) {
    const size_t common = overlap_at(s, next, target);
    pad_to(s, target);
    append(s, next->bytes.data ? next->bytes.data + common : NULL, next->bytes.size - common);
    if (common < next->bytes.size)
        s->previous = next->piece;
    if (next->piece)
        next->piece->target = target;
}

/* Puts a run at a place that the output may have reached already. */
static bool share(sweep *s, const entry *run, uint64_t target) {
    const bool differs = differs_at(s, run, target);
    /* Its new position may change the fields, and must not bring it back. */
    run->piece->evicted |= differs && s->settled;
    if (run->piece->evicted && (differs || target < s->layout->fields.size))
        return false;
    s->layout->provisional |= differs;
    put_at(s, run, target);
    return true;
}

/* A run may grow over zeros that belong to nothing. */
static bool place_frozen(sweep *s, const entry *next) {
    bw_piece *piece = next->piece;
    if (piece && !piece->leeway.pinned) {
        if (next->bytes.size > next->size || !can_state(piece, next->position) ||
            !share(s, next, next->position))
            return false;
    } else {
        const bw_bytes covered = {next->bytes.data, overlap_at(s, next, next->position)};
        if (piece ? differs_at(s, next, next->position) : !bw_is_zeros(covered))
            (s->previous && s->previous->leeway.pinned ? s->previous : s->last_pinned)->blocked =
                true;
        put_at(s, next, next->position);
    }
    if (next->bytes.size == next->size && next->position + next->size > s->old_end)
        s->old_end = next->position + next->size;
    return true;
}

static uint64_t grain_of(const bw_piece *piece) {
    return !piece                                     ? 1
           : piece->leeway.align > piece->leeway.unit ? piece->leeway.align
                                                      : piece->leeway.unit;
}

/* Zeros that fill up to a multiple of what the runs beside them keep to are worked out anew. */
static void place_gap(sweep *s, entry gap, const entry *following) {
    const uint64_t before = grain_of(s->previous), after = grain_of(following->piece);
    const uint64_t grain = before > after ? before : after;
    if (gap.size < grain && (gap.position + gap.size) % grain == 0 && bw_is_zeros(gap.bytes))
        gap.bytes = (bw_bytes){NULL, (size_t)(round_up_to(s->w->size, grain, 0) - s->w->size)};
    put_at(s, &gap, s->w->size);
}

static void place(sweep *s, const entry *next, bool sharing) {
    const bw_piece *piece = next->piece;
    s->old_start = s->old_end = next->position;
    const uint64_t target = piece ? next_place(piece, s->w->size, next->position) : s->w->size;
    if (piece)
        put_at(s, next, target);
    else
        place_gap(s, *next, next + 1);
    s->new_start = (size_t)target;
    if (sharing && s->w->size - target == next->size)
        s->old_end += next->size;
}

/* A run that cannot share with the fields keeps its turn: they may only have grown over it. */
static bool place_shared(sweep *s, const entry *run, bool sharing) {
    const size_t before = s->w->size;
    const uint64_t target = s->new_start + (run->position - s->old_start);
    if (run->bytes.size == run->size && next_place(run->piece, target, run->position) == target &&
        share(s, run, target))
        s->old_end += s->w->size - before;
    else if (before == s->layout->fields.size)
        place(s, run, sharing);
    else
        return false;
    return true;
}

/* An empty run follows its neighbours if it has any, and else stays as it is. */
static void place_empty(const sweep *s, const entry *run) {
    bw_piece *piece = run->piece;
    const bw_run *hint = piece->hint;
    uint64_t target =
        run->position < s->old_end ? s->new_start + (run->position - s->old_start) : s->w->size;
    if (piece->leeway.pinned || run->position < s->frozen ||
        (hint && hint->size == 0 && run->position > s->old_size))
        target = run->position;
    target = target > piece->leeway.least ? target : piece->leeway.least;
    /* One that stays may lie below 0. */
    if (target >= piece->leeway.phase)
        piece->target = target - (uint64_t)bw_modulo(bw_signed(target - piece->leeway.phase),
                                                     piece->leeway.unit);
}

/* Places what it can, and leaves the others at the front of `entries`. */
static size_t sweep_once(sweep *s, entry *entries, size_t count, bool sharing) {
    size_t deferred = 0;
    for (size_t i = 0; i < count && !s->failed; i++) {
        const entry *next = &entries[i];
        bool placed = true;
        if (next->piece && next->bytes.size == 0)
            place_empty(s, next);
        else if (next->position < s->frozen)
            placed = place_frozen(s, next);
        else if (next->piece && next->position < s->old_end)
            placed = place_shared(s, next, sharing);
        else
            place(s, next, sharing);
        if (next->piece)
            s->layout->used = s->w->size - s->layout->fields.size;
        if (!placed)
            entries[deferred++] = *next;
    }
    s->frozen = s->old_start = s->old_end = 0;
    return deferred;
}

/* An aligned run that ends the area is padded too, unless it ended there before. */
static void pad_end(sweep *s) {
    const bw_piece *last = s->previous;
    if (last && (!last->hint || last->hint->position + last->hint->size != s->w->size))
        pad_to(s, round_up_to(s->w->size, last->leeway.align, 0));
}

/* Gives whether text or the file says where the runs lay. */
static bool survey(sweep *s) {
    bw_piece *pieces = s->layout->pieces.items;
    bool hinted = false;
    for (size_t i = 0; i < s->layout->pieces.count; i++) {
        bw_piece *piece = &pieces[i];
        hinted |= piece->hint || (piece->leeway.pinned && piece->target != s->layout->fields.size);
        piece->blocked = false;
        if (piece->leeway.pinned && piece->bytes.size > 0 && piece->target >= s->frozen) {
            s->frozen = piece->target + 1;
            s->last_pinned = piece;
        }
    }
    return hinted;
}

static void list_entries(sweep *s, const bw_list *gaps, entry *entries) {
    bw_piece *pieces = s->layout->pieces.items;
    const size_t count = s->layout->pieces.count, start = s->layout->fields.size;
    const bool hinted = survey(s);
    const bool opens = gaps->count > 0 && ((const bw_gap *)gaps->items)->position == 0;
    for (size_t i = 0; i < count; i++) {
        bw_piece *piece = &pieces[i];
        /* Where nothing says so, the runs lay in order before any gap. */
        entries[i] = (entry){hinted ? UINT64_MAX : start + (s->frozen > 0), 0, piece->bytes, piece,
                             (int64_t)i};
        if (piece->hint || piece->leeway.pinned)
            entries[i].position = piece->leeway.pinned ? piece->target : piece->hint->position;
        if (piece->hint && piece->hint->position == entries[i].position)
            entries[i].size = piece->hint->size;
        /* A new run that counts from the record which points at it has to come after that. */
        if (hinted && !piece->hint && piece->leeway.relative)
            entries[i].order = INT64_MAX - (int64_t)i;
        if (piece->leeway.pinned || (piece->bytes.size == 0 && entries[i].position == 0 && opens))
            entries[i].order = INT64_MIN + (int64_t)i;
    }
    for (size_t i = 0; i < gaps->count; i++) {
        const bw_gap *gap = (const bw_gap *)gaps->items + i;
        entries[count + i] =
            (entry){gap->position, gap->bytes.size, gap->bytes, NULL, (int64_t)(count + i)};
        /* Position 0 often means "none", so what no run held there stays there. */
        if (gap->position == 0)
            entries[count + i].order = -1;
        else if (!hinted && gap->position <= start)
            entries[count + i].position = start + 1;
    }
}

/* What lay after all pinned runs is pushed along when they come to reach further. */
static void push_followers(entry *entries, size_t count) {
    uint64_t old_end = 0, new_end = 0;
    for (const entry *next = entries; next < entries + count; next++) {
        const bw_piece *piece = next->piece;
        if (!piece || !piece->leeway.pinned || piece->bytes.size == 0)
            continue;
        const bw_run *hint = piece->hint;
        const uint64_t end = piece->target + (hint ? hint->size : piece->bytes.size);
        new_end = end > new_end ? end : new_end;
        if (hint && hint->position + hint->size > old_end)
            old_end = hint->position + hint->size;
    }
    for (entry *next = entries; next < entries + count && old_end && new_end > old_end; next++)
        if (next->size > 0 && next->position >= old_end &&
            !(next->piece && next->piece->leeway.pinned))
            next->position += new_end - old_end;
}

bool bw_lay_out(bw_writer *w, bw_layout *layout, bool settled) {
    const bw_cover *cover = layout->area->cover;
    bw_list gaps = layout->area->gaps;
    if (cover && gaps.count == 0 && !bw_list_gaps(&w->context, cover, &gaps))
        return false;
    size_t count = layout->pieces.count + gaps.count;
    const size_t room = count < SIZE_MAX / sizeof(entry) ? (count + 1) * sizeof(entry) : SIZE_MAX;
    entry *entries = bw_borrow(&w->context, room);
    if (!entries)
        return false;
    entries[count] = (entry){0};
    const size_t start = layout->fields.size, output = w->size;
    sweep s = {w, layout, .settled = settled,
               .old_end = cover && cover->stream.position < start ? cover->stream.position : start};
    list_entries(&s, &gaps, entries);
    s.old_size = cover ? cover->stream.size : start;
    for (const entry *next = entries; !cover && next < entries + count; next++)
        if (next->size > 0 && next->position + next->size > s.old_size)
            s.old_size = next->position + next->size;
    push_followers(entries, count);
    sort_entries(entries, count);
    w->size = layout->parts.count = layout->used = 0;
    layout->provisional = false;
    s.failed = !bw_put(w, layout->fields);
    for (int round = 0; count > 0; round++)
        count = sweep_once(&s, entries, count, round < SHARING_ROUNDS);
    pad_end(&s);
    layout->size = w->size - start;
    w->size = output;
    bw_give_back(&w->context, entries, room);
    return !s.failed;
}
