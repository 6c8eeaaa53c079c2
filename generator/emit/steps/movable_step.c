/* Movable instances, and the areas that they lie in. */
#include "emit/io/calls.h"
#include "emit/io/corrections.h"
#include "emit/io/fixed_size.h"
#include "emit/io/streams.h"
#include "emit/steps/sum_step.h"

#include <inttypes.h>

/* Starts a function for a movable instance, up to where its position is needed. */
static site start_movable(const function *caller, const step *self, const char *verb) {
    const site at =
        site_start(start_instance_function(caller, self->member, verb), self->member, NULL, true);
    print_step(&at, self->movable.before);
    return at;
}

static void call_movable(const site *at, function *called) {
    function_finish(called);
    put_if(at->out, TEXT(at->f, "!%s", instance_call(at->f, called)), "return false;");
}

static function *start_slow_reader(const function *caller, const step *self) {
    field *instance = self->member;
    const site outside = start_movable(caller, self, "read");
    function *f = outside.f;
    const site at = site_start(f, instance, "io", true);
    const char *area = remember(&at, "const bw_area *", "area", evaluate_area(&outside));
    const char *position =
        remember(&at, "int64_t", "position", evaluate_integer(&outside, instance->position));
    const char *empty = evaluate_emptiness(&outside);
    put(at.out, "bw_io %s;", function_local(f, "cursor"));
    put(at.out, "bw_io *%s = &cursor;", function_local(f, "io"));
    check_call(&outside, "bw_run_seek(c, %s, %s, %s, io)", area, position, empty);
    const char *first = remember(&at, "size_t", "first", "io->position");
    print_inner(&at, self);
    static const char *const kinds[] = {"PLAIN", "TERMINATED", "FIXED", "PLACED"};
    print_sums(&at, TEXT(f, "(bw_bytes){io->data + %s, io->position - %s}", first, first));
    put(at.out, "return bw_run_note(c, %s, %s, io->position - %s, BW_RUN_%s, &self->%s) || %s;",
        area, position, first, kinds[self->movable.kind], instance->plan->run, at.failure);
    f->linkage = self->movable.copies ? "BW_APART " : f->linkage;
    return f;
}

static void read_movable(const site *outer, const step *self) {
    field *instance = self->member;
    function *slow = start_slow_reader(outer->f, self);
    if (!self->movable.copies) {
        call_movable(outer, slow);
        return;
    }
    function_finish(slow);
    const site at = start_movable(outer->f, self, "copy");
    const char *list = own_place(at.f->memory, instance);
    const char *area = evaluate_area(&at);
    const char *position = evaluate_integer(&at, instance->position);
    const char *count =
        remember(&at, "int64_t", "count", evaluate_length(&at, instance->repeat_by));
    const char *items =
        remember(&at, "void *", "item",
                 TEXT(at.f, "%s ? bw_run_copy(c, %s, %s, %s, %" PRIu64 ", &self->%s) : NULL",
                      copy_condition(&at), area, position, count, plan_fixed_size(instance, 0),
                      instance->plan->run));
    put(at.out, "%s = (%s){%s, (size_t)%s, (size_t)%s};", list, instance->plan->list_type, items,
        count, count);
    put(at.out, "return %s || %s;", items, instance_call(at.f, slow));
    at.f->linkage = "BW_HOT ";
    call_movable(outer, at.f);
}

/* Writes a movable instance after the end of the output, and leaves its bytes in `bytes`. */
static void write_aside(const site *at, const step *self, const char *bytes, const char *position) {
    const char *start = remember(at, "size_t", "first", "w->size");
    const char *out = function_local(at->f, "out");
    put(at->out, "bw_out %s;", out);
    const bool fenced = at->f->owner->schema->plan->has_views;
    if (fenced)
        put(at->out, "w->out->fenced++;");
    put(at->out, "bw_open(w, &%s);", out);
    put(at->out, "%s.start -= (size_t)%s;", out, position);
    print_inner(at, self);
    check_call(at, "bw_close(w)");
    put(at->out, "%s = bw_written(w, %s);", bytes, start);
    put(at->out, "w->size = %s;", start);
    if (fenced)
        put(at->out, "w->out->fenced--;");
    if (self->movable.may_read_to_end)
        doubt_when(at, TEXT(at->f, "%s.sealed != SIZE_MAX", out),
                   "bw_place_last(w, %s, %s, %s.size)", evaluate_area(at), position, bytes);
}

