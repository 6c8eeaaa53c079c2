/* Keeps the path of a traced read, and reports each value. */
#include "../core/arena.h"

#include <bytewright/trace.h>

typedef struct bw_trace {
    bw_tracer tracer;
    size_t size;
    char path[4096]; /* a longer one is cut */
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

/* Not snprintf, which would take a third of the time that it takes to list a file's fields. */
static void append(bw_trace *trace, const char *text) {
    size_t size = trace->size;
    while (*text && size + 1 < sizeof trace->path)
        trace->path[size++] = *text++;
    trace->path[size] = '\0';
    trace->size = size;
}

size_t bw_trace_push(bw_context *c, const char *id, size_t index) {
    bw_trace *trace = c->trace;
    const size_t mark = trace->size;
    if (!trace->tracer.visit || !id)
        return mark;
    append(trace, mark ? "." : "");
    append(trace, id);
    if (index != BW_NO_INDEX) {
        char step[24] = "";
        char *start = step + sizeof step - 2;
        *start = ']';
        do
            *--start = (char)('0' + index % 10);
        while ((index /= 10) > 0);
        *--start = '[';
        append(trace, start);
    }
    return mark;
}

void bw_trace_pop(bw_context *c, size_t mark) {
    c->trace->size = mark;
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
