/* Keeps the path of a traced read, and reports each value. */
#include "../core/arena.h"

#include <bytewright/trace.h>

#include <stdio.h>

typedef struct bw_trace {
    bw_tracer tracer;
    size_t size; /* may be past the room, and then the path is cut */
    char path[4096];
} bw_trace;

bw_status bw_trace_file(void **root, size_t root_size, bw_root_reader *reader, const void *data,
                        size_t size, const bw_tracer *tracer, bw_arena *arena, bw_error *error) {
    bw_context c;
    bw_trace trace = {.tracer = tracer ? *tracer : (bw_tracer){0}};
    if (!bw_read_begin(&c, root, root_size, size, arena, error))
        return bw_end(&c, false);
    c.trace = &trace;
    return bw_end(&c, reader(*root, (bw_io){.data = data ? data : "", .size = size}, &c));
}

size_t bw_trace_push(bw_context *c, const char *id, size_t index) {
    bw_trace *trace = c->trace;
    const size_t mark = trace->size;
    if (trace->tracer.visit && id && mark < sizeof trace->path) {
        char step[24] = "";
        if (index != BW_NO_INDEX)
            (void)snprintf(step, sizeof step, "[%llu]", (unsigned long long)index);
        trace->size += (size_t)snprintf(trace->path + mark, sizeof trace->path - mark, "%s%s%s",
                                        mark ? "." : "", id, step);
    }
    return mark;
}

void bw_trace_pop(bw_context *c, size_t mark) {
    c->trace->size = mark;
    if (mark < sizeof c->trace->path)
        c->trace->path[mark] = '\0';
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
