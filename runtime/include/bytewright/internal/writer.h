/* What generated writers call.
 *
 * A write is a series of passes over the tree. A pass that finds a length, count or offset out of
 * date corrects it in the tree and carries on, and the first pass that finds nothing to correct is
 * the output. So an unedited tree takes one pass. A check that fails may be looking at a value that
 * is yet to be corrected: it is only a doubt, until a final pass turns the first doubt into the
 * error. Every store into the tree is logged first, and a refused write takes them all back. */
#ifndef BYTEWRIGHT_WRITER_H
#define BYTEWRIGHT_WRITER_H

#include <bytewright/internal/evaluate.h>
#include <bytewright/internal/widths.h>

/* A stream that is being written. Positions here count from the start of the output. */
typedef struct bw_out {
    struct bw_out *outer;
    size_t start;
    size_t sealed; /* where a field that reads to the end stopped, or SIZE_MAX */
    size_t slack;  /* zeros from here to the end are spare room; SIZE_MAX if there is none */
    const bw_framing *awaited; /* a terminator that the next field has to supply */
    size_t awaited_at;
    size_t bits_end;
    uint8_t bits_left;
    bool whole;     /* `io` holds what the last pass made of this very stream */
    uint8_t fenced; /* what is being written is not yet the bytes of this stream */
    bw_io *io;      /* the stream as expressions see it, or NULL when none does */
} bw_out;

typedef struct bw_writer {
    bw_context context;
    uint8_t *data;
    size_t size, capacity;
    bw_out *out;
    bool strict;  /* refuse to write zeros for what is missing */
    bool on_loan; /* `data` is the caller's, and not the arena's */
    bool changed, doubted, final;
    bool corrected; /* this pass has changed something that was not solved for */
    unsigned passes;
    bool prepared;    /* this pass has called bw_prepare */
    bool looks_ahead; /* some expression may see a member before the pass has come to it */
    bool lacks_value; /* the `-bw-write` that was just evaluated has failed */
    bool repeating;   /* this is not the first pass */
    size_t changes;   /* a digest of the places that this pass has changed */
    uint64_t work;    /* the bytes written and logged by all passes */
    struct bw_undo *undo;
    const void *passed; /* the parameter that a final pass has corrected */

    uintptr_t sources[2]; /* for bw_foresee */

    bool shifted; /* data moved in a stream that positioned instances point into */
    bool patched; /* there are edits of views to put in */
    size_t edits;
    const struct bw_patch_hooks *patches;
    struct bw_fills *fills; /* what claimed views have written */
    struct bw_trial *trial; /* the innermost view that is being written */
    bw_io *top, *streams;
    struct bw_layout *layouts;

    /* Set by the features that are in use, so that a program links only those. */
    bool (*finish_streams)(struct bw_writer *w, bool succeeded);
    bool (*finish_fills)(struct bw_writer *w, bool *changed);
    bool (*finish_areas)(struct bw_writer *w, bool succeeded);
    void (*release_areas)(struct bw_writer *w);
} bw_writer;

typedef bool bw_pass(void *root, bw_writer *w);
bw_status bw_write_file(void *root, bw_pass *pass, bool strict, bw_bytes *out, bw_arena *arena,
                        bw_error *error);

/* Writes into `out`, and goes on in the arena if a pass outgrows that. A result that does not fit
 * is refused with BW_ERROR_LIMIT, and `*used` is its size. After any other failure that is 0. */
bw_status bw_write_into(void *root, bw_pass *pass, void *out, size_t capacity, size_t *used,
                        bw_arena *arena, bw_error *error);

/* Calls for another pass. `what` is the address of the thing that changed: passes that keep
 * changing the same things are in a cycle. */
void bw_changed(bw_writer *w, const void *what);

/* bw_remember, the store and bw_changed, for a place that has to hold another value. */
bool bw_correct(bw_writer *w, void *place, const void *value, size_t size);

/* bw_remember, for a member that gets its value before anything that follows in the file uses it,
 * such as a parameter. That takes no further pass unless the writer `looks_ahead`. */
bool bw_prepare(bw_writer *w, void *place, size_t size);

/* Gives such a member its value. With BW_COLD on bw_prepare, gcc 12 would take every function that
 * calls this for cold, and compile it for size. */
BW_HOT bool bw_update(bw_writer *w, void *place, const void *value, size_t size) {
    return !BW_RARELY(memcmp(place, value, size) != 0) ||
           (bw_prepare(w, place, size) && memcpy(place, value, size));
}