/* The members of a bw_placing. */
static const char *describe_placing(const site *at, const step *self, const char *position) {
    const field *instance = self->member;
    const governor *rule = instance->plan->position;
    buffer members = {.memory = at->f->memory};
    buffer_format(&members, ".stated = %s", position);
    const char *stride = rule ? TEXT(at->f, "%" PRId64, rule->times) : NULL;
    if (rule && rule->scale)
        stride =
            remember(at, "int64_t", "unit",
                     TEXT(at->f, "bw_multiply(%s, %s)", evaluate_integer(at, rule->scale), stride));
    if (rule)
        buffer_format(&members, ", .unit = %s", stride);
    if (rule && !rule->keeps_data && self->movable.has_least)
        buffer_format(&members, ", .least = bw_subtract(%s, bw_multiply(%s, %s))", position,
                      evaluate_integer(at, rule->target), stride);
    if (instance->align)
        buffer_format(&members, ", .align = %s", evaluate_integer(at, instance->align));
    if (instance->pinned && rule)
        buffer_format(&members, ", .pinned = %s", evaluate_condition(at, instance->pinned));
    if (rule && rule->member->plan->optional)
        buffer_format(&members, ", .absent = !%s",
                      remember(at, "void *", "member", evaluate_address(at, rule->target)));
    buffer_add(&members, !rule                    ? ", .fixed = true"
                         : self->movable.relative ? ", .relative = true"
                                                  : "");
    return buffer_text(&members);
}

/* What follows when a run is not as it was read. */
static function *emit_mover(const function *caller, const step *self) {
    function *f = start_instance_function(caller, self->member, "move");
    function_take(f, "bw_area *area, bw_bytes bytes, int64_t position");
    const site at = site_start(f, self->member, NULL, true);
    const governor *rule = self->member->plan->position;
    const char *placing = remember(&at, "bw_placing", "placing",
                                   TEXT(f, "{%s}", describe_placing(&at, self, "position")));
    const char *target = function_local(f, "target");
    put(at.out, "int64_t %s;", target);
    check_call(&at, "bw_place(w, area, self->%s, bytes, &%s, &%s)", self->member->plan->run,
               placing, target);
    if (rule)
        reconcile(&at, rule, rule->source, "position", target, "bytes before it");
    put(at.out, "return true;");
    f->linkage = self->movable.copies ? "BW_APART " : f->linkage;
    function_finish(f);
    return f;
}

static void write_movable(const site *outer, const step *self) {
    const function *mover = emit_mover(outer->f, self);
    const site at = start_movable(outer->f, self, "place");
    function *f = at.f;
    const field *instance = self->member;
    const field_plan *plan = instance->plan;
    const char *place = item_place(&at);
    const char *position =
        remember(&at, "int64_t", "position", evaluate_integer(&at, instance->position));
    const char *bytes = function_local(f, "bytes");
    const char *as_is = self->movable.copies ? copy_condition(&at) : NULL;
    put(at.out, "bw_bytes %s;", bytes);
    if (as_is) {
        open_block(at.out, "if (%s)", as_is);
        put(at.out, "%s = (bw_bytes){(const uint8_t *)%s.items, %s.count * %" PRIu64 "};", bytes,
            place, place, plan_fixed_size(instance, 0));
        chain_block(at.out, "else");
    }
    write_aside(&at, self, bytes, position);
    if (as_is)
        close_block(at.out, "");
    print_sums(&at, bytes);
    if (self->movable.looks_ahead)
        put(at.out, "w->looks_ahead = true;");
    const char *area = remember(&at, "bw_area *", "area", evaluate_area(&at));
    put(at.out, "return bw_stays(w, %s, self->%s, %s, self, %s) || %s;", area, plan->run, bytes,
        position, instance_call(f, mover));
    f->linkage = as_is ? "BW_HOT " : f->linkage;
    call_movable(outer, f);
}

static hint keep_run(const field *member) {
    return (hint){member->plan->run, "bw_run *", "RUN", .shape = "bw_shape_run"};
}

static void read_area(const site *at, const step *self) {
    const bool last = self->kind == STEP_LAST_AREA;
    unit_include(at->f->file, "internal/placement");
    check_call(at, "bw_read_area(c, %s, &%s)", last ? "io" : TEXT(at->f, "&%s", new_stream(at)),
               item_place(at));
    if (last)
        put(at->out, "io->position = io->size;");
}

static void write_area(const site *at, const step *self) {
    check_call(at, "bw_put_area(w, &%s)", item_place(at));
    if (self->kind == STEP_LAST_AREA)
        put(at->out, "bw_seal(w);");
}

PRINTER(MOVABLE) = {.read = read_movable, .write = write_movable, .keeps = keep_run};
PRINTER(AREA) = {.read = read_area, .write = write_area};
PRINTER(LAST_AREA) = {.read = read_area, .write = write_area};
