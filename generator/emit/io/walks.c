/* Emits the walks over a tree that has been read: completing it, linking it, tracing its views. */
#include "emit/io/write.h"

#include <inttypes.h>

static bool needs(const site *at, job task, size_t index) {
    const type *used = type_read(at->member, at->member->cases.items[index]);
    if (!used || !at->member->plan->cases[index].first)
        return false;
    const type_plan *plan = used->plan;
    if (task == JOB_LINK)
        return plan->needs_link || plan->stores_parent || plan->host->plan->stores_root;
    if (task == JOB_VIEWS)
        return plan->has_views;
    if (task == JOB_RECOMPUTE)
        return plan->chained && used->schema == at->f->owner->schema &&
               at->member->kind == FIELD_SEQ;
    return plan->needs_completion && used->schema == at->f->owner->schema && !is_view(at->member);
}

static void walk_item(const site *at, job task, const char *item) {
    pool *memory = at->f->memory;
    const field *member = at->member;
    const char *mark = task == JOB_LINK ? NULL : trace_enter(at);
    for (size_t i = 0; i < member->cases.count; i++) {
        if (!needs(at, task, i))
            continue;
        const case_plan *plan = &member->plan->cases[i];
        const char *pointer = case_pointer(memory, member, i, item);
        if (member->plan->is_union)
            open_block(at->out, "if (%s == %s%s%s)",
                       member_of(memory, address_of(memory, item), "kind"), plan->constant,
                       plan->indirect ? " && " : "", plan->indirect ? pointer : "");
        else if (plan->indirect)
            open_block(at->out, "if (%s)", pointer);
        const char *call = job_call(at, task, i, pointer, NULL);
        if (task == JOB_LINK)
            put(at->out, "%s;", call);
        else
            check_call(at,
                       !plan->recursive ? "%s"
                       : at->f->writing ? "BW_NESTED(&w->context, %s)"
                                        : "BW_NESTED(c, %s)",
                       call);
        if (member->plan->is_union || plan->indirect)
            close_block(at->out, "");
    }
    trace_leave(at, mark);
}

static void walk_items(const site *at, job task, const char *items, const char *count) {
    const size_t begun = scope_begin(at->f);
    const char *index = function_local(at->f, "i");
    if (task == JOB_RECOMPUTE)
        open_block(at->out, "for (size_t %s = %s; %s-- > 0;)", index, count, index);
    else
        open_block(at->out, "for (size_t %s = 0; %s < %s; %s++)", index, index, count, index);
    const site item = site_of_item(at, index, NULL);
    walk_item(&item, task, TEXT(at->f, "%s[%s]", items, index));
    close_block(at->out, "");
    scope_end(at->f, begun);
}

bool any_needs(const site *at, job task) {
    for (size_t i = 0; i < at->member->cases.count; i++)
        if (needs(at, task, i))
            return true;
    return false;
}

void walk_field(const site *at, job task) {
    const field_plan *plan = at->member->plan;
    if (!any_needs(at, task))
        return;
    const char *place = own_place(at->f->memory, at->member);
    if (plan->held == HELD_SINGLE)
        walk_item(at, task, place);
    else if (plan->held == HELD_ARRAY)
        walk_items(at, task, place, TEXT(at->f, "%" PRIu64, plan->count));
    else
        walk_items(at, task, TEXT(at->f, "%s.items", place), TEXT(at->f, "%s.count", place));
    if (plan->end)
        walk_items(at, task, TEXT(at->f, "self->%s.items", plan->end),
                   TEXT(at->f, "self->%s.count", plan->end));
}

static void walk_if_present(function *f, field *member, job task) {
    const site at = site_start(f, member, NULL, true);
    if (!any_needs(&at, task))
        return;
    const char *present = is_view(member)     ? TEXT(f, "self->%s.io", member->plan->view)
                          : member->plan->has ? TEXT(f, "self->%s", member->plan->has)
                                              : NULL;
    if (present)
        open_block(at.out, "if (%s)", present);
    walk_field(&at, task);
    if (present)
        close_block(at.out, "");
}

/* Notes what `-bw-write` gives for the file as it is, beside what the file holds. */
static void note_stored(function *f, field *member) {
    site at = site_start(f, member, NULL, true);
    const field_plan *plan = member->plan;
    at.names.position = plan->span ? TEXT(f, "self->%s.offset", plan->span) : NULL;
    if (plan->has)
        open_block(at.out, "if (self->%s)", plan->has);
    const char *place = own_place(f->memory, member);
    const storage held = plan_widest(member);
    const char *basis = evaluate_leniently(&at, member->write);
    put(at.out, "self->%s = (bw_stored){%s, %s};", plan->stored,
        plan_width(&held) == 8 && held.kind != STORE_SIGNED ? TEXT(f, "bw_signed(%s)", place)
                                                            : place,
        basis);
    if (plan->has)
        close_block(at.out, "");
}

static void trace_view(function *f, field *member) {
    const site at = site_start(f, member, NULL, true);
    const char *mark = remember(&at, "size_t", "mark", "bw_trace_push(c, NULL, BW_NO_INDEX)");
    put_if(at.out, TEXT(f, "!%s(self, c) && bw_is_fatal(c)", view_reader(f->file, member)->name),
           "return false;");
    trace_leave(&at, mark);
}

/* A member may follow from one before it or one after it, so they are gone through both ways. */
static void recompute_members(function *f) {
    VECTOR(field) computed = {0};
    EACH(field, member, f->owner->seq)
        if (member->write)
            PUSH(f->memory, computed, member);
    for (size_t i = 0; i + 1 < 2 * computed.count; i++) {
        field *member = computed.items[i < computed.count ? i : 2 * computed.count - 2 - i];
        if (member->plan->has)
            open_block(&f->body, "if (self->%s)", member->plan->has);
        write_computed(f, member);
        if (member->plan->has)
            close_block(&f->body, "");
    }
}

void emit_walk_body(function *f, job task) {
    if (task == JOB_LINK)
        store_links(f);
    /* The writer meets movable instances in this same order. */
    EACH(field, member, f->owner->instances) {
        if (task == JOB_COMPLETE && member->movable)
            put_if(&f->body, TEXT(f, "!%s", read_movable(f, member)), "return false;");
        if (task == JOB_VIEWS && is_view(member))
            trace_view(f, member);
    }
    EACH(field, member, f->owner->plan->fields)
        if (member->kind == FIELD_SEQ || (member->kind == FIELD_POSITIONED && task != JOB_COMPLETE))
            walk_if_present(f, member, task);
    EACH(field, member, f->owner->seq)
        if (task == JOB_COMPLETE && member->write)
            note_stored(f, member);
    if (task == JOB_RECOMPUTE)
        recompute_members(f);
    if (task != JOB_LINK)
        put(&f->body, "return true;");
}