/* The same for `contents`, which may lie anywhere. */
BW_HOT bool bw_update_bytes(bw_writer *w, bw_bytes *place, bw_bytes value) {
    return !BW_RARELY(!place->data || !bw_same(*place, value)) ||
           bw_update(w, place, &value, sizeof value);
}

/* Gives any list `count` items, by dropping its last ones or adding zeroed ones. */
bool bw_resize(bw_writer *w, void *list, size_t count, size_t item_size);

/* Notes a failed check. False, with the error set, when the write has to stop. */
bool bw_doubt(bw_writer *w, const char *format, ...) BW_PRINTF(2, 3);

/* The same, for an error that is already set. */
bool bw_doubt_error(bw_writer *w);

/* What may be done when a field's `has_` and its `if` disagree. */
typedef enum bw_presence {
    BW_PRESENCE_GIVEN,     /* nothing */
    BW_PRESENCE_ZEROED,    /* add it, unless the write is strict */
    BW_PRESENCE_DEFAULTED, /* add it */
    BW_PRESENCE_COMPUTED   /* add it or drop it */
} bw_presence;

bool bw_settle_presence(bw_writer *w, bool *has, bw_presence rule, const char *condition);

/* For a switch that holds another case than its selector calls for. One with none takes that. */

/* `kind` starts a switch of `size` bytes, whose union is at `cases`. */
bool bw_settle_case(bw_writer *w, uint32_t *kind, const void *cases, size_t size, uint32_t wanted,
                    const char *selector);

bool bw_null_struct(bw_writer *w);
bool bw_breaks_rule(bw_writer *w, const char *rule);
bool bw_out_of_range(bw_writer *w, uint64_t value, bool is_signed, int64_t min, uint64_t max);

/* A doubt about an item that ends a list early, or a last item that does not end it. */
bool bw_wrong_end(bw_writer *w, bool ends, const char *condition);
bool bw_is_terminator(bw_writer *w, uint64_t value, bool is_signed, int64_t min, uint64_t max);

/* Add a step to the error's path, unless `id` is NULL, and give false. */
bool bw_refused(bw_writer *w, const char *id) BW_COLD;
bool bw_refused_at(bw_writer *w, const char *id, size_t index) BW_COLD;

#ifdef BW_NO_MESSAGES
bool bw_doubt_quietly(bw_writer *w);
#define bw_doubt(w, ...) (BW_UNSAID(__VA_ARGS__), bw_doubt_quietly(w))
#define bw_refused(w, id) ((void)(w), (void)(id), false)
#define bw_refused_at(w, id, index) ((void)(index), bw_refused(w, id))
#endif

/* Make room for `size` more bytes, or for `count` more items of that size. */
bool bw_grow_output(bw_writer *w, size_t size);
bool bw_make_room(bw_writer *w, uint64_t count, size_t size);

/* Appends `size` bytes for the caller to fill; `*p` is the first, until the next append. */
BW_HOT bool bw_append(bw_writer *w, size_t size, uint8_t **p) {
    if (BW_RARELY(size > w->capacity - w->size) && !bw_grow_output(w, size))
        return false;
    *p = w->data + w->size;
    w->size += size;
    return true;
}

/* A write reads the tree and the input by turns. Once they outgrow the processor's caches, it
 * spends most of its time waiting for them, unless it asks ahead. */
enum { BW_CACHED_OUTPUT = 4 << 20, BW_AHEAD = 4096, BW_CACHE_LINE = 64 };

BW_HOT bool bw_outgrows_cache(const bw_writer *w) {
    return BW_FOR_SPEED & BW_HAS_SYSTEM ? BW_RARELY(w->size > BW_CACHED_OUTPUT) : false;
}

BW_HOT void bw_fetch_ahead(const void *at, uintptr_t ahead) {
    BW_PREFETCH(at, ahead);
    BW_PREFETCH(at, ahead + BW_CACHE_LINE);
}

/* Strings and byte arrays lie scattered in the input, as a rule about a record apart. */
BW_HOT void bw_foresee(bw_writer *w, size_t source, const uint8_t *data) {
    if (bw_outgrows_cache(w)) {
        bw_fetch_ahead(data, 4 * ((uintptr_t)data - w->sources[source]));
        w->sources[source] = (uintptr_t)data;
    }
}

