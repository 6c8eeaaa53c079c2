/* Lengths that a writer can correct before it writes what they measure. */
#include "emit/io/corrections.h"
#include "emit/io/printer.h"

static void write_settled(const site *at, const step *self) {
    const bool counts = self->settle.counts;
    const expression *node = counts ? at->member->repeat_by : at->member->size;
    const value stated = evaluate(at, node, (value_type){.kind = VALUE_INT});
    reconcile(at, self->settle.rule, node, operand(&at->names, stated),
              TEXT(at->f, "(int64_t)%s.%s", item_place(at), counts ? "count" : "size"),
              counts ? "items" : "bytes");
}

static void write_gate(const site *at, const step *self) {
    const field_plan *plan = at->member->plan;
    const governor *gate = plan->gate;
    if (self->by_length)
        store_member(at->f, plan->has,
                     TEXT(at->f, "(bool){%s.%s > 0 && (self->%s || !w->strict)}", item_place(at),
                          gate == plan->repeat ? "count" : "size", plan->has));
    const governor whole = {.target = gate->target, .member = gate->member, .times = 1, .per = 1};
    open_block(at->out, "if (!self->%s)", plan->has);
    reconcile(at, &whole, gate->target, evaluate_integer(at, gate->target), "0", "bytes or items");
    close_block(at->out, "");
}

PRINTER(SETTLE) = {.write = write_settled};
PRINTER(GATE) = {.write = write_gate};
