/* time_gallery JOB FORMAT FILE: times reading a whole file, every positioned instance included.
 * It is linked with the generated code of the one format that GALLERY_FORMAT names. */
#include "stopwatch.h"

#include <bytewright/descriptor.h>

extern const bw_format GALLERY_FORMAT;

typedef struct bench {
    bw_bytes input;
    size_t structs;
    bw_arena arena;
    bw_error error;
} bench;

static bool visit(bench *self, const bw_type *type, void *owner) {
    self->structs++;
    for (const bw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        const bw_shape *shape = field->shape;
        const bool nests = shape->kind == BW_KIND_STRUCT || shape->kind == BW_KIND_SWITCH;
        if (field->role != BW_ROLE_VIEW && !(field->role == BW_ROLE_DATA && nests))
            continue;
        bw_items items;
        const bw_status status = bw_field_get(field, owner, &items, &self->arena, &self->error);
        if (status != BW_OK && status != BW_ABSENT)
            return false;
        for (size_t i = 0; status == BW_OK && nests && i < items.count; i++) {
            const bw_value value = bw_resolve(shape, (char *)items.data + i * shape->size);
            if (value.data && value.shape->kind == BW_KIND_STRUCT &&
                !visit(self, value.shape->type, value.data))
                return false;
        }
    }
    return true;
}

static bool read_all(void *state) {
    bench *self = state;
    void *root = NULL;
    bw_arena_free(&self->arena);
    return GALLERY_FORMAT.read(&root, self->input.data, self->input.size, &self->arena,
                               &self->error) == BW_OK &&
           visit(self, GALLERY_FORMAT.root, root);
}

static bool count_structs(void *state) {
    const bench *self = state;
    return read_all(state) && printf("%zu\n", self->structs) > 0;
}

static const stopwatch_job jobs[] = {
    {"read", NULL, read_all, 3}, {"count", NULL, count_structs, 0}, {0}};

int main(int count, char **arguments) {
    static bench self;
    const stopwatch_job *job = stopwatch_choose(jobs, count, arguments);
    self.input = stopwatch_load(arguments[3]);
    return stopwatch_run(job, &self, &self.error);
}