BW_HOT bool bw_put(bw_writer *w, bw_bytes bytes) {
    uint8_t *p = NULL;
    bw_foresee(w, 0, bytes.data);
    if (!bw_append(w, bytes.size, &p))
        return false;
    if (bytes.data)
        memcpy(p, bytes.data, bytes.size);
    else
        memset(p, 0, bytes.size);
    return true;
}

/* As bw_put, but NULL data stands for `room` zeros. */
bool bw_put_or_fill(bw_writer *w, bw_bytes bytes, int64_t room);

/* Before a list whose items take at least `size` bytes each. */
BW_HOT bool bw_expect(bw_writer *w, size_t count, size_t size) {
    return count <= (w->capacity - w->size) / size || bw_make_room(w, count, size);
}

/* The bits of the last byte that no bit field has taken. */
static inline unsigned bw_free_bits(const bw_writer *w, const bw_out *out) {
    return out->bits_end == w->size ? out->bits_left : 0;
}

static inline uint64_t bw_bits_written(const bw_writer *w) {
    return (uint64_t)w->size * 8 - bw_free_bits(w, w->out);
}

static inline uint64_t bw_bit_place(const bw_writer *w) {
    return (uint64_t)(w->size - w->out->start) * 8 - bw_free_bits(w, w->out);
}

/* After a failure that does not matter, unless it is fatal. */
static inline bool bw_may_go_on(const bw_writer *w) {
    return !bw_is_fatal(&w->context);
}

static inline bool bw_in_range(uint64_t value, int64_t min, uint64_t max) {
    return value - (uint64_t)min <= max - (uint64_t)min;
}

static inline size_t bw_position(const bw_writer *w) {
    return w->size - w->out->start;
}

/* What was written since `start`. It is valid until the next append. */
static inline bw_bytes bw_written(const bw_writer *w, size_t start) {
    return (bw_bytes){w->data + start, w->size - start};
}

static inline void bw_open(bw_writer *w, bw_out *out) {
    *out = (bw_out){.outer = w->out, .start = w->size, .sealed = SIZE_MAX, .slack = SIZE_MAX};
    w->out = out;
}

/* Writes the bytes that the stream's type leaves unread. */
bool bw_put_rest(bw_writer *w, bw_bytes rest);

/* Brings the stream to `size` bytes if it can, by adding or dropping spare zeros. */
bool bw_fit(bw_writer *w, int64_t size);
bool bw_close(bw_writer *w);

/* Notes that the field just written reads to the end of its stream. */
static inline void bw_seal(bw_writer *w) {
    if (w->out->sealed == SIZE_MAX)
        w->out->sealed = w->size;
}

/* An integer member that the writer computes. The expression that it appears in grows by `times`
 * for every `per` that the member does. */
typedef struct bw_governor {
    const char *id;
    const char *unit; /* what the expression counts */
    uint8_t size, bits;
    bool is_signed;
    bool early;  /* nothing has seen its old value, so a change needs no further pass */
    bool passed; /* it is a parameter, which the caller then compares with its argument */
    int64_t times, per;
} bw_governor;

/* The doubts of bw_settle and bw_compute. `actual` is what the data takes. */
bool bw_no_governor(bw_writer *w, const bw_governor *governor, int64_t actual) BW_COLD;
bool bw_between_steps(bw_writer *w, const bw_governor *governor, int64_t actual) BW_COLD;
bool bw_cannot_state(bw_writer *w, const bw_governor *governor, int64_t actual, int64_t value,
                     int64_t min) BW_COLD;
bool bw_cannot_hold(bw_writer *w, const bw_governor *governor, int64_t value) BW_COLD;

#ifdef BW_NO_MESSAGES
#define bw_no_governor(w, ...) bw_doubt_quietly(w)
#define bw_between_steps(w, ...) bw_doubt_quietly(w)
#define bw_cannot_state(w, ...) bw_doubt_quietly(w)
#define bw_cannot_hold(w, ...) bw_doubt_quietly(w)
#endif

bool bw_store_settled(bw_writer *w, const bw_governor *governor, void *member, const bw_held *value,
                      int64_t actual);

/* Changes the member so that the expression gives `actual`, not `stated`. The governor is a
 * constant, so the arithmetic of 64 bits, and the division, are there only where it needs them. */
