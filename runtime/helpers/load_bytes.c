/* Reads a whole file into an arena. */
#include <bytewright/file.h>

#if BW_HAS_SYSTEM
#include <errno.h>
#include <stdio.h>
#include <string.h>

/* The size of an ordinary file, and one more byte, to see its end with. */
static size_t likely_room(FILE *stream) {
    enum { FOR_A_PIPE = 16 << 10 };
    if (fseek(stream, 0, SEEK_END) != 0)
        return FOR_A_PIPE;
    const long size = ftell(stream);
    rewind(stream);
    return size < 0 ? FOR_A_PIPE : (size_t)size + 1;
}

static bw_status load_stream(bw_bytes *bytes, FILE *stream, bw_arena *arena) {
    size_t room = likely_room(stream);
    /* A folder has a size too, and fails only when it is read. */
    (void)ungetc(getc(stream), stream);
    for (; !ferror(stream); room = room < BW_MAX_INPUT / 2 ? 2 * room : BW_MAX_INPUT) {
        if (room - 1 > BW_MAX_INPUT || bytes->size == BW_MAX_INPUT)
            return BW_ERROR_LIMIT;
        uint8_t *data = bw_arena_alloc(arena, room);
        if (!data)
            return arena->limit ? BW_ERROR_LIMIT : BW_ERROR_MEMORY;
        bytes->data = bytes->size ? memcpy(data, bytes->data, bytes->size) : data;
        bytes->size += fread(data + bytes->size, 1, room - bytes->size, stream);
        if (feof(stream))
            return BW_OK;
    }
    return BW_ERROR_IO;
}

bw_status bw_load_bytes(bw_bytes *bytes, const char *path, bw_arena *arena, bw_error *error) {
    *bytes = (bw_bytes){NULL, 0};
    FILE *stream = fopen(path, "rb");
    const bw_status status = stream ? load_stream(bytes, stream, arena) : BW_ERROR_IO;
    const int cause = status == BW_ERROR_IO ? errno : status == BW_ERROR_LIMIT ? EFBIG : ENOMEM;
    if (stream)
        (void)fclose(stream);
    if (status == BW_OK)
        return BW_OK;
    *bytes = (bw_bytes){NULL, 0};
    return bw_error_set(error, status, "cannot read %s: %s", path, strerror(cause));
}
#endif
