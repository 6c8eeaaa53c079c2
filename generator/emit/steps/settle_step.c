/* Lengths that a writer can correct before it writes what they measure. */
#include "emit/io/corrections.h"
#include "emit/io/printer.h"

static void write_settled(const site *at, const step *self) {
    const bool counts = self->settle.counts;
    const expression *node = counts ? at->member->repeat_by : at->member->size;
    const char *stated = operand(&at->names, evaluate(at, node, (value_type){.kind = VALUE_INT}));
    const char *actual = TEXT(at->f, "(int64_t)%s.%s", item_place(at), counts ? "count" : "size");
    const char *negative = at->member->plan->negative;
    /* The first pass gives an empty list the count that it had. Other data may then want another.
     */
    if (counts && negative)
        actual = TEXT(at->f, "bw_count_to_state(%s, w->repeating ? %s : self->%s)", actual, stated,
                      negative);
    else if (counts && node->type.may_be_negative)
        actual = TEXT(at->f, "bw_count_to_state(%s, %s)", actual, stated);
    reconcile(at, self->settle.rule, node, stated, actual, counts ? "items" : "bytes");
}

static void write_gate(const site *at, const step *self) {
    const field_plan *plan = at->member->plan;
    const governor *gate = plan->gate;
    const char *filled =
        TEXT(at->f, "%s.%s > 0", item_place(at), gate == plan->repeat ? "count" : "size");
    if (gate == plan->repeat && plan->negative)
        filled = TEXT(at->f, "(%s || self->%s < 0)", filled, plan->negative);
    if (self->by_length)
        store_member(at->f, plan->has,
                     TEXT(at->f, "(bool){%s && (self->%s || !w->strict)}", filled, plan->has));
    const governor whole = {.target = gate->target, .member = gate->member, .times = 1, .per = 1};
    open_block(at->out, "if (!self->%s)", plan->has);
    reconcile(at, &whole, gate->target, evaluate_integer(at, gate->target), "0", "bytes or items");
    close_block(at->out, "");
}

static hint keep_negative_count(const field *member) {
    return (hint){member->plan->negative, "int64_t", "FORM", .shape = "bw_shape_s8"};
}

PRINTER(SETTLE) = {.write = write_settled, .keeps = keep_negative_count};
PRINTER(GATE) = {.write = write_gate};
