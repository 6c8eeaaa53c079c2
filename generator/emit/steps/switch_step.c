/* A field whose type a selector picks. */
#include "emit/io/corrections.h"
#include "emit/io/printer.h"

static const char *part_place(const site *at, const char *name) {
    return member_of(at->f->memory, address_of(at->f->memory, item_place(at)), name);
}

static const char *kind_place(const site *at) {
    return part_place(at, "kind");
}

static void read_selected(const site *at, const step *self) {
    const field *member = at->member;
    site inner = *at;
    inner.kind = evaluate_case(at);
    if (member->plan->is_union)
        put(at->out, "%s = %s;", kind_place(at), inner.kind);
    else if (member->plan->has && !member->plan->condition)
        put(at->out, "self->%s = %s != 0;", member->plan->has, inner.kind);
    print_inner(&inner, self);
}

/* Where no case is called for, a reader leaves zeros only in a single member. */
static void settle_case(const site *at, const char *wanted) {
    const field *member = at->member;
    const char *kind = kind_place(at);
    const bool may_be_none =
        may_match_nothing(member) && member->repeat == REPEAT_NONE && member->kind == FIELD_SEQ;
    const char *differs = TEXT(at->f, "%s != %s", kind, wanted);
    doubt_when(at, may_be_none ? TEXT(at->f, "(%s || %s == 0)", differs, wanted) : differs,
               "bw_settle_case(w, &%s, &%s, sizeof %s, %s, %s)", kind,
               part_place(at, member->plan->cases->member), item_place(at), wanted,
               quoted_source(at->f->memory, member->selector));
}

static void write_selected(const site *at, const step *self) {
    const field *member = at->member;
    const char *wanted = evaluate_case(at);
    site inner = *at;
    inner.kind = member->plan->is_union ? kind_place(at) : wanted;
    if (member->plan->is_union)
        settle_case(at, wanted);
    else if (member->plan->has && !member->plan->condition)
        write_presence(at, TEXT(at->f, "(%s != 0)", wanted), member->selector);
    print_inner(&inner, self);
}

static void write_unparsed(const site *at) {
    put_label(at->out, "case BW_UNPARSED", false);
    if (has_raw_case(at->member))
        return;
    check_call(at, "bw_put(w, %s)", part_place(at, unparsed_member(at->member)));
    if (at->room && at->room->stream)
        put(at->out, "bw_seal(w);");
    put(at->out, "break;");
}

/* With `unparsed`, bytes that are yet to be parsed share the last case if that is the raw one. */
static void print_switch(const site *at, const step *self, bool unparsed) {
    open_block(at->out, "switch (%s)", at->kind);
    EACH(step, choice, self->inner) {
        const case_plan *plan = &at->member->plan->cases[choice->index];
        const size_t begun = scope_begin(at->f);
        if (unparsed && choice_index + 1 == self->inner.count)
            write_unparsed(at);
        put_label(at->out,
                  plan->constant ? TEXT(at->f, "case %s", plan->constant)
                                 : TEXT(at->f, "case %u", (unsigned)plan->tag),
                  true);
        print_step(at, choice);
        put(at->out, "break;");
        close_block(at->out, "");
        at->out->depth++;
        scope_end(at->f, begun);
    }
    put_label(at->out, "default", false);
    put(at->out, "break;");
    close_block(at->out, "");
}

static void read_switch(const site *at, const step *self) {
    print_switch(at, self, false);
}

static void write_switch(const site *at, const step *self) {
    print_switch(at, self, takes_bytes(at->member));
}

PRINTER(SELECT) = {.read = read_selected, .write = write_selected};
PRINTER(SWITCH) = {.read = read_switch, .write = write_switch};
