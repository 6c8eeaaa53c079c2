/* What generated readers call. Functions that give false or NULL have set the context's error. */
#ifndef BYTEWRIGHT_READER_H
#define BYTEWRIGHT_READER_H

#include <bytewright/internal/endian.h>
#include <bytewright/internal/members.h>

#if defined(__SSE2__) && defined(__GNUC__)
#include <emmintrin.h>
#endif

#if defined(__GNUC__)
#define BW_COLD __attribute__((cold))
#define BW_APART static __attribute__((noinline))
#define BW_RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define BW_APART static
#define BW_RARELY(condition) (condition)
#define BW_COLD
#endif

/* For the small functions of list items, where a call would cost as much as the work. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define BW_HOT static inline __attribute__((always_inline))
#define BW_FOR_SPEED 1
#define BW_UNROLLED _Pragma("GCC unroll 6")
/* The address need not be valid. */
#define BW_PREFETCH(pointer, ahead)                                                                \
    __builtin_prefetch((const void *)((uintptr_t)(pointer) + (ahead)))
#else
#define BW_PREFETCH(pointer, ahead) ((void)(pointer), (void)(ahead))
#define BW_FOR_SPEED 0
#define BW_UNROLLED
#define BW_HOT static inline
#endif

/* The state of one call into generated code. */
typedef struct bw_context {
    bw_arena *arena;
    bw_error *error;
    size_t steps; /* nested calls left, so that instances cannot fan out without bound */
    unsigned depth;
    bool located;   /* the error has its offset */
    bool absent;    /* the instance just computed has no value */
    bool may_guess; /* bw_expect_items has yet to make the one guess that a read gets */
    bool verifies;  /* a wrong checksum is an error */
    bool starved;   /* the data that ended early is that of an open stream */
    bool writing;   /* this is a bw_writer's context */
    bool has_recalled;
    struct bw_memo *memo;
    struct bw_trace *trace;
    const struct bw_watch *watch;
    bw_error unwanted; /* stands in for a NULL error */
} bw_context;

void bw_begin(bw_context *c, bw_arena *arena, bw_error *error);
bw_status bw_end(const bw_context *c, bool succeeded);

/* Sets the error, and gives false. */
bool bw_fail(bw_context *c, bw_status status, const char *format, ...) BW_PRINTF(3, 4) BW_COLD;

#ifdef BW_NO_MESSAGES
/* Has the compiler check a message and its arguments, and then drop them. */
BW_PRINTF(1, 2) static inline int bw_unsaid(const char *format, ...) {
    return !format;
}
#define BW_UNSAID(...) (void)(0 && bw_unsaid(__VA_ARGS__))
#define BW_TEXT(text) NULL

bool bw_fail_quietly(bw_context *c, bw_status status) BW_COLD;
#define bw_fail(c, status, ...) (BW_UNSAID(__VA_ARGS__), bw_fail_quietly(c, status))
#else
#define BW_TEXT(text) (text)
#endif

/* Whether the error is one that a later attempt cannot cure: a limit, or no memory. */
bool bw_is_fatal(const bw_context *c);

/* Comes before a store into the tree, or into anything else that outlives the call. If the call is
 * a write and ends in a refusal, the `size` bytes at `place` are put back. */
bool bw_remember(bw_context *c, void *place, size_t size);

bool bw_enter(bw_context *c);

BW_HOT bool bw_enter_quickly(bw_context *c) {
    if (!BW_FOR_SPEED || BW_RARELY(c->depth >= BW_MAX_DEPTH || c->steps == 0))
        return bw_enter(c);
    c->depth++;
    c->steps--;
    return true;
}

static inline bool bw_leave(bw_context *c, bool succeeded) {
    c->depth--;
    return succeeded;
}

/* Makes a call that may come back to its caller, within the limits on depth and steps. */
#define BW_NESTED(c, call) (bw_enter_quickly(c) && bw_leave(c, call))

enum { BW_ALIGNMENT = 8 };

void *bw_alloc_block(bw_context *c, size_t size);

static inline size_t bw_at_hand(const bw_arena *arena) {
    return (uintptr_t)arena->end - (uintptr_t)arena->next;
}

