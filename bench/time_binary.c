/* time_binary JOB FORMAT FILE: times reading or writing, by generated code or by hand. */
#include "baseline.h"
#include "stopwatch.h"

#include <stdlib.h>

typedef struct bench {
    const baseline *hand;
    void *model, *tree;
    FILE *stream;
    bw_bytes input, output;
    bw_arena tree_arena, output_arena;
    bw_error error;
} bench;

static bool generated_read(void *state) {
    bench *self = state;
    bw_arena_reset(&self->tree_arena);
    return self->hand->format->read(&self->tree, self->input.data, self->input.size,
                                    &self->tree_arena, &self->error) == BW_OK;
}

static bool generated_write(void *state) {
    bench *self = state;
    bw_arena_reset(&self->output_arena);
    return self->hand->format->write(self->tree, &self->output, &self->output_arena,
                                     &self->error) == BW_OK;
}

static bool hand_read(void *state) {
    bench *self = state;
    return self->hand->read(self->model, self->input.data, self->input.size);
}

static bool hand_write(void *state) {
    bench *self = state;
    return self->hand->write(self->model, &self->output);
}

static bool hand_fread(void *state) {
    bench *self = state;
    return self->hand->read_stream && self->hand->read_stream(self->model, self->stream);
}

static bool wrote_input(const bench *self) {
    return same_bytes(self->output.data, self->output.size, self->input.data, self->input.size);
}

/* Every contestant has to read the same values and write the same bytes. */
static bool verify(void *state) {
    bench *self = state;
    return generated_read(self) && hand_read(self) && self->hand->agrees(self->model, self->tree) &&
           hand_write(self) && wrote_input(self) && generated_write(self) && wrote_input(self) &&
           (!self->hand->read_stream ||
            (hand_fread(self) && self->hand->agrees(self->model, self->tree)));
}

static const stopwatch_job jobs[] = {{"read", NULL, generated_read, 4},
                                     {"read-once", NULL, generated_read, 0},
                                     {"write", generated_read, generated_write, 4},
                                     {"hand-read", NULL, hand_read, 4},
                                     {"hand-read-once", NULL, hand_read, 0},
                                     {"hand-write", hand_read, hand_write, 4},
                                     {"fread", NULL, hand_fread, 2},
                                     {"verify", NULL, verify, 0},
                                     {0}};

int main(int count, char **arguments) {
    static bench self;
    const stopwatch_job *job = stopwatch_choose(jobs, count, arguments);
    self.hand = strcmp(arguments[2], "oni_objc") == 0 ? &oni_baseline : &monster_baseline;
    self.input = stopwatch_load(arguments[3]);
    self.stream = stopwatch_open(arguments[3], "rb");
    self.model = calloc(1, self.hand->model_size);
    return self.model ? stopwatch_run(job, &self, &self.error) : 1;
}
