/* Calls the reader or writer of a struct, in its owner's stream or in one of its own. */
#include "emit/io/streams.h"

#include "emit/io/calls.h"
#include "emit/io/corrections.h"

const char *new_stream(const site *at) {
    const char *stream = function_local(at->f, "stream");
    put(at->out, "bw_io %s = bw_substream(io, %s, %s, %s);", stream, at->room->start,
        at->room->bytes, at->member->process ? "true" : "false");
    return stream;
}

/* A type from elsewhere is completed at once. The others wait for the end of their own root. */
static void complete(const site *at, size_t index, const char *pointer) {
    const type *used = callee(at, index);
    if (used->plan->needs_completion &&
        (!at->member || is_view(at->member) || used->schema != at->f->owner->schema))
        check_call(at, "%s", job_call(at, JOB_COMPLETE, index, pointer, NULL));
}

void read_within(const site *at, size_t index, const char *pointer) {
    check_call(at, "%s", nested_call(at, JOB_READ, index, pointer, "io"));
    complete(at, index, pointer);
}

void read_whole(const site *at, size_t index, const char *pointer, const char *stream) {
    pool *memory = at->f->memory;
    const type *used = callee(at, index);
    const type_plan *plan = used->plan;
    const char *io = TEXT(at->f, "&%s", stream);
    if (plan_keeps_stream(at->f->owner->schema, used) || plan->layout || plan->rest_is_area)
        unit_include(at->f->file, "internal/placement");
    if (plan_keeps_stream(at->f->owner->schema, used)) {
        io = remember(at, "bw_io *", "cursor", TEXT(at->f, "bw_keep(c, %s)", io));
        check_call(at, "%s", io);
    }
    check_call(at, "%s", nested_call(at, JOB_READ, index, pointer, io));
    if (plan->rest_is_area && plan->notes_boundaries)
        check_call(at, "bw_note_rest(c, %s)", io);
    if (plan->rest_is_area)
        check_call(at, "bw_read_area(c, %s, &%s)", io, member_of(memory, pointer, plan->rest));
    else if (plan->rest)
        put(at->out, "%s = bw_rest(%s);", member_of(memory, pointer, plan->rest), io);
    else if (at->member && at->member->plan->rest)
        put(at->out, "self->%s = bw_rest(%s);", at->member->plan->rest, io);
    if (plan->layout)
        put(at->out, "%s = bw_boundaries(%s);", member_of(memory, pointer, plan->layout), io);
    complete(at, index, pointer);
}

void write_within(const site *at, size_t index, const char *pointer) {
    const field *member = at->member;
    const case_plan *plan = member ? &member->plan->cases[index] : NULL;
    const size_t count = plan && plan->arguments ? member->cases.items[index]->arguments.count : 0;
    const char **stated = pool_alloc(at->f->memory, count * sizeof(char *));
    /* As with a size, one that looks at the stream is taken first, and any other afterwards. */
    for (size_t i = 0; i < count; i++) {
        const expression *argument = member->cases.items[index]->arguments.items[i];
        if (callee(at, index)->parameters.items[i]->plan->governed && is_volatile(argument))
            stated[i] = remember(at, "int64_t", "stated", evaluate_integer(at, argument));
    }
    check_call(at, "%s", nested_call(at, JOB_WRITE, index, pointer, NULL));
    /* The callee may have corrected a parameter. */
    for (size_t i = 0; i < count; i++) {
        const field *given = callee(at, index)->parameters.items[i];
        const expression *argument = member->cases.items[index]->arguments.items[i];
        if (!given->plan->governed)
            continue;
        if (!stated[i])
            stated[i] =
                operand(&at->names, evaluate(at, argument, (value_type){.kind = VALUE_INT}));
        reconcile(
            at, plan->arguments[i], argument, stated[i],
            TEXT(at->f, "(int64_t)%s", member_of(at->f->memory, pointer, given->plan->member)),
            "bytes or items");
    }
}

void write_whole(const site *at, size_t index, const char *pointer) {
    pool *memory = at->f->memory;
    const type *used = callee(at, index);
    const type_plan *plan = used->plan;
    const bool kept = plan_keeps_stream(at->f->owner->schema, used);
    if (kept || plan->rest_is_area || plan->gaps)
        unit_include(at->f->file, "internal/placement");
    if (kept)
        check_call(at, "bw_open_kept(w, %s, %s)", member_of(memory, pointer, plan->io),
                   plan->layout ? member_of(memory, pointer, plan->layout) : "(bw_bytes){NULL, 0}");
    write_within(at, index, pointer);
    if (plan->rest_is_area && plan->notes_boundaries)
        put(at->out, "bw_compare_boundary(w);");
    if (plan->rest_is_area)
        check_call(at, "bw_put_area(w, &%s)", member_of(memory, pointer, plan->rest));
    else if (plan->gaps)
        check_call(at, "bw_put_holed(w, %s, &%s)", member_of(memory, pointer, plan->rest),
                   member_of(memory, pointer, plan->gaps));
    else if (plan->rest)
        check_call(at, "bw_put_rest(w, %s)", member_of(memory, pointer, plan->rest));
    else if (at->member && at->member->plan->rest)
        check_call(at, "bw_put_rest(w, self->%s)", at->member->plan->rest);
    if (plan->rest_is_area && plan->notes_boundaries)
        put(at->out, "bw_compare_boundary(w);");
}