static inline size_t bw_aligned(size_t size) {
    return (size + BW_ALIGNMENT - 1) & ~(size_t)(BW_ALIGNMENT - 1);
}

/* Takes no more than what is at hand. */
static inline void *bw_bump(bw_arena *arena, size_t size) {
    uint8_t *memory = arena->next;
    arena->next += bw_aligned(size);
    return memory;
}

/* Memory under the arena's cap, not zeroed. */
static inline void *bw_alloc(bw_context *c, size_t size) {
    return BW_RARELY(size >= bw_at_hand(c->arena)) ? bw_alloc_block(c, size)
                                                   : bw_bump(c->arena, size);
}

/* A state that an arena can be taken back to, which ends the life of all that it has given since.
 */
typedef struct bw_arena_mark {
    uint8_t *next, *end;
    struct bw_block *blocks;
} bw_arena_mark;

static inline bw_arena_mark bw_mark_arena(const bw_arena *arena) {
    return (bw_arena_mark){arena->next, arena->end, arena->blocks};
}

void bw_rewind_arena(bw_arena *arena, const bw_arena_mark *mark);

void *bw_alloc_zeroed(bw_context *c, size_t size);

/* Zeroes a struct. For one of middling size, gcc's memset is an instruction that is slow to start,
 * and whose stores it cannot drop. */
BW_HOT void bw_clear(void *memory, size_t size) {
    enum { PIECE = 64, MOST = 6 * PIECE };
    size_t done = 0;
    if (BW_FOR_SPEED && size <= MOST) {
        BW_UNROLLED
        for (; done + PIECE <= size; done += PIECE)
            memset((uint8_t *)memory + done, 0, PIECE);
    }
    memset((uint8_t *)memory + done, 0, size - done);
}

/* As bw_alloc_zeroed, for a constant size. */
BW_HOT void *bw_alloc_cleared(bw_context *c, size_t size) {
    if (!BW_FOR_SPEED || BW_RARELY(size >= bw_at_hand(c->arena)))
        return bw_alloc_zeroed(c, size);
    void *memory = bw_bump(c->arena, size);
    bw_clear(memory, size);
    return memory;
}

void *bw_alloc_items(bw_context *c, uint64_t count, size_t item_size);

/* A stream: the file, a sized field, or the output of a `process`. */
struct bw_io {
    const uint8_t *data;
    size_t size, position;
    size_t base;    /* the file offset of data[0] */
    bool processed; /* the data is not in the file, so every offset is `base` */
    bool open;      /* more data may follow */
    uint8_t bits_left;
    size_t bits_end;      /* `bits_left` of the byte before it are unread, if this is `position` */
    struct bw_kept *kept; /* set in the streams that outlive the read */
};

static inline size_t bw_left(const bw_io *io) {
    return io->size - io->position;
}

static inline unsigned bw_bits_left(const bw_io *io) {
    return io->bits_end == io->position ? io->bits_left : 0;
}

static inline bool bw_at_end(const bw_io *io) {
    return io->position >= io->size && bw_bits_left(io) == 0;
}

static inline size_t bw_offset(const bw_io *io, size_t position) {
    return io->processed ? io->base : io->base + position;
}

/* Whether `size` bytes are left; if so, they are taken and `*p` is the first. Sets no error. */
static inline bool bw_take(bw_io *io, size_t size, const uint8_t **p) {
    if (BW_RARELY(size > bw_left(io)))
        return false;
    *p = io->data + io->position;
    io->position += size;
    return true;
}

/* The fields of a batch, for naming the one in which the data ends. One of 0 bits ends them. */
typedef struct bw_slot {
    uint32_t bits;  /* of one item */
    uint32_t count; /* 0 unless it is an array */
    const struct bw_slot *inner;
#ifdef BW_NO_MESSAGES
#define BW_SLOT(id, bits, count, inner)                                                            \
    { bits, count, inner }
#else
#define BW_SLOT(id, bits, count, inner)                                                            \
    { bits, count, inner, id }
    const char *id;
#endif
} bw_slot;

