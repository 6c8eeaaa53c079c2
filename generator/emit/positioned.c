/* Emits the reading and writing of positioned instances: movable ones, and views. */
#include "emit/write.h"

#include "emit/access.h"
#include "emit/run.h"

#include <inttypes.h>

static const value_type stream_type = {.kind = VALUE_STREAM};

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

/* Writes a movable instance after the end of the output, and leaves its bytes in `bytes`. */
static void write_aside(const site *at, const char *bytes, const char *position) {
    const char *start = remember(at, "size_t", "first", "w->size");
    const char *out = function_local(at->f, "out");
    put(at->out, "bw_out %s;", out);
    put(at->out, "bw_open(w, &%s);", out);
    put(at->out, "%s.start -= (size_t)%s;", out, position);
    write_field(at);
    write_spare_bits(at);
    check_call(at, "bw_close(w)");
    put(at->out, "%s = bw_written(w, %s);", bytes, start);
    put(at->out, "w->size = %s;", start);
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

/* The stream that a view lies in. It may be NULL at run time. */
static const char *view_stream(const site *at) {
    return at->member->io ? evaluate(at, at->member->io, stream_type).text
                          : TEXT(at->f, "self->%s", at->f->owner->plan->io);
}

static function *start_view_function(unit *file, field *instance, const char *verb) {
    function *f = function_start(file, NULL, instance->owner, "static ",
                                 pool_format(file->memory, "%s_%s_%s", verb,
                                             short_name(file, instance->owner), instance->name.id));
    function_take(f, pointer_to(f->memory, instance->owner->plan->c_type), "self");
    function_take(f, "bw_context *", "c");
    unit_include(file, "internal/placement");
    return f;
}

function *view_reader(unit *file, field *instance) {
    const field_plan *plan = instance->plan;
    function *content = start_view_function(file, instance, "read");
    function_take(content, "bw_io *", "io");
    const site inside = site_start(content, instance, "io", false);
    if (plan->is_union && plan->held == HELD_SINGLE)
        put(inside.out, "memset(&self->%s, 0, sizeof self->%s);", plan->member, plan->member);
    read_field(&inside);
    read_spare_bits(&inside);
    put(inside.out, "return true;");
    function_finish(content);

    function *f = start_view_function(file, instance, "fetch");
    const site at = site_start(f, instance, NULL, false);
    if (!file->traced)
        put_if(at.out, TEXT(f, "bw_view_is_current(&self->%s)", plan->view), "return true;");
    if (instance->condition) {
        put(at.out, "self->%s = %s;", plan->has, evaluate_condition(&at, instance->condition));
        put_if(at.out, TEXT(f, "!self->%s", plan->has), "return true;");
    }
    const char *io = remember(&at, "bw_io *", "io", view_stream(&at));
    doubt_when(&at, TEXT(f, "!%s", io), "bw_no_value(c, \"_io\")");
    const char *position = instance->position ? evaluate_integer(&at, instance->position)
                                              : TEXT(f, "bw_io_position(%s)", io);
    put(at.out, "bw_seek saved;");
    check_call(&at, "bw_view_seek(c, &self->%s, %s, %s, &saved)", plan->view, io, position);
    put(at.out, "return bw_view_return(c, &self->%s, %s, &saved, %s(self, c, %s));", plan->view, io,
        content->name, io);
    function_finish(f);
    return f;
}

static bool holds_dangling_views(const field *instance) {
    EACH(storage, store, instance->cases)
        if (store->kind == STORE_USER && store->type->plan->has_dangling_views)
            return true;
    return false;
}

/* Once data has moved, every view that may dangle is checked, and so is read if it holds others. */
static void check_dangling(const site *at) {
    const field *instance = at->member;
    const bool holds = holds_dangling_views(instance);
    if (!instance->plan->may_dangle && !holds)
        return;
    open_block(at->out, "if (w->shifted)");
    if (instance->plan->may_dangle) {
        if (instance->condition)
            open_block(at->out, "if (%s)", evaluate_condition(at, instance->condition));
        const char *io = view_stream(at);
        check_call(at, "bw_view_check(w, %s, %s)", io, evaluate_integer(at, instance->position));
        if (instance->condition)
            close_block(at->out, "");
    }
    if (holds)
        doubt_when(
            at, TEXT(at->f, "!%s(self, NULL, &w->context)", instance_getter(at->f->file, instance)),
            "bw_may_go_on(w)");
    close_block(at->out, "");
}

const char *write_view(const function *caller, field *instance) {
    function *f = start_instance_function(caller, instance, "patch");
    const site at = site_start(f, instance, NULL, false);
    const char *view = instance->plan->view;
    check_dangling(&at);
    put_if(at.out, TEXT(f, "!self->%s.io", view), "return true;");
    const char *trial = function_local(f, "trial");
    put(at.out, "bw_trial %s;", trial);
    check_call(&at, "bw_view_open(w, &self->%s, &%s)", view, trial);
    write_field(&at);
    write_spare_bits(&at);
    check_call(&at, "bw_view_close(w, &self->%s, &%s)", view, trial);
    if (instance->position && !is_volatile(instance->position)) {
        open_block(at.out, "if (self->%s.patch)", view);
        check_call(&at, "bw_view_stayed(w, &self->%s, %s)", view,
                   evaluate_integer(&at, instance->position));
        close_block(at.out, "");
    } else {
        check_call(&at, "bw_view_undisturbed(w, &self->%s)", view);
    }
    put(at.out, "return true;");
    function_finish(f);
    return instance_call(caller, f);
}
