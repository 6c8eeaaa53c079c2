/* Where a field lies, for `_sizeof`, `_offset` and checksums. */
#include "emit/io/printer.h"

#include <inttypes.h>

static void note_in_file(const site *at) {
    const char *span = at->member->plan->span;
    if (at->member->verified)
        put(at->out, "self->%s.in_file = (uint32_t)bw_offset(io, self->%s.offset);", span, span);
}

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
    note_in_file(at);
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

/* As bw_bit_span would give it, for a bit field of the batch that has just ended at `end`. */
static const char *span_in_batch(const site *at, const step *self, const char *end) {
    uint64_t from = 0;
    for (size_t i = 0; self->fields.fields[i] != self->member; i++)
        from += plan_field_bits(self->fields.fields[i]);
    const uint64_t to = from + plan_field_bits(self->member), offset = (from + 7) / 8;
    return TEXT(at->f, "{.offset = %s - %" PRIu64 ", .size = %" PRIu64 "%s%s}", end,
                self->fields.size - offset, (to + 7) / 8 - offset,
                from % 8 ? ", .shares = true" : "", to % 8 ? ", .open = true" : "");
}

static void read_batch_span(const site *at, const step *self) {
    put(at->out, "self->%s = (bw_span)%s;", self->member->plan->span,
        span_in_batch(at, self, "io->position"));
    note_in_file(at);
}

static void write_batch_span(const site *at, const step *self) {
    const char *span = function_local(at->f, "span");
    function_note(at->f, &self->member->plan->span, span);
    put(at->out, "bw_span %s = %s;", span, span_in_batch(at, self, "bw_position(w)"));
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
PRINTER(BATCH_SPAN) = {.read = read_batch_span, .write = write_batch_span};
PRINTER(UPDATE_SPAN) = {.write = update_span};
