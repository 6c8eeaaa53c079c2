/* Views: instances that look at bytes which other fields own. */
#include "emit/steps/view_step.h"

#include "emit/io/calls.h"
#include "emit/io/corrections.h"
#include "emit/io/shape_hash.h"

/* The stream that a view lies in. It may be NULL at run time. */
static const char *view_stream(const site *at) {
    return at->member->io ? evaluate(at, at->member->io, (value_type){.kind = VALUE_STREAM}).text
                          : TEXT(at->f, "self->%s", at->f->owner->plan->io);
}

static function *start_view_function(unit *file, field *instance, const char *verb) {
    function *f = function_start(file, NULL, instance->owner, "static ", "%s_%s_%s", verb,
                                 short_name(file, instance->owner), instance->name.id);
    function_take(f, "%s *self, bw_context *c", instance->owner->plan->c_type);
    unit_include(file, "internal/placement");
    return f;
}

static void remember_member(const site *at, const char *name) {
    if (name)
        put_if(at->out, TEXT(at->f, "!bw_remember(c, &self->%s, sizeof self->%s)", name, name),
               "return false;");
}

/* A write may read a view, and a refused one has to put back what that replaced. */
static void remember_members(const site *at) {
    open_block(at->out, "if (c->writing)");
    remember_member(at, at->member->plan->member);
    remember_member(at, at->member->plan->has);
    for (step_kind kind = 0; kind < STEP_KIND_COUNT; kind++) {
        const hint kept = hint_of(at->member, kind);
        remember_member(at, kept.kind ? kept.name : NULL);
    }
    close_block(at->out, "");
}

/* The one number that a view's size follows from, or a hash of several. */
static const char *extent_of(const site *at) {
    const char *hash = NULL;
    EACH(expression, node, at->member->plan->extent) {
        const char *number =
            TEXT(at->f, "(uint64_t)%s", operand(&at->names, evaluate(at, node, node->type)));
        hash = hash ? TEXT(at->f, "bw_mix(bw_mix(1, %s), %s)", hash, number) : number;
    }
    return hash;
}

function *view_reader(unit *file, field *instance) {
    const field_plan *plan = instance->plan;
    function *content = start_view_function(file, instance, "read");
    function_take(content, "bw_io *io");
    const site inside = site_start(content, instance, "io", false);
    if (plan->is_union && plan->held == HELD_SINGLE)
        put(inside.out, "memset(&self->%s, 0, sizeof self->%s);", plan->member, plan->member);
    const expression *length = stated_length(instance);
    if (length)
        put(inside.out, "self->%s.stated = %s;", plan->view, evaluate_length(&inside, length));
    if (plan->extent.count > 0 && !file->traced)
        put(inside.out, "self->%s.stretched = %s %s self->%s.extent;", plan->view,
            extent_of(&inside), plan->extent_rises ? ">" : "!=", plan->view);
    const char *const hints[] = {plan->tail, plan->packed};
    for (size_t i = 0; i < 2; i++)
        if (hints[i] && plan->held == HELD_LIST)
            put(inside.out, "self->%s = (bw_bytes_list){0};", hints[i]);
    print_step(&inside, plan_view_steps(file->memory, instance, file->traced));
    put(inside.out, "return true;");
    function_finish(content);

    function *f = start_view_function(file, instance, "fetch");
    const site at = site_start(f, instance, NULL, false);
    if (!file->traced) {
        if (plan->has)
            put(at.out, "self->%s |= self->%s.claimed;", plan->has, plan->view);
        put_if(at.out, TEXT(f, "bw_view_is_current(&self->%s)", plan->view), "return true;");
        remember_members(&at);
    }
    if (instance->plan->condition) {
        put(at.out, "self->%s = %s;", plan->has,
            evaluate_condition(&at, instance->plan->condition));
        put_if(at.out, TEXT(f, "!self->%s", plan->has), "return true;");
    }
    const char *io = remember(&at, "bw_io *", "io", view_stream(&at));
    doubt_when(&at, TEXT(f, "!%s", io), "bw_no_value(c, \"_io\")");
    const char *position = instance->position ? evaluate_integer(&at, instance->position)
                                              : TEXT(f, "bw_io_position(%s)", io);
    position = remember(&at, "int64_t", "position", position);
    const char *empty = "false";
    if (instance->size || instance->repeat == REPEAT_COUNT) {
        empty = function_local(f, "empty");
        put(at.out, "bool %s = false;", empty);
        const size_t begun = scope_begin(f);
        open_block(at.out, "if (%s > (int64_t)%s->size)", position, io);
        put(at.out, "%s = %s;", empty, evaluate_emptiness(&at));
        close_block(at.out, "");
        scope_end(f, begun);
    }
    put(at.out, "bw_seek saved;");
    check_call(&at, "bw_view_seek(c, &self->%s, %s, %s, %s, &saved)", plan->view, io, position,
               empty);
    put(at.out, "return bw_view_return(c, &self->%s, %s, &saved, %s(self, c, %s));", plan->view, io,
        content->name, io);
    function_finish(f);
    return f;
}

static void trace_view(const site *at, const step *self) {
    const char *depth = remember(at, "size_t", "depth", "bw_trace_push(c, NULL, BW_NO_INDEX)");
    put_if(
        at->out,
        TEXT(at->f, "!%s(self, c) && bw_is_fatal(c)", view_reader(at->f->file, self->member)->name),
        "return false;");
    trace_leave(at, depth);
}

