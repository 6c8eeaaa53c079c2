/* One value, and its rules. */
#include "emit/io/printer.h"

static void read_item(const site *at, const step *self) {
    const field *member = at->member;
    const char *depth = trace_enter(at);
    site inner = *at;
    inner.room = &(enclosure){.start = self->needs_start ? function_local(at->f, "start") : NULL};
    if (self->needs_start)
        put(at->out, "const size_t %s = io->position%s;", inner.room->start,
            only_case(member)->kind == STORE_BITS && !member->selector ? " - (bw_bits_left(io) > 0)"
                                                                       : "");
    print_inner(&inner, self);
    trace_leave(at, depth);
}

static const char *contents_rule(const site *at) {
    enum { SHOWN = 16 };
    const expression *contents = at->member->contents;
    buffer rule = {.memory = at->f->memory};
    buffer_add(&rule, "must be the bytes");
    for (size_t i = 0; i < contents->size && i < SHOWN; i++)
        buffer_format(&rule, " %02X", (unsigned char)contents->text[i]);
    buffer_add(&rule, contents->size > SHOWN ? "..." : "");
    return quoted(at->f->memory, buffer_text(&rule));
}

static void read_checks(const site *outer, const step *self) {
    const char *place = item_place(outer);
    const char *start = outer->room->start;
    site at = *outer;
    const field *member = self->member;
    const storage held = plan_widest(member);
    at.names.item = place;
    if (member->contents)
        doubt_when(&at,
                   TEXT(at.f, "!bw_same(%s, %s)", place,
                        evaluate(&at, member->contents, member->contents->type).text),
                   "bw_invalid(c, io, %s, %s)", start, contents_rule(&at));
    EACH(check, test, member->checks) {
        const char *broken = evaluate_negation(&at, test->condition);
        const char *rule = quoted(at.f->memory, test->message);
        if (!member->plan->is_union && held.kind <= STORE_BITS && held.kind != STORE_FLOAT)
            doubt_when(&at, broken, "bw_invalid_integer(c, io, %s, %s, (uint64_t)%s, %s)", start,
                       rule, place, held.kind == STORE_SIGNED ? "true" : "false");
        else
            doubt_when(&at, broken, "bw_invalid(c, io, %s, %s)", start, rule);
    }
}

static void write_checks(const site *outer, const step *self) {
    const char *place = item_place(outer);
    site at = *outer;
    const field *member = self->member;
    at.names.item = place;
    if (member->contents && !member->plan->constant)
        doubt_when(&at,
                   TEXT(at.f, "!bw_same(%s, %s)", place,
                        evaluate(&at, member->contents, member->contents->type).text),
                   "bw_breaks_rule(w, %s)", contents_rule(&at));
    EACH(check, test, member->checks)
        doubt_when(&at, evaluate_negation(&at, test->condition), "bw_breaks_rule(w, %s)",
                   quoted(at.f->memory, test->message));
}

PRINTER(ITEM) = {.read = read_item};
PRINTER(CHECKS) = {.read = read_checks, .write = write_checks};
