/* Emits the reading and writing of movable instances. */
#include "emit/io/write.h"

#include "emit/expression/access.h"
#include "emit/io/fixed_size.h"

#include <inttypes.h>

/* The condition under which a movable instance takes no bytes. */
static const char *emptiness(const site *at) {
    const field *member = at->member;
    const expression *measure = member->repeat == REPEAT_COUNT  ? member->repeat_by
                                : member->repeat == REPEAT_NONE ? member->size
                                                                : NULL;
    if (!measure)
        return "false";
    return TEXT(at->f, "%s == 0",
                operand(&at->names, evaluate(at, measure, (value_type){.kind = VALUE_INT})));
}

/* The condition under which a movable list's bytes are those of its items in memory, or NULL. */
static const char *lies_as_is(const site *at) {
    const field *instance = at->member;
    return instance->repeat == REPEAT_COUNT && instance->checks.count == 0 ? copy_condition(at)
                                                                           : NULL;
}

/* Starts a function for a movable instance that returns at once if that is absent. */
static site start_movable_reader(const function *caller, field *instance, const char *verb) {
    function *f = start_instance_function(caller, instance, verb);
    const site at = site_start(f, instance, NULL, true);
    if (instance->condition) {
        put_if(at.out, evaluate_negation(&at, instance->condition), "return true;");
        put(at.out, "self->%s = true;", instance->plan->has);
    }
    return at;
}

static const char *read_in_steps(const function *caller, field *instance) {
    const site outside = start_movable_reader(caller, instance, "read");
    function *f = outside.f;
    const site at = site_start(f, instance, "io", true);
    const char *area = remember(&at, "const bw_area *", "area", evaluate_area(&outside));
    const char *position =
        remember(&at, "int64_t", "position", evaluate_integer(&outside, instance->position));
    const char *empty = emptiness(&outside);
    put(at.out, "bw_io %s;", function_local(f, "cursor"));
    put(at.out, "bw_io *%s = &cursor;", function_local(f, "io"));
    check_call(&outside, "bw_run_seek(c, %s, %s, %s, io)", area, position, empty);
    const char *first = remember(&at, "size_t", "first", "io->position");
    read_field(&at);
    read_spare_bits(&at);
    walk_field(&at, JOB_COMPLETE);
    put(at.out, "return bw_run_note(c, %s, %s, io->position - %s, &self->%s) || %s;", area,
        position, first, instance->plan->run, at.failure);
    f->linkage = lies_as_is(&at) && !f->file->traced ? "BW_APART " : f->linkage;
    function_finish(f);
    return instance_call(caller, f);
}

const char *read_movable(const function *caller, field *instance) {
    const char *in_steps = read_in_steps(caller, instance);
    const site probe = {.f = (function *)caller, .member = instance};
    const char *as_is = lies_as_is(&probe);
    if (!as_is || caller->file->traced)
        return in_steps;
    const site at = start_movable_reader(caller, instance, "copy");
    const char *list = own_place(at.f->memory, instance);
    const char *area = evaluate_area(&at);
    const char *position = evaluate_integer(&at, instance->position);
    const char *count =
        remember(&at, "int64_t", "count", evaluate_integer(&at, instance->repeat_by));
    const char *items =
        remember(&at, "void *", "item",
                 TEXT(at.f, "%s ? bw_run_copy(c, %s, %s, %s, %" PRIu64 ", &self->%s) : NULL", as_is,
                      area, position, count, fixed_size(instance, 0), instance->plan->run));
    put(at.out, "%s = (%s){%s, (size_t)%s, (size_t)%s};", list, instance->plan->list_type, items,
        count, count);
    put(at.out, "return %s || %s;", items, in_steps);
    at.f->linkage = "BW_HOT ";
    function_finish(at.f);
    return instance_call(caller, at.f);
}

static bool may_read_to_end(const field *instance) {
    EACH(storage, store, instance->cases)
        if (!instance->size &&
            (store->frame.terminator_size ? !store->frame.eos_error
                                          : store->kind == STORE_USER && store->type->bits < 0))
            return true;
    return false;
}

/* Writes a movable instance after the end of the output, and leaves its bytes in `bytes`. */
static void write_aside(const site *at, const char *bytes, const char *position) {
    const char *start = remember(at, "size_t", "first", "w->size");
    const char *out = function_local(at->f, "out");
    put(at->out, "bw_out %s;", out);
    const bool fenced = at->f->owner->schema->plan->has_views;
    if (fenced)
        put(at->out, "w->out->fenced++;");
    put(at->out, "bw_open(w, &%s);", out);
    put(at->out, "%s.start -= (size_t)%s;", out, position);
    write_field(at);
    write_spare_bits(at);
    check_call(at, "bw_close(w)");
    put(at->out, "%s = bw_written(w, %s);", bytes, start);
    put(at->out, "w->size = %s;", start);
    if (fenced)
        put(at->out, "w->out->fenced--;");
    if (may_read_to_end(at->member))
        doubt_when(at, TEXT(at->f, "%s.sealed != SIZE_MAX", out),
                   "bw_place_last(w, %s, %s, %s.size)", evaluate_area(at), position, bytes);
}

const char *write_movable(const function *caller, field *instance) {
    function *f = start_instance_function(caller, instance, "place");
    const site at = site_start(f, instance, NULL, true);
    const field_plan *plan = instance->plan;
    const char *place = own_place(f->memory, instance);
    write_gate(&at);
    if (instance->condition) {
        write_presence(
            &at, operand(&at.names, evaluate(&at, instance->condition, instance->condition->type)),
            instance->condition);
        put_if(at.out, TEXT(f, "!self->%s", plan->has), "return true;");
    }
    write_count(&at);
    const char *position =
        remember(&at, "int64_t", "position", evaluate_integer(&at, instance->position));
    const char *bytes = function_local(f, "bytes");
    const char *as_is = lies_as_is(&at);
    put(at.out, "bw_bytes %s;", bytes);
    if (as_is) {
        open_block(at.out, "if (%s)", as_is);
        put(at.out, "%s = (bw_bytes){(const uint8_t *)%s.items, %s.count * %" PRIu64 "};", bytes,
            place, place, fixed_size(instance, 0));
        chain_block(at.out, "else");
    }
    write_aside(&at, bytes, position);
    if (as_is)
        close_block(at.out, "");
    const char *area = evaluate_area(&at);
    const char *member = evaluate_address(&at, plan->position->target);
    put(at.out, "return bw_place(w, %s, self->%s, %s, &%s, %s, %s) || %s;", area, plan->run, bytes,
        governor_table(&at, plan->position, "bytes before it"), member, position, at.failure);
    f->linkage = as_is ? "BW_HOT " : f->linkage;
    function_finish(f);
    return instance_call(caller, f);
}