bool bw_batch_cut(bw_context *c, const bw_io *io, const bw_slot *slots) BW_COLD;
bool bw_cut(bw_context *c, const bw_io *io, int64_t size) BW_COLD;

/* Add a step to the error's path, unless `id` is NULL, and give false. `io` may be NULL. */
bool bw_failed(bw_context *c, const bw_io *io, const char *id) BW_COLD;
bool bw_failed_at(bw_context *c, const bw_io *io, const char *id, size_t index) BW_COLD;

#ifdef BW_NO_MESSAGES
bool bw_fail_at(bw_context *c, bw_status status, const bw_io *io, size_t position) BW_COLD;
bool bw_failed_quietly(bw_context *c, const bw_io *io) BW_COLD;
#define bw_failed(c, io, id) ((void)(id), bw_failed_quietly(c, io), false)
#define bw_failed_at(c, io, id, index) ((void)(index), bw_failed(c, io, id))
#endif

/* For the value that starts at `position`, which breaks a rule such as "must be at least 5". */
bool bw_invalid(bw_context *c, const bw_io *io, size_t position, const char *rule) BW_COLD;
bool bw_invalid_integer(bw_context *c, const bw_io *io, size_t position, const char *rule,
                        uint64_t value, bool is_signed) BW_COLD;
bool bw_no_progress(bw_context *c) BW_COLD;

/* For an item of a `repeat-until` list that took no bytes. */
bool bw_idle(bw_context *c);

/* For bytes that a positioned instance refers to. They take no memory, but many instances over the
 * same bytes would take time out of all proportion to the file. */
bool bw_cover_bytes(bw_context *c, size_t size);

typedef bool bw_root_reader(void *root, bw_io stream, bw_context *c);

/* Reads a whole input into a new root of `root_size` bytes. `*root` is NULL after a failure. */
bw_status bw_read_file(void **root, size_t root_size, bw_root_reader *reader, const void *data,
                       size_t size, bw_arena *arena, bw_error *error);

/* Takes bytes that are known to be there. */
static inline const uint8_t *bw_skip(bw_io *io, size_t size) {
    io->position += size;
    return io->data + io->position - size;
}

/* memcpy, for lists that may be empty and NULL. */
static inline void bw_copy(void *to, const void *from, size_t size) {
    if (size > 0)
        memcpy(to, from, size);
}

static inline uint64_t bw_bit_position(const bw_io *io) {
    return (uint64_t)io->position * 8 - bw_bits_left(io);
}

/* The bytes after the cursor, which stays where it is. */
static inline bw_bytes bw_rest(const bw_io *io) {
    return (bw_bytes){io->data + io->position, bw_left(io)};
}

static inline bool bw_read_bytes(bw_context *c, bw_io *io, int64_t size, bw_bytes *bytes) {
    if ((uint64_t)size > bw_left(io)) {
        (void)bw_cut(c, io, size);
        return false;
    }
    bytes->data = io->data + io->position;
    bytes->size = (size_t)size;
    io->position += bytes->size;
    return true;
}

static inline bw_bytes bw_read_rest(bw_io *io) {
    const bw_bytes rest = bw_rest(io);
    io->position = io->size;
    return rest;
}

/* A stream over `bytes`, which were read from `outer` at `position`. */
static inline bw_io bw_substream(const bw_io *outer, size_t position, bw_bytes bytes,
                                 bool processed) {
    const bw_io inner = {.data = bytes.data ? bytes.data : outer->data,
                         .size = bytes.size,
                         .base = bw_offset(outer, position),
                         .processed = processed || outer->processed};
    return inner;
}

static inline bw_str bw_as_str(bw_bytes bytes) {
    return (bw_str){(const char *)bytes.data, bytes.size};
}

static inline bw_bytes bw_as_bytes(bw_str text) {
    return (bw_bytes){(const uint8_t *)text.data, text.size};
}

