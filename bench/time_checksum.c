/* time_checksum JOB FORMAT FILE: times reading and writing a PNG file with its CRCs, and zlib's
 * crc32 over the same chunks. It is linked with the generated code of png_chunks.ksy. */
#include "stopwatch.h"

#include <bytewright/descriptor.h>
#include <bytewright/internal/endian.h>

#include <zlib.h>

extern const bw_format GALLERY_FORMAT;

enum { SIGNATURE = 8, FRAME = 12 };

typedef struct bench {
    bw_bytes input;
    void *root;
    bw_arena arena, output;
    bw_error error;
} bench;

static bool read_file(void *state) {
    bench *self = state;
    bw_arena_reset(&self->arena);
    return GALLERY_FORMAT.read(&self->root, self->input.data, self->input.size, &self->arena,
                               &self->error) == BW_OK &&
           self->arena.wrong_values == 0;
}

static bool write_file(void *state) {
    bench *self = state;
    bw_bytes bytes;
    bw_arena_reset(&self->output);
    return GALLERY_FORMAT.write(self->root, &bytes, &self->output, &self->error) == BW_OK &&
           bytes.size == self->input.size;
}

/* The file is one that the benchmark made, so its lengths are trusted. */
static bool sum_with_zlib(void *state) {
    const bw_bytes file = ((const bench *)state)->input;
    bool right = true;
    for (const uint8_t *at = file.data + SIGNATURE; at < file.data + file.size;) {
        const uint32_t size = bw_load_u4be(at);
        right &= crc32(0, at + 4, size + 4) == bw_load_u4be(at + 8 + size);
        at += FRAME + size;
    }
    return right;
}

static const stopwatch_job jobs[] = {{"read", NULL, read_file, 3},
                                     {"write", read_file, write_file, 3},
                                     {"zlib", NULL, sum_with_zlib, 3},
                                     {0}};

int main(int count, char **arguments) {
    static bench self;
    const stopwatch_job *job = stopwatch_choose(jobs, count, arguments);
    self.input = stopwatch_load(arguments[3]);
    return stopwatch_run(job, &self, &self.error);
}
