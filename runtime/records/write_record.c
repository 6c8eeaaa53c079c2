/* Writes a head or an item, each in passes of its own. */
#include <bytewright/internal/records.h>

bool bw_write_record(void *record, bw_writer *w) {
    bw_record *at = record;
    at->count = at->first_count;
    return at->write(at, w) && bw_close(w);
}

/* FNV-1a. */
static uint64_t digest_head(bw_bytes bytes) {
    uint64_t digest = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < bytes.size; i++)
        digest = (digest ^ bytes.data[i]) * UINT64_C(0x100000001b3);
    return digest;
}

bw_status bw_write_head(bw_record *at, bw_cursors *cursors, bw_bytes *out, bw_arena *arena,
                        bw_error *error) {
    at->first_count = UINT64_MAX;
    const bw_status status = bw_write_file(at, bw_write_record, false, out, arena, error);
    if (status == BW_OK) {
        cursors->written = (bw_cursor){0, out->size, at->count};
        cursors->head = digest_head(*out);
    }
    return status;
}

bool bw_keep_head(bw_writer *w, const bw_record *at, bw_record_writer *writer, uint64_t digest) {
    bw_record head = {.file = at->file, .write = writer};
    if (!w->undo)
        return true;
    const size_t start = w->size;
    bw_out out;
    bw_open(w, &out);
    if (!bw_write_record(&head, w))
        return false;
    const bool same = digest_head(bw_written(w, start)) == digest;
    w->size = start;
    return same || bw_doubt(w, "needs another size or count in the head, which is already written");
}

bw_status bw_write_next(bw_record *at, bw_cursor *cursor, bw_bytes *out, bw_arena *arena,
                        bw_error *error) {
    at->index = cursor->index;
    at->first_count = cursor->count;
    if (at->closes && cursor->index >= cursor->count) {
        *out = (bw_bytes){(const uint8_t *)"", 0};
        return BW_OK;
    }
    const bw_status status = bw_write_file(at, bw_write_record, false, out, arena, error);
    if (status == BW_OK)
        *cursor = (bw_cursor){cursor->index + !at->closes, cursor->offset + out->size, at->count};
    else if (error)
        error->offset += cursor->offset;
    return status;
}

bool bw_lack_items(bw_writer *w, const bw_record *at) {
    return bw_doubt(w, "has %llu items, but the head calls for %llu", (unsigned long long)at->index,
                    (unsigned long long)at->count);
}