static inline bool bw_same(bw_bytes a, bw_bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

bool bw_check_count(bw_context *c, const bw_io *io, int64_t count, uint64_t item_bits);

/* Room for `count` items of at least `item_bits` each, if that many can be left in the stream. */
static inline void *bw_read_items(bw_context *c, const bw_io *io, int64_t count, uint64_t item_bits,
                                  size_t item_size) {
    const bool plainly_fits = item_bits > 0 && (uint64_t)count <= UINT16_MAX &&
                              item_size <= UINT16_MAX &&
                              (uint64_t)count * item_bits <= (uint64_t)bw_left(io) * 8;
    if (plainly_fits)
        return bw_alloc(c, (size_t)count * item_size);
    if (!bw_check_count(c, io, count, item_bits))
        return NULL;
    return bw_alloc_items(c, (uint64_t)count, item_size);
}

/* For a list of unknown length: makes room for the most items that the stream can hold, when that
 * costs little. `to_end` says that the list takes the whole stream. */
bool bw_expect_items(bw_context *c, const bw_io *io, void *list, size_t item_size, size_t min_bytes,
                     bool to_end);

/* Makes room for more items in any list. */
bool bw_grow(bw_context *c, void *list, size_t item_size);

/* The place for the hint of item `index`, after those of the items before it. */
bw_bytes *bw_new_hint(bw_context *c, bw_bytes_list *hints, size_t index);

/* `terminator`, `pad-right` and the keys that go with them. */
typedef struct bw_framing {
    uint8_t terminator[4];
    uint8_t terminator_size;
    uint8_t pad;
    bool padded, include, consume, eos_error;
    bool exact;    /* the room follows from the value, so the usual tail is the shortest */
    bool measured; /* a `-bw-write` takes it from the value, so a longer tail is kept too */
} bw_framing;

/* How many of the bytes of a sized field are its value. */
size_t bw_value_size(bw_bytes room, const bw_framing *framing);

/* Where `byte` first is, or `room.size`. A name is short, so a call to memchr would dominate. */
static inline size_t bw_find_byte(bw_bytes room, uint8_t byte) {
#if defined(__SSE2__) && defined(__GNUC__)
    if (room.size >= 32) {
        const __m128i wanted = _mm_set1_epi8((char)byte);
        const __m128i *at = (const __m128i *)(const void *)room.data;
        const unsigned found =
            (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128(at), wanted)) |
            (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128(at + 1), wanted)) << 16;
        if (found)
            return (size_t)__builtin_ctz(found);
    }
#endif
    const uint8_t *end = memchr(room.data, byte, room.size);
    return end ? (size_t)(end - room.data) : room.size;
}

/* The value in a sized field; `*tail` gets the bytes after it. */
static inline bw_bytes bw_unframe(bw_bytes room, const bw_framing *framing, bw_bytes *tail) {
    const bool simple = framing->terminator_size == 1 && !framing->padded && !framing->include;
    const size_t size =
        simple ? bw_find_byte(room, framing->terminator[0]) : bw_value_size(room, framing);
    *tail = (bw_bytes){room.data + size, room.size - size};
    return (bw_bytes){room.data, size};
}

/* Reads up to a terminator. `*tail`, unless NULL, gets the terminator, or no bytes without one. */
bool bw_read_terminated(bw_context *c, bw_io *io, const bw_framing *framing, bw_bytes *value,
                        bw_bytes *tail);

/* Bit fields whose place is not known in advance. */
bool bw_read_bits(bw_context *c, bw_io *io, unsigned width, bool little, uint64_t *value);

/* The span of the bits `from` up to `to` of a stream. */
bw_span bw_bit_span(uint64_t from, uint64_t to);

/* The bits of the current byte that no field has read. */
uint8_t bw_spare_bits(const bw_io *io, bool little);

/* For ID_trace.c: steps into a field or an item, and gives the depth to step back out to. */
#define BW_NO_INDEX SIZE_MAX
size_t bw_trace_push(bw_context *c, const char *id, size_t index);
void bw_trace_pop(bw_context *c, size_t depth);
void bw_trace_value(bw_context *c, const bw_io *io, size_t start);
bool bw_trace_views(const bw_context *c);
struct bw_tracer;
bw_status bw_trace_file(void **root, size_t root_size, bw_root_reader *reader, const void *data,
                        size_t size, const struct bw_tracer *tracer, bw_arena *arena,
                        bw_error *error);

#endif
