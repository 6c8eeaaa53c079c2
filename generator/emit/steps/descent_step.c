/* Does a job for the structs within a field that has been read. */
#include "emit/io/calls.h"

#include <inttypes.h>

static void print_visit(const site *at, const step *self) {
    pool *memory = at->f->memory;
    const field *member = at->member;
    const case_plan *plan = &member->plan->cases[self->index];
    const char *pointer = case_pointer(memory, member, self->index, item_place(at));
    if (member->plan->is_union)
        open_block(at->out, "if (%s == %s%s%s)",
                   member_of(memory, address_of(memory, item_place(at)), "kind"), plan->constant,
                   plan->indirect ? " && " : "", plan->indirect ? pointer : "");
    else if (plan->indirect)
        open_block(at->out, "if (%s)", pointer);
    if (self->task == JOB_LINK)
        put(at->out, "%s;", job_call(at, JOB_LINK, self->index, pointer, NULL));
    else
        check_call(at, "%s", nested_call(at, self->task, self->index, pointer, NULL));
    if (member->plan->is_union || plan->indirect)
        close_block(at->out, "");
}

static void visit_item(const site *at, const step *self) {
    const char *depth = self->task == JOB_LINK ? NULL : trace_enter(at);
    print_inner(at, self);
    trace_leave(at, depth);
}

static void visit_items(const site *at, const step *self, const char *items, const char *count) {
    const size_t begun = scope_begin(at->f);
    const char *index = function_local(at->f, "i");
    if (self->task == JOB_RECOMPUTE)
        open_block(at->out, "for (size_t %s = %s; %s-- > 0;)", index, count, index);
    else
        open_block(at->out, "for (size_t %s = 0; %s < %s; %s++)", index, index, count, index);
    site each = site_of_item(at, index, NULL);
    each.item = TEXT(at->f, "%s[%s]", items, index);
    visit_item(&each, self);
    close_items(at, begun);
}

static void print_descent(const site *at, const step *self) {
    const field_plan *plan = at->member->plan;
    const char *place = item_place(at);
    if (plan->held == HELD_SINGLE)
        visit_item(at, self);
    else if (plan->held == HELD_ARRAY)
        visit_items(at, self, place, TEXT(at->f, "%" PRIu64, plan->count));
    else
        visit_items(at, self, TEXT(at->f, "%s.items", place), TEXT(at->f, "%s.count", place));
    if (plan->end)
        visit_items(at, self, TEXT(at->f, "self->%s.items", plan->end),
                    TEXT(at->f, "self->%s.count", plan->end));
}

static void write_if_repeating(const site *at, const step *self) {
    open_block(at->out, "if (w->repeating && !w->final)");
    print_inner(at, self);
    close_block(at->out, "");
}

PRINTER(DESCEND) = {.read = print_descent, .write = print_descent};
PRINTER(VISIT) = {.read = print_visit, .write = print_visit};
PRINTER(IF_REPEATING) = {.write = write_if_repeating};