BW_FOLDED bool bw_settle(bw_writer *w, const bw_governor *governor, void *member, int64_t stated,
                         int64_t actual) {
    if (!member)
        return bw_no_governor(w, governor, actual);
    const int64_t old = bw_get_integer(member, governor->size, governor->is_signed);
    const int64_t change = bw_multiply(bw_subtract(actual, stated), governor->per);
    const int64_t value = bw_add(old, bw_divide(change, governor->times));
    bw_range allowed = bw_range_of(governor->bits, governor->is_signed);
    if (!governor->is_signed && old >= 0 && actual >= 0)
        allowed.min = 0; /* a `u8` does not wrap round either, unless to give such a position */
    if (bw_modulo(change, governor->times) != 0)
        return bw_between_steps(w, governor, actual);
    if (value < allowed.min || value > allowed.max)
        return bw_cannot_state(w, governor, actual, value, allowed.min);
    bw_held held;
    bw_set_integer(&held, governor->size, (uint64_t)value);
    return bw_store_settled(w, governor, member, &held, actual);
}

/* A doubt about a size or count that the writer cannot change. `source` is its expression, or NULL
 * for a constant; `inputs` names the fields in it that the user can change, or is NULL. */
bool bw_mismatch(bw_writer *w, const char *unit, const char *source, const char *inputs,
                 int64_t stated, int64_t actual);

/* What a `-bw-write` gives when it fails. A writer then calls bw_lack_value. */
#define BW_NO_VALUE INT64_MIN
bool bw_lack_value(bw_writer *w);

/* Turns the expression's value into the one to store. False if there is none. */
BW_FOLDED bool bw_computed_value(bw_writer *w, int64_t *value, bw_stored stored) {
    const bool lacks_value = w->lacks_value;
    const bool kept = stored.value != stored.basis && *value == stored.basis;
    w->lacks_value = false;
    w->looks_ahead = true;
    if (kept)
        *value = stored.value;
    return kept || !lacks_value;
}

bool bw_store_computed(bw_writer *w, void *member, const bw_held *value, size_t size);

/* For `-bw-kept-with`. Its value takes the place of the formula's as the basis of a stored value
 * that differs, in a range where stored values do not lie and JSON's numbers are still exact. */
static inline int64_t bw_basis_of(int64_t companion) {
    const uint64_t top = UINT64_C(1) << 52;
    return -(int64_t)(top | (((uint64_t)companion ^ (uint64_t)companion >> 52) & (top - 1)));
}

static inline void bw_keep_with(bw_stored *stored, int64_t companion) {
    if (stored->value != stored->basis)
        stored->basis = bw_basis_of(companion);
}

static inline bw_stored bw_kept_with(bw_stored stored, int64_t companion, int64_t given) {
    stored.basis = stored.basis == bw_basis_of(companion) ? given : stored.value;
    return stored;
}

/* For `-bw-tie`, the basis holds a hash of each expression: 32 bits of the one that is watched,
 * and 20 of the one that has to follow, where a collision only refuses an edit. */
static inline int64_t bw_tie(int64_t changed, int64_t needed) {
    const uint64_t high = (uint64_t)changed % UINT32_C(4294967291);
    return bw_basis_of((int64_t)(high << 20 | (uint64_t)needed % UINT32_C(1048573)));
}

static inline bool bw_is_tied(bw_stored stored) {
    return stored.basis <= bw_basis_of(0); /* false for an object that was not read */
}

static inline bool bw_breaks_tie(bw_stored stored, int64_t now) {
    const uint64_t differing = (0 - (uint64_t)stored.basis) ^ (0 - (uint64_t)now);
    return bw_is_tied(stored) && differing != 0 && (differing & 0xfffff) == 0;
}

static inline bw_stored bw_untied(bw_stored stored, int64_t given) {
    stored.basis = bw_is_tied(stored) ? given : stored.value;
    return stored;
}

/* Sets a `-bw-write` member from its expression's value. */
BW_FOLDED bool bw_compute(bw_writer *w, const bw_governor *governor, void *member, int64_t value,
                          bw_stored stored) {
    const bw_range allowed = bw_range_of(governor->bits, governor->is_signed);
    if (!bw_computed_value(w, &value, stored))
        return bw_doubt_error(w);
    if (value < allowed.min || value > allowed.max)
        return bw_cannot_hold(w, governor, value);
    bw_held held;
    bw_set_integer(&held, governor->size, (uint64_t)value);
    return !BW_RARELY(value != bw_get_integer(member, governor->size, governor->is_signed)) ||
           bw_store_computed(w, member, &held, governor->size);
}

/* The same for text, whose digits keep their width and what follows them. The text's value is
 * BW_NO_VALUE if it has no digits. */
struct bw_digits;
bool bw_compute_digits(bw_writer *w, bw_str *text, bw_respelt *respelt,
                       const struct bw_digits *form, int64_t value, bw_stored stored);
