/* Emits the reading and writing of views, and the calls that put their edits into other fields. */
#include "emit/io/write.h"

#include "emit/expression/access.h"
#include "emit/io/fixed_size.h"

#include <inttypes.h>

/* The stream that a view lies in. It may be NULL at run time. */
static const char *view_stream(const site *at) {
    return at->member->io ? evaluate(at, at->member->io, (value_type){.kind = VALUE_STREAM}).text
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

/* A write may read a view, and a refused one has to put back what that replaced. */
static void remember_members(const site *at) {
    const field_plan *plan = at->member->plan;
    const char *const members[] = {plan->member, plan->has,  plan->tail, plan->packed,
                                   plan->rest,   plan->bits, plan->end};
    open_block(at->out, "if (c->writing)");
    for (size_t i = 0; i < sizeof members / sizeof *members; i++)
        if (members[i])
            put_if(
                at->out,
                TEXT(at->f, "!bw_remember(c, &self->%s, sizeof self->%s)", members[i], members[i]),
                "return false;");
    close_block(at->out, "");
}

/* The size or count that a view notes when it is read, or NULL. */
static const expression *stated_length(const field *instance) {
    if (instance->repeat == REPEAT_COUNT && instance->plan->held == HELD_LIST)
        return instance->repeat_by;
    return instance->plan->own_length ? instance->size : NULL;
}

/* For a view of strings that only their sizes divide, a hash of those; or else NULL. */
static const char *seams_of(const site *at) {
    const field *view = at->member;
    const char *place = own_place(at->f->memory, view);
    if (view->repeat == REPEAT_NONE || view->selector ||
        (only_case(view)->kind != STORE_BYTES && only_case(view)->kind != STORE_STRING))
        return NULL;
    return view->plan->held == HELD_LIST
               ? TEXT(at->f, "bw_seams(%s.items, %s.count)", place, place)
               : TEXT(at->f, "bw_seams(%s, %" PRIu64 ")", place, view->plan->count);
}

function *view_reader(unit *file, field *instance) {
    const field_plan *plan = instance->plan;
    function *content = start_view_function(file, instance, "read");
    function_take(content, "bw_io *", "io");
    const site inside = site_start(content, instance, "io", false);
    if (plan->is_union && plan->held == HELD_SINGLE)
        put(inside.out, "memset(&self->%s, 0, sizeof self->%s);", plan->member, plan->member);
    const expression *length = stated_length(instance);
    if (length)
        put(inside.out, "self->%s.stated = %s;", plan->view, evaluate_integer(&inside, length));
    read_field(&inside);
    read_spare_bits(&inside);
    if (seams_of(&inside))
        put(inside.out, "self->%s.seams = %s;", plan->view, seams_of(&inside));
    put(inside.out, "return true;");
    function_finish(content);

    function *f = start_view_function(file, instance, "fetch");
    const site at = site_start(f, instance, NULL, false);
    if (!file->traced) {
        put_if(at.out, TEXT(f, "bw_view_is_current(&self->%s)", plan->view), "return true;");
        remember_members(&at);
    }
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

/* The fields of a run are told apart by their sizes, and bit fields by whole bytes. */
static size_t list_field_rules(function *f, field *const *fields, size_t count, buffer *rules) {
    static const char *const uses[] = {"BW_USE_PARTS", "BW_USE_DATA", "BW_USE_STEERING"};
    size_t listed = 0;
    for (size_t i = 0; i < count; listed++) {
        field *member = fields[i];
        patch_use most = PATCH_PARTS;
        int64_t bits = 0;
        bool summed = false;
        do {
            most = fields[i]->plan->patching > most ? fields[i]->plan->patching : most;
            summed |= fields[i]->plan->needs_crc;
            bits += fields[i]->nominal_bits;
        } while (++i < count && bits % 8 != 0);
        const site at = site_start(f, member, NULL, true);
        buffer_format(rules, "%s{%s, .use = %s%s", listed ? ", " : "", path_step(&at), uses[most],
                      summed ? ", .summed = true" : "");
        if (i < count)
            buffer_format(rules, ", .size = %" PRId64, bits / 8);
        if (most == PATCH_DATA && is_framed(only_case(member)))
            buffer_format(rules, ", .framing = &%s",
                          framing_table(f->file, member, only_case(member)));
        buffer_add(rules, "}");
    }
    return listed;
}

const char *open_patches(const site *at) {
    const field_plan *plan = at->member->plan;
    if (!at->member->owner->schema->plan->has_views ||
        (plan->patching == PATCH_PARTS && !plan->needs_crc))
        return NULL;
    unit_include(at->f->file, "internal/placement");
    if (plan->fenced)
        put(at->out, "w->out->fenced++;");
    return remember(at, "size_t", "from",
                    plan->may_share_byte ? "(size_t)(bw_bit_place(w) / 8) + w->out->start"
                                         : "w->size");
}

void close_patches(const site *at, const char *start, field *const *fields, size_t count) {
    if (!start)
        return;
    if (at->member->plan->fenced)
        put(at->out, "w->out->fenced--;");
    buffer rules = {.memory = at->f->memory};
    const size_t listed = list_field_rules(at->f, fields, count, &rules);
    const char *name =
        unit_table(at->f->file, "bw_field_rule", TEXT(at->f, "%s_use", at->member->name.id), "[]",
                   TEXT(at->f, "{%s}", buffer_text(&rules)));
    put_if(at->out,
           TEXT(at->f, "w->patched && !bw_patch_fields(w, %s, %s, %zu)", start, name, listed),
           "return false;");
}

static bool holds_dangling_views(const field *instance) {
    EACH(storage, store, instance->cases)
        if (store->kind == STORE_USER && store->type->plan->has_dangling_views)
            return true;
    return false;
}

static void check_dangling(const site *at, const char *rule) {
    const field *instance = at->member;
    open_block(at->out, "if (w->shifted)");
    if (instance->condition)
        open_block(at->out, "if (%s)", evaluate_condition(at, instance->condition));
    const char *io = view_stream(at);
    check_call(at, "bw_view_check(w, &%s, %s, %s)", rule, io,
               evaluate_integer(at, instance->position));
    if (instance->condition)
        close_block(at->out, "");
    close_block(at->out, "");
}

/* A view with a length of its own is written without it, so that it cannot be padded. */
static void write_value(const site *at) {
    field *instance = at->member;
    const field_plan *plan = instance->plan;
    const storage *store = only_case(instance);
    if (!plan->own_length || instance->repeat != REPEAT_NONE) {
        /* Items may take no bytes. */
        if (stated_length(instance))
            put(at->out, "w->edits += (int64_t)%s.count != self->%s.stated;",
                own_place(at->f->memory, instance), plan->view);
        if (seams_of(at))
            put(at->out, "w->edits += %s != self->%s.seams;", seams_of(at), plan->view);
        if (!plan->own_length)
            write_count(at);
        write_field(at);
    } else if (is_framed(store)) {
        const char *place = own_place(at->f->memory, instance);
        check_call(at, "bw_view_put_framed(w, %s, self->%s, &%s)",
                   store->kind == STORE_STRING ? TEXT(at->f, "bw_as_bytes(%s)", place) : place,
                   plan->tail, framing_table(at->f->file, instance, store));
        write_checks(at, place);
    } else {
        field *unsized = POOL_NEW(at->f->memory, field);
        *unsized = *instance;
        unsized->size = NULL;
        unsized->size_eos = true;
        const site loose = site_start(at->f, unsized, NULL, false);
        write_field(&loose);
    }
}

static void check_place(const site *at) {
    const field *instance = at->member;
    const char *present =
        instance->condition ? evaluate_condition(at, instance->condition) : "true";
    const char *io = view_stream(at);
    check_call(at, "bw_view_stayed(w, %s, %s, %s)", present, io,
               instance->plan->follows_cursor ? "BW_NO_VALUE"
                                              : evaluate_integer(at, instance->position));
}

static void settle_length(const site *at, const governor *length, const char *trial) {
    const field *instance = at->member;
    const bool counts = instance->repeat != REPEAT_NONE;
    const char *member = evaluate_address(at, length->target);
    const char *stated = evaluate_integer(at, length->source);
    check_call(at, "bw_view_settle(w, &self->%s, &%s, %s, %s, (int64_t)%s.%s)",
               instance->plan->view, governor_table(at, length, counts ? "items" : "bytes"), member,
               stated, counts ? own_place(at->f->memory, instance) : trial,
               counts ? "count" : "size");
}

const char *write_view(const function *caller, field *instance) {
    function *f = start_instance_function(caller, instance, "patch");
    const site at = site_start(f, instance, NULL, false);
    const field_plan *plan = instance->plan;
    const char *rule = unit_table(
        f->file, "bw_view_rule", TEXT(f, "%s_view", instance->name.id), "",
        TEXT(f, "{\"%s\", .sized_by_data = %s%s%s}", instance->name.id,
             plan->sized_by_data ? "true" : "false", plan->own_length ? ", .shrinks = true" : "",
             plan->can_move ? ", .can_move = true" : ""));
    if (plan->may_dangle)
        check_dangling(&at, rule);
    doubt_when(&at,
               TEXT(f, "bw_view_is_wanted(w, &self->%s, %s) && !%s(self, NULL, &w->context)",
                    plan->view, holds_dangling_views(instance) ? "true" : "false",
                    instance_getter(f->file, instance)),
               "bw_may_go_on(w)");
    put_if(at.out, TEXT(f, "!self->%s.io", plan->view), "return true;");
    const char *trial = function_local(f, "trial");
    put(at.out, "bw_trial %s;", trial);
    check_call(&at, "bw_view_open(w, &self->%s, &%s, &%s)", plan->view, rule, trial);
    const char *start = open_patches(&at);
    write_value(&at);
    write_spare_bits(&at);
    close_patches(&at, start, &instance, 1);
    check_place(&at);
    check_call(&at, "bw_view_close(w, &%s)", trial);
    if (plan->own_length)
        settle_length(&at, plan->own_length, trial);
    put(at.out, "return true;");
    function_finish(f);
    return instance_call(caller, f);
}
