/* Emits the calls by which a writer corrects the tree, or doubts it. */
#include "emit/io/corrections.h"

#include "emit/io/solving.h"

#include <inttypes.h>

const char *governor_table(const site *at, const governor *rule, const char *counted) {
    const field *member = rule->member;
    const storage held = governed_storage(member);
    return unit_table(
        at->f->file, "bw_governor", TEXT(at->f, "%s_rule", member->name.id), "",
        TEXT(at->f,
             "{BW_TEXT(\"%s\"), BW_TEXT(\"%s\"), .size = %u, .bits = %u, %s%s.times = %" PRId64
             ", .per = %" PRId64 "}",
             member->name.id, counted, plan_width(&held), held.bits,
             held.kind == STORE_SIGNED ? ".is_signed = true, " : "",
             rule->early                       ? ".early = true, "
             : member->kind == FIELD_PARAMETER ? ".passed = true, "
                                               : "",
             rule->times, rule->per));
}

void reconcile(const site *at, const governor *rule, const expression *node, const char *stated,
               const char *actual, const char *counted) {
    int64_t constant = 0;
    const char *differs = TEXT(at->f, "%s != %s", stated, actual);
    if (rule && rule->ways.count > 0)
        solve(at, rule, stated, actual, counted);
    else if (rule)
        doubt_when(at, differs, "bw_settle(w, &%s, %s, %s, %s)", governor_table(at, rule, counted),
                   evaluate_address(at, rule->target), stated, actual);
    else
        doubt_when(at, differs, "bw_mismatch(w, \"%s\", %s, %s, %s, %s)", counted,
                   constant_of(node, &constant) ? "NULL" : quoted_source(at->f->memory, node),
                   quoted(at->f->memory, plan_free_inputs(at->f->memory, node)), stated, actual);
}

void write_presence(const site *at, const char *wanted, const expression *reason) {
    static const char *const rules[] = {"BW_PRESENCE_GIVEN", "BW_PRESENCE_ZEROED",
                                        "BW_PRESENCE_DEFAULTED", "BW_PRESENCE_COMPUTED"};
    const field_plan *plan = at->member->plan;
    site named = *at;
    if (at->member->inlined && only_case(at->member)->type->seq.count > 0)
        named.failure = TEXT(at->f, "bw_refused(w, \"%s\")",
                             only_case(at->member)->type->seq.items[0]->name.id);
    const char *rule = rules[plan->presence];
    if (plan->padding)
        rule = TEXT(at->f, "bw_is_filling(%s) ? BW_PRESENCE_COMPUTED : %s",
                    own_place(at->f->memory, at->member), rule);
    /* The first pass does not know where the stream will end. */
    if (plan->padding && plan->condition && mentions(plan->condition, EXPR_IO_EOF))
        rule = TEXT(at->f, "!w->repeating ? BW_PRESENCE_GIVEN : %s", rule);
    if (plan->may_be_empty)
        rule = TEXT(at->f, "%s.kind == 0 ? BW_PRESENCE_DEFAULTED : %s",
                    own_place(at->f->memory, at->member), rule);
    doubt_when(&named, TEXT(at->f, "self->%s != %s", plan->has, wanted),
               "bw_settle_presence(w, &self->%s, %s, %s)", plan->has, rule,
               quoted_source(at->f->memory, reason));
}

const char *stated_size(const site *at) {
    if (!at->room->stated)
        at->room->stated =
            remember(at, "int64_t", "stated", evaluate_integer(at, at->member->size));
    return at->room->stated;
}

/* A `-bw-write` that measures the value has to see it as it is, before any rounding up. */
const char *size_to_fit(const site *at) {
    const char *stated = stated_size(at);
    switch (at->member->plan->measured) {
    case MEASURED_EXACTLY: return "-1";
    case MEASURED_ROUNDED: return TEXT(at->f, "w->repeating ? %s : -1", stated);
    default: return stated;
    }
}