int64_t bw_digits_value(bw_str text, unsigned radix);

/* For a verified field that differs from its `-bw-write`, at this offset in the file. */
bool bw_wrong_sum(bw_context *c, const bw_stored *stored, size_t offset) BW_COLD;

BW_FOLDED bool bw_verify(bw_context *c, const bw_stored *stored, size_t offset) {
    return stored->basis == BW_NO_VALUE || bw_wrong_sum(c, stored, offset);
}

/* Whether such a field, which now has `value`, is not known to be wrong. */
static inline bool bw_is_right(bw_stored stored, int64_t value) {
    return stored.value == stored.basis || stored.basis == BW_NO_VALUE || value != stored.value;
}

/* Where each item of a list starts and the last one ends, as uint32_t, while a read or a pass goes
 * through it. The first `known` are those of the last pass, and have no capacity. */
typedef struct bw_starts {
    bw_list list;
    size_t known;
} bw_starts;

bool bw_add_start(bw_context *c, bw_starts *starts, size_t position);

/* Points `*bounds` at where an item starts, which is followed by where it ends. */
bool bw_item_bounds(bw_context *c, bw_list starts, int64_t index, const uint32_t **bounds);

/* The bw_stored of each item of a list with `-bw-write`, up to the last that is stale. */
bool bw_keep_stored(bw_context *c, bw_list *list, size_t index, bw_stored stored);

static inline bw_stored bw_stored_at(bw_list list, size_t index) {
    return index < list.count ? ((const bw_stored *)list.items)[index] : (bw_stored){0, 0};
}

bool bw_update_span(bw_writer *w, bw_span *span, const bw_span *now);

/* Fills the room at `p` with a value that has to take all of it, or with zeros for NULL data. */
bool bw_store_unusual(bw_writer *w, uint8_t *p, size_t room, bw_bytes value);

BW_HOT bool bw_store_bytes(bw_writer *w, uint8_t *p, size_t room, bw_bytes value) {
    if (BW_RARELY(value.size != room || !value.data))
        return bw_store_unusual(w, p, room, value);
    bw_foresee(w, 1, value.data);
    memcpy(p, value.data, room);
    return true;
}

/* Fills the room at `p` with a value and a tail: `tail` if that still fits, or the usual one. */
bool bw_store_reframed(bw_writer *w, uint8_t *p, size_t room, bw_bytes value, bw_bytes tail,
                       const bw_framing *framing);

BW_HOT bool bw_store_framed(bw_writer *w, uint8_t *p, size_t room, bw_bytes value, bw_bytes tail,
                            const bw_framing *framing) {
    const bool as_read =
        value.data && tail.data == value.data + value.size && value.size + tail.size == room;
    if (BW_RARELY(!as_read))
        return bw_store_reframed(w, p, room, value, tail, framing);
    if (bw_outgrows_cache(w))
        bw_fetch_ahead(value.data, BW_AHEAD);
    memcpy(p, value.data, room);
    return true;
}

/* Ends the value written since `start`: in a room of that size where it fits, and else, or when
 * the framing is exact, in the least room. */
bool bw_put_tail(bw_writer *w, size_t start, int64_t room, bw_bytes tail,
                 const bw_framing *framing);

/* Ends a value that has no size. */
bool bw_put_terminator(bw_writer *w, size_t start, bw_bytes tail, const bw_framing *framing);

/* Whether `tail` is what the writer puts after a value when it has none. */
bool bw_is_usual_tail(bw_bytes tail, const bw_framing *framing);

/* The hint for an item of a list, if there is one. */
static inline bw_bytes bw_hint_at(const bw_bytes_list *hints, size_t index) {
    return index < hints->count ? hints->items[index] : (bw_bytes){NULL, 0};
}

bool bw_put_bits(bw_writer *w, unsigned width, bool little, uint64_t value);

/* As bw_seal, after a list of bit fields, which also has to fill its last byte. */
bool bw_seal_bits(bw_writer *w);

bool bw_is_zeros(bw_bytes bytes);

/* Whether padding is all one byte, and so may follow its size. */
bool bw_is_filling(bw_bytes bytes);

/* Writes padding. If it is all one byte, it becomes `room` of them. */
bool bw_put_padding(bw_writer *w, bw_bytes *padding, int64_t room);

/* Fills the rest of the current byte; a later bit field may still take it. */
void bw_put_spare_bits(bw_writer *w, bool little, uint8_t bits);

#endif
