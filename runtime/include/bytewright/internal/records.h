/* What generated code calls to read and write a record at a time: a head, or one item of the list
 * that follows it. */
#ifndef BYTEWRIGHT_RECORDS_H
#define BYTEWRIGHT_RECORDS_H

#include <bytewright/internal/writer.h>

/* Lets `--gc-sections` drop a function, even from a file that had no `-ffunction-sections`. */
#if defined(__GNUC__) && defined(__ELF__)
#define BW_DROPPABLE(name) __attribute__((section(".text." #name)))
#else
#define BW_DROPPABLE(name)
#endif

typedef struct bw_record bw_record;
typedef bool bw_record_reader(bw_record *at, bw_io *io, bw_context *c);
typedef bool bw_record_writer(bw_record *at, bw_writer *w);

struct bw_record {
    void *file, *item;
    uint64_t index, count; /* as in bw_cursor; a head or an item may set the count */
    uint64_t first_count;  /* what each pass of a writer starts from */
    bool closes;           /* the caller means to end the list */
    bw_record_reader *read;
    bw_record_reader
        *skim; /* finds the end of a bad record; NULL if it would fail as `read` does */
    bw_record_writer *write;
};

/* Ends the list after `more` items, of which this record is the first. */
BW_DROPPABLE(bw_end_list)
static inline bool bw_end_list(bw_record *at, unsigned more) {
    at->count = at->index + more;
    return true;
}

/* Reads into a new root of `root_size` bytes, which `at->file` gets. */
bw_status bw_read_head(bw_record *at, size_t root_size, const void *data, size_t size, size_t *used,
                       bw_arena *arena, bw_error *error);

/* As bw_read_next, for every case. */
bw_status bw_read_record(bw_record *at, bw_cursor *cursor, const void *data, size_t size,
                         size_t *used, bw_arena *arena, bw_error *error);

/* Tries the usual case at little cost: a whole, good item that is within the least limits. */
BW_DROPPABLE(bw_read_next)
BW_HOT bw_status bw_read_next(void *file, void *item, bw_cursor *cursor, bw_record_reader *read,
                              bw_record_reader *skim, const void *data, size_t size, size_t *used,
                              bw_arena *arena, bw_error *error) {
    enum { FEW_STEPS = 1 << 12 };
    if (BW_HAS_SYSTEM && cursor->index < cursor->count && size - 1 < BW_MAX_INPUT) {
        const bw_arena_mark mark = bw_mark_arena(arena);
        bw_record at = {file, item, .index = cursor->index, .count = cursor->count};
        bw_io io = {.data = data, .size = size};
        bw_context c;
        memset(&c, 0, offsetof(bw_context, unwanted));
        c.arena = arena;
        c.error = &c.unwanted;
        c.steps = FEW_STEPS;
        c.verifies = true;
        if (!BW_RARELY(!read(&at, &io, &c) || at.count != cursor->count)) {
            cursor->index++;
            cursor->offset += *used = io.position;
            return BW_OK;
        }
        bw_rewind_arena(arena, &mark);
    }
    return bw_read_record(&(bw_record){file, item, .read = read, .skim = skim}, cursor, data, size,
                          used, arena, error);
}

/* A bw_pass over a bw_record. */
bool bw_write_record(void *record, bw_writer *w);

bw_status bw_write_head(bw_record *at, bw_cursors *cursors, bw_bytes *out, bw_arena *arena,
                        bw_error *error);

bw_status bw_write_next(bw_record *at, bw_cursor *cursor, bw_bytes *out, bw_arena *arena,
                        bw_error *error);

/* The head has gone out with this digest, so it is a doubt if an item's corrections change it. */
bool bw_keep_head(bw_writer *w, const bw_record *at, bw_record_writer *writer, uint64_t digest);

/* A doubt about a counted list that is ended early. */
bool bw_lack_items(bw_writer *w, const bw_record *at);

#endif