static void check_dangling(const site *at, const char *rule) {
    const field *instance = at->member;
    open_block(at->out, "if (w->shifted)");
    if (instance->plan->condition)
        open_block(at->out, "if (%s)", evaluate_condition(at, instance->plan->condition));
    if (instance->plan->follows)
        open_block(at->out, "if (%s)", evaluate_negation(at, instance->plan->follows));
    const char *io = view_stream(at);
    check_call(at, "bw_view_check(w, &%s, %s, %s)", rule, io,
               evaluate_integer(at, instance->position));
    if (instance->plan->follows)
        close_block(at->out, "");
    if (instance->plan->condition)
        close_block(at->out, "");
    close_block(at->out, "");
}

static void check_place(const site *at) {
    const field *instance = at->member;
    const char *present =
        instance->plan->condition ? evaluate_condition(at, instance->plan->condition) : "true";
    const char *io = view_stream(at);
    check_call(at, "bw_view_stayed(w, %s, %s, %s)", present, io,
               instance->plan->follows_cursor ? "BW_NO_VALUE"
                                              : evaluate_integer(at, instance->position));
}

static void locate_claimed(const site *at) {
    const field *instance = at->member;
    const field_plan *plan = instance->plan;
    const size_t begun = scope_begin(at->f);
    open_block(at->out, "if (self->%s.claimed)", plan->view);
    const char *present = plan->condition ? evaluate_condition(at, plan->condition) : "true";
    const char *io = remember(at, "bw_io *", "io", view_stream(at));
    const char *position = instance->position ? evaluate_integer(at, instance->position)
                                              : TEXT(at->f, "%s ? bw_io_position(%s) : 0", io, io);
    const bool sized = plan->own_length && instance->repeat == REPEAT_NONE;
    check_call(at, "bw_view_locate(w, &self->%s, %s, %s, %s, %s)", plan->view, present, io,
               position, sized ? evaluate_integer(at, instance->size) : "0");
    close_block(at->out, "");
    scope_end(at->f, begun);
}

static void settle_length(const site *at, const governor *length, const char *trial) {
    const field *instance = at->member;
    const bool counts = instance->repeat != REPEAT_NONE;
    const char *member = evaluate_address(at, length->target);
    const char *stated = evaluate_length(at, length->source);
    check_call(at, "bw_view_settle(w, &self->%s, &%s, %s, %s, (int64_t)%s.%s)",
               instance->plan->view, governor_table(at, length, counts ? "items" : "bytes"), member,
               stated, counts ? own_place(at->f->memory, instance) : trial,
               counts ? "count" : "size");
}

static void write_view(const site *outer, const step *self) {
    field *instance = self->member;
    function *f = start_instance_function(outer->f, instance, "patch");
    const site at = site_start(f, instance, NULL, false);
    const field_plan *plan = instance->plan;
    const char *rule =
        unit_table(f->file, "bw_view_rule", TEXT(f, "%s_view", instance->name.id), "",
                   TEXT(f, "{\"%s\", .sized_by_data = %s%s%s%s%s}", instance->name.id,
                        plan->sized_by_data ? "true" : "false",
                        plan->extent_hidden ? ", .may_stretch = true" : "",
                        plan->own_length ? ", .shrinks = true" : "",
                        instance->resizes ? ", .resizes = true" : "",
                        plan->can_move ? ", .can_move = true" : ""));
    if (plan->may_dangle)
        check_dangling(&at, rule);
    doubt_when(&at,
               TEXT(f, "bw_view_is_wanted(w, &self->%s, %s) && !%s(self, NULL, &w->context)",
                    plan->view, self->nests_views ? "true" : "false",
                    instance_getter(f->file, instance)),
               "bw_may_go_on(w)");
    locate_claimed(&at);
    put_if(at.out, TEXT(f, "!self->%s.io", plan->view), "return true;");
    const char *trial = function_local(f, "trial");
    put(at.out, "bw_trial %s;", trial);
    check_call(&at, "bw_view_open(w, &self->%s, &%s, &%s)", plan->view, rule, trial);
    print_inner(&at, self);
    check_place(&at);
    check_call(&at, "bw_view_close(w, &%s)", trial);
    if (plan->own_length)
        settle_length(&at, plan->own_length, trial);
    put(at.out, "return true;");
    function_finish(f);
    put_if(outer->out, TEXT(f, "!%s", instance_call(outer->f, f)), "return false;");
}

/* Items may take no bytes. */
static void write_recount(const site *at, const step *self) {
    put(at->out, "w->edits += (int64_t)%s.count != self->%s.stated;", item_place(at),
        self->member->plan->view);
}

static void print_shape(const site *at, const step *self) {
    const char *hash = hash_shape(at), *view = self->member->plan->view;
    if (at->f->writing)
        put(at->out, "w->edits += %s != self->%s.shape;", hash, view);
    else
        put(at->out, "self->%s.shape = %s;", view, hash);
}

static void read_extent(const site *at, const step *self) {
    put(at->out, "self->%s.extent = %s;", self->member->plan->view, extent_of(at));
}

static void write_unpadded(const site *at, const step *self) {
    const storage *store = only_case(self->member);
    const char *place = item_place(at);
    check_call(at, "bw_view_put_framed(w, %s, self->%s, &%s)",
               store->kind == STORE_STRING ? TEXT(at->f, "bw_as_bytes(%s)", place) : place,
               self->member->plan->tail, framing_table(at->f->file, self->member, store));
}

static hint keep_view(const field *member) {
    return (hint){member->plan->view, .c_type = "bw_view"};
}

PRINTER(VIEW) = {.read = trace_view, .write = write_view, .keeps = keep_view};
PRINTER(RECOUNT) = {.write = write_recount};
PRINTER(SHAPE) = {.read = print_shape, .write = print_shape};
PRINTER(EXTENT) = {.read = read_extent};
PRINTER(UNPADDED) = {.write = write_unpadded};
