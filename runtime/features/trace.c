/* Keeps the path of a traced read, and reports each value. */
#include <bytewright/bytewright.h>

#ifndef BW_FREESTANDING
#include "../core/arena.h"
#include "../core/error.h"
#include "../core/integer.h"

#include <bytewright/trace.h>

#include <stdlib.h>

typedef struct bw_trace {
    bw_step_hook hook;
    bw_tracer tracer;
    char *failure; /* from malloc: the path of the error, uncut; NULL without memory */
    size_t size;
    char path[4096]; /* a longer one is cut */
} bw_trace;

/* Until the error's path is cut it is the whole one, whichever error it now is. */
static void note_step(bw_context *c, const char *id, size_t index) {
    bw_trace *trace = c->trace;
    const char *inner = c->error->path[0] == '.' ? trace->failure : c->error->path;
    bw_error item = {0};
    if (index != BW_NO_INDEX)
        bw_error_in_item(&item, index);
    const bool dot = inner && *inner && *inner != '[' && (id || *item.path);
    const char *parts[] = {id ? id : "", item.path, dot ? "." : "", inner};
    char *path = inner ? malloc(strlen(parts[0]) + strlen(item.path) + strlen(inner) + 2) : NULL;
    for (size_t i = 0, size = 0; path && i < sizeof parts / sizeof *parts; i++) {
        memcpy(path + size, parts[i], strlen(parts[i]) + 1);
        size += strlen(parts[i]);
    }
    free(trace->failure);
    trace->failure = path;
}

bw_status bw_trace_file(void **root, size_t root_size, bw_root_reader *reader, const void *data,
                        size_t size, const bw_tracer *tracer, bw_arena *arena, bw_error *error) {
    bw_context c;
    bw_trace trace = {.hook = note_step, .tracer = tracer ? *tracer : (bw_tracer){0}};
    if (!bw_read_begin(&c, root, root_size, size, arena, error))
        return bw_end(&c, false);
    c.trace = &trace;
    c.verifies = false;
    const bool succeeded = reader(*root, (bw_io){.data = data ? data : "", .size = size}, &c);
    if (!succeeded && trace.tracer.stop) {
        const char *path = c.error->path[0] == '.' ? trace.failure : c.error->path;
        *trace.tracer.stop = path ? bw_arena_copy(arena, path, strlen(path)) : NULL;
    }
    free(trace.failure);
    return bw_end(&c, succeeded);
}

/* Not snprintf, which would take a third of the time that it takes to list a file's fields. */
static void extend_path(bw_trace *trace, const char *text) {
    size_t size = trace->size;
    while (*text && size + 1 < sizeof trace->path)
        trace->path[size++] = *text++;
    trace->path[size] = '\0';
    trace->size = size;
}

size_t bw_trace_push(bw_context *c, const char *id, size_t index) {
    bw_trace *trace = c->trace;
    const size_t depth = trace->size;
    if (!trace->tracer.visit || !id)
        return depth;
    extend_path(trace, depth ? "." : "");
    extend_path(trace, id);
    if (index != BW_NO_INDEX) {
        char step[BW_MOST_DIGITS + sizeof "[]"];
        char *start = bw_spell(memcpy(step + sizeof step - 2, "]", 2), index, 10);
        *--start = '[';
        extend_path(trace, start);
    }
    return depth;
}

void bw_trace_pop(bw_context *c, size_t depth) {
    c->trace->size = depth;
    c->trace->path[depth] = '\0';
}

void bw_trace_value(bw_context *c, const bw_io *io, size_t start) {
    const bw_tracer *tracer = &c->trace->tracer;
    const bw_trace_event event = {c->trace->path, bw_offset(io, start), io->position - start,
                                  io->processed};
    if (tracer->visit)
        tracer->visit(tracer->user, &event);
}

bool bw_trace_views(const bw_context *c) {
    return c->trace->tracer.views;
}

#endif
