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

PRINTER(SPAN) = {.read = read_span, .write = write_span, .keeps = keep_span};
PRINTER(UPDATE_SPAN) = {.write = update_span};
