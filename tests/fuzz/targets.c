/* Lists the targets, and the formats that they work on. */
#include "targets.h"

#include "../formats/sample/sample.h"
#include "archive.h"
#include "chunks.h"
#include "monster_ref.h"
#include "monster_ref_v1_4.h"
#include "monster_ref_v1_5.h"
#include "nested.h"
#include "oni_file.h"
#include "oni_objc.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

extern const bw_trace_reader monster_ref_trace, monster_ref_v1_5_trace, monster_ref_v1_4_trace,
    oni_objc_trace, oni_file_trace, nested_trace, archive_trace, chunks_trace;

const target *const targets[TARGET_COUNT] = {&schema_target,  &from_c_target, &shipped_target,
                                             &gallery_target, &json_target,   &yaml_target,
                                             &csv_target,     &path_target,   &patch_target};

const target *target_named(const char *name) {
    for (size_t i = 0; i < TARGET_COUNT; i++)
        if (name && strcmp(targets[i]->name, name) == 0)
            return targets[i];
    broken("no target is named `%s`", name ? name : "");
}

void each_file(const char *pattern, input_sink *add, void *user) {
    glob_t found = {0};
    const int status = glob(pattern, 0, NULL, &found);
    for (size_t i = 0; status == 0 && i < found.gl_pathc; i++) {
        FILE *stream = fopen(found.gl_pathv[i], "rb");
        const long size = stream && fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
        void *data = size > 0 ? malloc((size_t)size) : NULL;
        if (!data || fseek(stream, 0, SEEK_SET) != 0 || fread(data, (size_t)size, 1, stream) != 1)
            broken("cannot read %s", found.gl_pathv[i]);
        (void)fclose(stream);
        add(user, bw_bytes_from(data, (size_t)size));
        free(data);
    }
    globfree(&found);
}

subject subject_at(size_t index) {
    static const subject subjects[FORMAT_COUNT] = {
        {.format = &monster_ref_format, .trace = &monster_ref_trace},
        {.format = &monster_ref_v1_5_format, .trace = &monster_ref_v1_5_trace},
        {.format = &monster_ref_v1_4_format, .trace = &monster_ref_v1_4_trace},
        {.format = &oni_objc_format, .trace = &oni_objc_trace},
        {.format = &oni_file_format, .trace = &oni_file_trace},
        {.format = &nested_format, .trace = &nested_trace},
        {.format = &archive_format, .trace = &archive_trace},
        {.format = &chunks_format, .trace = &chunks_trace}};
    return subjects[index];
}

static void keep_hex(void *user, bw_bytes text) {
    subject *self = ((void **)user)[0];
    bw_bytes *out = ((void **)user)[1];
    uint8_t *data = bw_arena_alloc(&self->arena, text.size);
    char *at = bw_arena_copy(&self->arena, text.data, text.size);
    if (!data || !at)
        broken("no memory for a sample");
    *out = bw_bytes_from(data, 0);
    while (*(at += strspn(at, " \n"))) {
        if (*at == '#')
            at += strcspn(at, "\n");
        else
            data[out->size++] = (uint8_t)strtoul(at, &at, 16);
    }
}

bw_bytes sample_of(subject *self, uint64_t seed) {
    bw_bytes file = {0};
    char path[64];
    (void)snprintf(path, sizeof path, "tests/fuzz/samples/%s.hex", self->format->id);
    each_file(path, keep_hex, (void *[]){self, &file});
    if (!file.data)
        require_ok(self, "sample",
                   sample_make(self->format->id, 1 + (size_t)seed % 2, seed, &file, &self->arena,
                               &self->error));
    return file;
}

void add_for_format(input_sink *add, void *user, size_t index, bw_bytes rest) {
    uint8_t *input = malloc(rest.size + 1);
    if (!input)
        broken("no memory for a seed");
    input[0] = (uint8_t)('a' + index);
    memcpy(input + 1, rest.data, rest.size);
    add(user, bw_bytes_from(input, rest.size + 1));
    free(input);
}

subject take_format(bw_bytes *input, size_t first, size_t count) {
    const size_t index = first + (uint8_t)(input->data[0] - 'a' - first) % count;
    *input = bw_bytes_from(input->data + 1, input->size - 1);
    return subject_at(index);
}
