/* Where a field lies, for `_sizeof`, `_offset` and checksums. */
#include "emit/io/printer.h"

static void read_span(const site *at, const step *self) {
    const field_plan *plan = at->member->plan;
    const char *start = plan->may_share_byte
                            ? remember(at, "uint64_t", "start", "bw_bit_position(io)")
                            : remember(at, "size_t", "start", "io->position");
    print_inner(at, self);
    if (self->in_bits)
        put(at->out, "self->%s = bw_bit_span(%s%s, bw_bit_position(io));", plan->span,
            plan->may_share_byte ? "" : "UINT64_C(8) * ", start);
    else
        put(at->out, "self->%s = (bw_span){.offset = %s, .size = io->position - %s};", plan->span,
            start, start);
    if (at->member->verified)
        put(at->out, "self->%s.in_file = (uint32_t)bw_offset(io, self->%s.offset);", plan->span,
            plan->span);
}

static void write_span(const site *at, const step *self) {
    const field_plan *plan = at->member->plan;
    const char *start = plan->may_share_byte ? remember(at, "uint64_t", "start", "bw_bit_place(w)")
                                             : remember(at, "size_t", "start", "bw_position(w)");
    print_inner(at, self);
    const char *span = function_local(at->f, "span");
    function_note(at->f, &plan->span, span);
    if (self->in_bits)
        put(at->out, "bw_span %s = bw_bit_span(%s%s, bw_bit_place(w));", span,
            plan->may_share_byte ? "" : "UINT64_C(8) * ", start);
    else
        put(at->out, "bw_span %s = {.offset = %s, .size = bw_position(w) - %s};", span, start,
            start);
}

static void update_span(const site *at, const step *self) {
    const field_plan *plan = self->member->plan;
    const char *span = function_noted(at->f, &plan->span);
    check_call(at, "bw_update_span(w, &self->%s, &%s)", plan->span, span);
}

static hint keep_span(const field *member) {
    return (hint){member->plan->span, .c_type = "bw_span"};
}

static void add_start(const site *at, const step *self) {
    check_call(at, "bw_add_start(%s, &%s, %s)", at->f->writing ? "&w->context" : "c",
               function_noted(at->f, &self->member->plan->starts),
               at->f->writing ? "bw_position(w)" : "io->position");
}

static void print_starts(const site *at, const step *self) {
    const char *kept = TEXT(at->f, "self->%s", self->member->plan->starts);
    const char *starts = function_local(at->f, "starts");
    function_note(at->f, &self->member->plan->starts, starts);
    if (at->f->writing)
        put(at->out, "bw_starts %s = {{%s.items, 0, 0}, %s.count};", starts, kept, kept);
    else
        put(at->out, "bw_starts %s = {{NULL, 0, 0}, 0};", starts);
    add_start(at, self);
    print_inner(at, self);
    put(at->out, "%s.list.capacity = 0;", starts);
    if (at->f->writing)
        check_call(at, "bw_update(w, &%s, &%s.list, sizeof(bw_list))", kept, starts);
    else
        put(at->out, "%s = %s.list;", kept, starts);
}

static hint keep_starts(const field *member) {
    return (hint){member->plan->starts, .c_type = "bw_list"};
}

PRINTER(STARTS) = {.read = print_starts, .write = print_starts, .keeps = keep_starts};
PRINTER(ITEM_END) = {.read = add_start, .write = add_start};
PRINTER(SPAN) = {.read = read_span, .write = write_span, .keeps = keep_span};
PRINTER(UPDATE_SPAN) = {.write = update_span};
